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

    /// `None` if the value is unset or blank.
    pub fn optional(value: View) -> Option<Self> {
        (!value.text().trim().is_empty()).then(|| Self::new(value))
    }
}
