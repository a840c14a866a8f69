//! Rust that is written in a `.td` file, with `$` placeholders.

use foldry_dsl::{Span, View};

#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub(crate) struct Snippet {
    pub text: String,
    pub span: Span,
}

impl Snippet {
    pub fn new(value: View) -> Self {
        Self { text: value.text().into(), span: value.span() }
    }

    /// Where a part of the text stands. Text that was pasted together has no place for each of its parts.
    pub fn span_of(&self, part: std::ops::Range<usize>) -> Span {
        let Span { start, end, .. } = self.span;
        match (end - start) as usize == self.text.len() {
            true => Span { start: start + part.start as u32, end: start + part.end as u32, ..self.span },
            false => self.span,
        }
    }

    /// `None` if the value is unset or blank.
    pub fn optional(value: View) -> Option<Self> {
        (!value.text().trim().is_empty()).then(|| Self::new(value))
    }
}
