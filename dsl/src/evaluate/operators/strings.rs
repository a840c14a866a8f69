//! Operators on strings. Positions count bytes.

use crate::evaluate::{Evaluated, Evaluator, error};
use crate::limits;
use crate::operator::Operator;
use crate::sources::Span;
use crate::store::strings::Text;
use crate::store::value::{Data, Quotes, Value};

/// What is made of several values is code if one of them is.
fn quotes_of(parts: &[Value]) -> Quotes {
    if parts.iter().any(|part| matches!(part.data, Data::String(_, Quotes::Code))) {
        Quotes::Code
    } else {
        Quotes::Plain
    }
}

/// A key that sorts runs of digits by their number.
pub(super) fn natural_order(name: &str) -> Vec<(usize, &[u8])> {
    let runs = name.as_bytes().chunk_by(|left, right| left.is_ascii_digit() == right.is_ascii_digit());
    runs.map(|run| (if run[0].is_ascii_digit() { run.len() } else { usize::MAX }, run)).collect()
}

impl Evaluator<'_> {
    pub(super) fn string_operation(&mut self, operator: Operator, values: &[Value], span: Span) -> Evaluated<Data> {
        let first = values[0];
        let made = match operator {
            Operator::StrConcat => return self.join(values, Text::default(), span),
            Operator::Interleave => {
                return self.with_buffer(|this, parts| {
                    parts.extend_from_slice(this.items(first)?);
                    this.join(parts, this.string(values[1])?, span)
                });
            }
            Operator::Repr if let Some(open) = self.heap().first_open(first.data) => return Err(self.needs(open)),
            Operator::Repr => self.records.repr(first),
            _ => {
                self.spend(self.size(first.data), span)?;
                let text = self.str(first)?;
                match operator {
                    Operator::ToLower => text.to_ascii_lowercase(),
                    Operator::ToUpper => text.to_ascii_uppercase(),
                    Operator::Match => return self.matches(self.string(first)?, values[1]).map(Data::bit),
                    Operator::Find => {
                        let start = text.ceil_char_boundary(self.start_in(text, values.get(2))?);
                        let found = text[start..].find(self.str(values[1])?);
                        return Ok(Data::int(found.map_or(-1, |at| (start + at) as i64)));
                    }
                    _ => return self.substring(values, span),
                }
            }
        };
        Ok(self.records.heap.string(&made))
    }

    /// The position that an operand gives in a text, or its start without one.
    fn start_in(&self, text: &str, position: Option<&Value>) -> Evaluated<usize> {
        let Some(&position) = position else { return Ok(0) };
        let at = self.int(position)?;
        let inside = usize::try_from(at).ok().filter(|&at| at <= text.len());
        inside.ok_or_else(|| error(position.span, format!("a string of length {} has no position {at}", text.len())))
    }

    fn substring(&mut self, values: &[Value], span: Span) -> Evaluated<Data> {
        let text = self.str(values[0])?;
        let start = self.start_in(text, values.get(1))?;
        let length = u64::try_from(values.get(2).map_or(Ok(i64::MAX), |&length| self.int(length))?);
        let length = length.map_err(|_| error(span, "the length of a substring cannot be negative"))?;
        let part = &text.as_bytes()[start..][..length.min((text.len() - start) as u64) as usize];
        let part = String::from_utf8_lossy(part).into_owned();
        Ok(Data::String(self.records.heap.strings.add(&part), quotes_of(&values[..1])))
    }

    /// The texts of values, with a separator between them.
    pub(in crate::evaluate) fn join(&mut self, parts: &[Value], separator: Text, span: Span) -> Evaluated<Data> {
        let mut joined = Text::default();
        for (position, &part) in parts.iter().enumerate() {
            if position > 0 {
                joined = self.records.heap.strings.join(joined, separator);
            }
            let part = self.text_of(part)?;
            self.allow((joined.len() + part.len()) / limits::BYTES_PER_VALUE, span)?;
            joined = self.records.heap.strings.join(joined, part);
        }
        Ok(Data::String(joined, quotes_of(parts)))
    }

    /// Replaces a part of a string, or one record by another.
    pub(super) fn substitute(&mut self, values: &[Value], span: Span) -> Evaluated {
        let (old, new, whole) = (values[0], values[1], values[2]);
        let Data::String(unchanged, _) = whole.data else {
            return Ok(if self.record(whole)? == self.record(old)? { new } else { whole });
        };
        self.spend(self.size(whole.data), span)?;
        let (old, new, text) = (self.str(old)?, self.str(new)?, self.str(whole)?);
        if old.is_empty() {
            return Err(error(span, "cannot replace the empty string"));
        }
        if !text.contains(old) {
            return Ok(Data::string(unchanged).at(span));
        }
        if new.len() > old.len() {
            self.allow(text.matches(old).count().saturating_mul(new.len()) / limits::BYTES_PER_VALUE, span)?;
        }
        let replaced = text.replace(old, new);
        let replaced = self.records.heap.string(&replaced);
        self.made(replaced, span)
    }

    pub(super) fn matches(&mut self, text: Text, pattern: Value) -> Evaluated<bool> {
        let source = self.string(pattern)?;
        self.spend(text.len().saturating_mul(source.len()) / 16, pattern.span)?;
        let (text, source) = (&self.records.heap.strings[text], &self.records.heap.strings[source]);
        if !self.patterns.contains_key(source) {
            self.steps += 1_000;
            let invalid = |problem| error(pattern.span, format!("invalid regular expression: {problem}"));
            self.patterns.insert(source.into(), regex_lite::Regex::new(source).map_err(invalid)?);
        }
        Ok(self.patterns[source].is_match(text))
    }
}
