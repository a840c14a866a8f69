//! What a folder may say of an op.

use smallvec::SmallVec;

use crate::ir::{Attribute, Ir, Op, Value};

/// What one result of an op folds to.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum FoldResult {
    /// A value that exists.
    Value(Value),
    /// A constant.
    Constant(Attribute),
    /// Poison.
    Poison,
}

/// What each result of an op folds to.
pub type Folded = SmallVec<[FoldResult; 2]>;

impl FoldResult {
    /// This, as the fold of an op with one result.
    pub fn only(self) -> Option<Folded> {
        Some(smallvec::smallvec![self])
    }
}

/// Folds an op by hand.
pub type FoldHook = fn(&Ir, Op) -> Option<Folded>;
