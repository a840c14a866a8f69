//! How a definition carries its syntax without knowing what that is.

use std::any::Any;

/// What says how a `T` is read and written. For each `T`, [`text`](crate::text) has the one type that does.
pub trait SyntaxOf<T>: Any + Sync {}

impl<T: 'static> dyn SyntaxOf<T> {
    #[inline(always)]
    pub(crate) fn recover<Syntax: SyntaxOf<T>>(&self) -> &Syntax {
        (self as &dyn Any).downcast_ref().expect("only the types of `foldry::text` can be the syntax of a definition")
    }
}
