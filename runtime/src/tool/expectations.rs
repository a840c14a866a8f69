//! `--verify-diagnostics`: comments such as `// expected-error @+1 {{text}}`, held against what was reported.

use std::collections::BTreeMap;

use regex_lite::Regex;

use crate::diagnostic::{Diagnostic, Message, Place, Severity, Source};
use crate::ir::Name;

/// Which diagnostics are held against the comments.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Checked {
    All,
    /// Those that nobody expected are let through.
    OnlyExpected,
}

pub(super) struct Expectations {
    /// By the line of the diagnostic, which is `None` if it has no place.
    by_line: BTreeMap<Option<u32>, Vec<Expectation>>,
    checked: Checked,
}

struct Expectation {
    severity: Severity,
    text: String,
    pattern: Option<Regex>,
    /// Where the comment stands.
    place: Place,
    is_met: bool,
}

#[derive(Clone, Copy)]
struct Comment<'a> {
    severity: Severity,
    has_patterns: bool,
    designator: &'a str,
    text: &'a str,
}

impl<'a> Comment<'a> {
    fn in_line(line: &'a str) -> Option<Self> {
        line.match_indices("expected-").find_map(|(start, word)| {
            let (severity, rest) =
                [Severity::Error, Severity::Warning, Severity::Note, Severity::Remark].into_iter().find_map(
                    |severity| Some((severity, line[start + word.len()..].strip_prefix(severity.keyword())?)),
                )?;
            let (designator, text) = rest.strip_prefix("-re").unwrap_or(rest).split_once("{{")?;
            let designator = Some(designator.trim()).filter(|it| it.is_empty() || it.starts_with('@'))?;
            Some(Self { severity, has_patterns: rest.starts_with("-re"), designator, text: text.rsplit_once("}}")?.0 })
        })
    }

    /// The text as a regular expression: what stands in `{{…}}` is one, and the rest is literal.
    fn pattern(self) -> Result<Regex, String> {
        let (mut pattern, mut rest) = (String::new(), self.text);
        while let Some((literal, after)) = rest.split_once("{{") {
            let (inner, after) = after.split_once("}}").ok_or("found start of regex with no end '}}'")?;
            pattern += &format!("{}(?:{inner})", regex_lite::escape(literal));
            rest = after;
        }
        Regex::new(&(pattern + &regex_lite::escape(rest))).map_err(|error| format!("invalid regex: {error}"))
    }
}

impl Expectations {
    pub(super) fn read(source: &Source, checked: Checked) -> Result<Self, Diagnostic> {
        let lines: Vec<_> = source.text().lines().map(Comment::in_line).collect();
        let plain: Vec<_> = (0..lines.len()).filter(|&index| lines[index].is_none()).collect();
        let (first_line, mut by_line) = (source.line_and_column(0)[0], BTreeMap::<_, Vec<_>>::new());
        for (index, comment) in lines.iter().enumerate() {
            let Some(comment @ Comment { severity, designator, .. }) = *comment else { continue };
            let place = Place::File(Name::new(source.name()).as_str(), [first_line + index as u32, 1]);
            let (above, below) = plain.split_at(plain.partition_point(|&line| line < index));
            let target = match designator {
                "" | "@unknown" => Some(index),
                "@above" => above.last().copied(),
                "@below" => below.first().copied(),
                _ => designator[1..].parse().ok().and_then(|offset: i32| index.checked_add_signed(offset as isize)),
            };
            let Some(target) = target else {
                return Err(Diagnostic::error(place, format_args!("'{designator}' does not name a line")));
            };
            let pattern = comment.has_patterns.then(|| comment.pattern()).transpose();
            let pattern = pattern.map_err(|message| Diagnostic::error(place.clone(), message))?;
            let line = (designator != "@unknown").then(|| first_line.saturating_add(target as u32));
            let expectation = Expectation { severity, text: comment.text.into(), pattern, place, is_met: false };
            by_line.entry(line).or_default().push(expectation);
        }
        Ok(Self { by_line, checked })
    }

    /// An error for each diagnostic that was not expected, and for each that was expected in vain.
    /// Notes need not be expected.
    pub(super) fn compare(mut self, reported: &[Diagnostic]) -> Vec<Diagnostic> {
        let mut problems = Vec::new();
        let all = reported.iter().flat_map(Diagnostic::each);
        for Message { severity, place, text } in all.flat_map(|it| std::iter::once(it.message()).chain(it.notes())) {
            let line = place.position().map(|(_, [line, _])| line).filter(|&line| line > 0);
            let fitting = self.by_line.get_mut(&line).into_iter().flatten().filter(|it| {
                it.severity == *severity
                    && it.pattern.as_ref().map_or_else(|| text.contains(&it.text), |pattern| pattern.is_match(text))
            });
            match fitting.min_by_key(|it| it.is_met) {
                Some(expectation) => expectation.is_met = true,
                None if *severity == Severity::Note || self.checked == Checked::OnlyExpected => {}
                None => problems
                    .push(Diagnostic::error(place.clone(), format_args!("unexpected {}: {text}", severity.keyword()))),
            }
        }
        let unmet = self.by_line.into_values().flatten().filter(|expectation| !expectation.is_met);
        problems.extend(unmet.map(|Expectation { severity, text, place, .. }| {
            Diagnostic::error(place, format_args!("expected {} \"{text}\" was not produced", severity.keyword()))
        }));
        problems
    }
}
