//! Operators on strings. Positions count bytes.

use std::collections::hash_map::Entry;

use crate::evaluate::{Evaluated, Evaluator, error};
use crate::operator::Operator;
use crate::value::{Data, Quotes, Value};
use crate::{Span, limits};

fn is_code(value: &Value) -> bool {
    matches!(value.data, Data::String(_, Quotes { is_code: true }))
}

/// The position that an operand gives in a text, or its start without one.
fn start_in(text: &str, position: Option<&Value>) -> Evaluated<usize> {
    let Some(position) = position else { return Ok(0) };
    let at = position.int()?;
    let inside = usize::try_from(at).ok().filter(|&at| at <= text.len());
    inside.ok_or_else(|| error(position.span, format!("a string of length {} has no position {at}", text.len())))
}

/// A key that sorts runs of digits by their number.
pub(super) fn natural_order(name: &str) -> Vec<(usize, Vec<u8>)> {
    let runs = name.as_bytes().chunk_by(|left, right| left.is_ascii_digit() == right.is_ascii_digit());
    runs.map(|run| (if run[0].is_ascii_digit() { run.len() } else { usize::MAX }, run.to_vec())).collect()
}

impl Evaluator<'_> {
    pub(super) fn string_operation(&mut self, operator: Operator, values: &[Value], span: Span) -> Evaluated<Data> {
        match operator {
            Operator::StrConcat => return self.join(values, "", span),
            Operator::Interleave => return self.join(values[0].list()?, values[1].string()?, span),
            Operator::Repr if let Some(open) = values[0].data.first_open() => return Err(open.fault()),
            Operator::Repr => return Ok(Data::string(self.records.repr(&values[0]))),
            _ => self.spend(values[0].data.measure().size, span)?,
        }
        let text = values[0].string()?;
        Ok(match operator {
            Operator::ToLower => Data::string(text.to_ascii_lowercase()),
            Operator::ToUpper => Data::string(text.to_ascii_uppercase()),
            Operator::Match => Data::bit(self.matches(text, &values[1])?),
            Operator::Find => {
                let start = text.ceil_char_boundary(start_in(text, values.get(2))?);
                Data::Int(text[start..].find(values[1].string()?).map_or(-1, |at| (start + at) as i64))
            }
            _ => {
                let start = start_in(text, values.get(1))?;
                let length = u64::try_from(values.get(2).map_or(Ok(i64::MAX), Value::int)?);
                let length = length.map_err(|_| error(span, "the length of a substring cannot be negative"))?;
                let part = &text.as_bytes()[start..][..length.min((text.len() - start) as u64) as usize];
                Data::String(String::from_utf8_lossy(part).into(), Quotes { is_code: is_code(&values[0]) })
            }
        })
    }

    /// The texts of values, with a separator between them.
    pub(in crate::evaluate) fn join(&self, parts: &[Value], separator: &str, span: Span) -> Evaluated<Data> {
        let mut joined = String::new();
        for (position, part) in parts.iter().enumerate() {
            joined.push_str(if position > 0 { separator } else { "" });
            match &part.data {
                Data::String(text, _) => joined.push_str(text),
                _ => joined.push_str(&self.to_text(part)?),
            }
            self.allow(joined.len() / limits::BYTES_PER_VALUE, span)?;
        }
        Ok(Data::String(joined.into(), Quotes { is_code: parts.iter().any(is_code) }))
    }

    /// Replaces a part of a string, or one record by another.
    pub(super) fn substitute(&mut self, values: &[Value], span: Span) -> Evaluated {
        let (old, new, whole) = (&values[0], &values[1], &values[2]);
        let Data::String(text, _) = &whole.data else {
            return Ok(if whole.record()? == old.record()? { new } else { whole }.clone());
        };
        let (old, new) = (old.string()?, new.string()?);
        if old.is_empty() {
            return Err(error(span, "cannot replace the empty string"));
        }
        if new.len() > old.len() {
            self.allow(text.matches(old).count().saturating_mul(new.len()) / limits::BYTES_PER_VALUE, span)?;
        }
        self.spend(whole.data.measure().size, span)?;
        self.made(Data::string(text.replace(old, new)), span)
    }

    pub(super) fn matches(&mut self, text: &str, pattern: &Value) -> Evaluated<bool> {
        let source = pattern.string()?;
        self.spend(text.len().saturating_mul(source.len()) / 16, pattern.span)?;
        let regex = match self.patterns.entry(source.into()) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                self.steps += 1_000;
                let invalid = |problem| error(pattern.span, format!("invalid regular expression: {problem}"));
                new.insert(regex_lite::Regex::new(source).map_err(invalid)?)
            }
        };
        Ok(regex.is_match(text))
    }
}
