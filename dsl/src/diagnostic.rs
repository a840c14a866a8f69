//! Messages about `.td` files.

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use crate::sources::{Sources, Span};

/// Whether a message stops the build.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Severity {
    /// It does.
    Error,
    /// It does not.
    Warning,
}

/// A message at a span, with notes at others.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Diagnostic {
    /// Whether it stops the build.
    pub severity: Severity,
    /// What it points at.
    pub span: Span,
    /// What it says.
    pub message: String,
    /// More places, each with what it has to do with it.
    pub notes: Vec<(Span, String)>,
}

impl Diagnostic {
    /// An error.
    pub fn error(span: Span, message: impl Into<String>) -> Self {
        Self { severity: Severity::Error, span, message: message.into(), notes: Vec::new() }
    }

    /// A warning.
    pub fn warning(span: Span, message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(span, message) }
    }

    /// Adds a note.
    pub fn with_note(mut self, span: Span, message: impl Into<String>) -> Self {
        self.notes.push((span, message.into()));
        self
    }

    /// The message with the lines of source that it points at, and the includes that lead there.
    pub fn render(&self, sources: &Sources) -> String {
        let level = if self.severity == Severity::Error { Level::ERROR } else { Level::WARNING };
        let includes =
            std::iter::successors(sources.included_at(self.span.file), |span| sources.included_at(span.file));
        let notes = self
            .notes
            .iter()
            .map(|(span, note)| (*span, note.as_str()))
            .chain(includes.map(|span| (span, "included from here")));
        let parts = [(level, self.span, self.message.as_str())]
            .into_iter()
            .chain(notes.map(|(span, note)| (Level::NOTE, span, note)));
        let groups: Vec<Group> = parts
            .map(|(level, span, message)| {
                let snippet = Snippet::source(sources.text(span.file))
                    .path(sources.path(span.file).to_string_lossy())
                    .annotation(AnnotationKind::Primary.span(span.start as usize..span.end as usize));
                level.primary_title(message).element(snippet)
            })
            .collect();
        Renderer::plain().render(&groups)
    }
}

/// `; did you mean 'name'?` if one of `known` is close to `wrong`, and nothing otherwise.
pub fn nearest<'a>(wrong: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let limit = (wrong.len() / 3).clamp(1, 4);
    let similar = known.into_iter().filter(|name| name.len().abs_diff(wrong.len()) <= limit);
    let best = similar.map(|name| (strsim::osa_distance(&wrong.to_lowercase(), &name.to_lowercase()), name)).min();
    best.filter(|&(distance, _)| distance <= limit)
        .map(|(_, name)| format!("; did you mean '{name}'?"))
        .unwrap_or_default()
}
