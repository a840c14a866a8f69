//! Why evaluation stops.

use crate::diagnostic::Diagnostic;
use crate::sources::Span;
use crate::store::value::Value;

/// How many of the instantiations that lead to an error are shown.
const SHOWN_CONTEXTS: usize = 8;

pub(crate) type Evaluated<T = Value> = Result<T, Box<Fault>>;

pub(crate) struct Fault {
    pub diagnostic: Diagnostic,
    /// Whether this only leaves the innermost expression open, which is no error unless a def needs its value.
    pub leaves_open: bool,
}

#[cold]
pub(crate) fn error(span: Span, message: impl Into<String>) -> Box<Fault> {
    Box::new(Fault { diagnostic: Diagnostic::error(span, message), leaves_open: false })
}

#[cold]
pub(super) fn unresolved(span: Span, message: impl Into<String>) -> Box<Fault> {
    Box::new(Fault { diagnostic: Diagnostic::error(span, message), leaves_open: true })
}

impl Fault {
    /// Makes this an error, and notes what led there unless it lies in `extent` anyway. Of a long chain, the first
    /// links and the last are kept.
    pub(super) fn within(mut self: Box<Self>, extent: Span, span: Span, context: String) -> Box<Self> {
        self.leaves_open = false;
        let Diagnostic { span: place, notes, .. } = &mut self.diagnostic;
        if !extent.contains(notes.last().map_or(*place, |note| note.0)) && notes.iter().all(|note| note.0 != span) {
            notes.truncate(SHOWN_CONTEXTS - 1);
            notes.push((span, context));
        }
        self
    }
}
