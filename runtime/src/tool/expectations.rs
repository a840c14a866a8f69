//! `--verify-diagnostics`: comments such as `// expected-error @+1 {{text}}`, held against what was reported.

use crate::diagnostic::{Diagnostic, Message, Place, Severity, Source};
use crate::ir::Name;

pub(super) struct Expectations(Vec<Expectation>);

struct Expectation {
    severity: Severity,
    /// The line of the diagnostic, or `None` if it has no place.
    line: Option<u32>,
    text: String,
    /// Where the comment stands.
    place: Place,
}

const SEVERITIES: [Severity; 4] = [Severity::Error, Severity::Warning, Severity::Note, Severity::Remark];

/// The severity, the designator of the line and the text of a comment.
fn split_comment(line: &str) -> Option<(Severity, &str, &str)> {
    let (_, rest) = line.split_once("expected-")?;
    let (severity, rest) =
        SEVERITIES.into_iter().find_map(|severity| Some((severity, rest.strip_prefix(severity.keyword())?)))?;
    let (designator, rest) = rest.split_once("{{")?;
    Some((severity, designator.trim(), rest.rsplit_once("}}")?.0))
}

impl Expectations {
    pub(super) fn read(source: &Source) -> Result<Self, Diagnostic> {
        let lines: Vec<_> = source.text().lines().map(split_comment).collect();
        let first_line = source.line_and_column(0)[0];
        let mut expectations = Vec::new();
        for (index, comment) in lines.iter().enumerate() {
            let Some((severity, designator, text)) = *comment else { continue };
            let place = Place::File(Name::new(source.name()), [first_line + index as u32, 1]);
            let target = match designator {
                "" => Some(index),
                "@unknown" => None,
                "@above" => lines[..index].iter().rposition(Option::is_none),
                "@below" => lines[index..].iter().position(Option::is_none).map(|ahead| index + ahead),
                _ => match designator.strip_prefix('@').and_then(|offset| offset.parse().ok()) {
                    Some(offset) => index.checked_add_signed(offset),
                    None => return Err(Diagnostic::error(place, format_args!("'{designator}' does not name a line"))),
                },
            };
            let line = target.map(|target| first_line.saturating_add(target as u32));
            expectations.push(Expectation { severity, line, text: text.into(), place });
        }
        Ok(Self(expectations))
    }

    /// An error for each diagnostic that was not expected, and for each that was expected in vain.
    /// Notes need not be expected.
    pub(super) fn compare(mut self, reported: &[Diagnostic]) -> Vec<Diagnostic> {
        let mut problems = Vec::new();
        for Message { severity, place, text } in
            reported.iter().flat_map(|it| std::iter::once(it.message()).chain(it.notes()))
        {
            let line = place.position().map(|(_, [line, _])| line).filter(|&line| line > 0);
            match self.0.iter().position(|it| it.severity == *severity && it.line == line && text.contains(&it.text)) {
                Some(index) => _ = self.0.remove(index),
                None if *severity == Severity::Note => {}
                None => problems
                    .push(Diagnostic::error(place.clone(), format_args!("unexpected {}: {text}", severity.keyword()))),
            }
        }
        problems.extend(self.0.into_iter().map(|Expectation { severity, text, place, .. }| {
            Diagnostic::error(place, format_args!("expected {} \"{text}\" was not produced", severity.keyword()))
        }));
        problems
    }
}
