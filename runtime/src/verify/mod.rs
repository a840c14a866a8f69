//! The verifier. `parts` holds an op to the tables of its definition, `traits` and `constraints` serve the prelude,
//! `regions` walks the ops and checks blocks and dominance, and `schedule` takes modules and functions in order.

pub mod constraints;
pub mod control;
mod memo;
mod parts;
mod regions;
mod schedule;
pub mod traits;

use self::schedule::{Checked, check};
use crate::diagnostic::Diagnostic;
use crate::ir::{Ir, Op, OpHandle};

/// Checks a whole program, and reports its first fault.
pub fn verify(ir: &Ir) -> Result<(), Diagnostic> {
    verify_op(ir, ir.root())
}

/// Checks an op that uses no value from outside, and all that is inside it.
pub fn verify_op(ir: &Ir, op: Op) -> Result<(), Diagnostic> {
    check(ir, &[op]).map(drop)
}

/// As [`verify_op`] on each of `ops`, and the program remembers it, so that the next check spares what has not changed.
pub(crate) fn verify_and_remember(ir: &mut Ir, ops: &[Op]) -> Result<(), Diagnostic> {
    check(ir, ops).map(|Checked { functions, blocks }| ir.note_verified(ops, &functions, &blocks))
}

/// The hook behind `hasVerifier`. It runs once the op's constraints and traits hold.
pub trait Verify: OpHandle {
    /// Says what is wrong with the op.
    fn verify(self, ir: &Ir) -> Result<(), Diagnostic>;
}

crate::op_interface! {
    /// For a check that follows operands to other ops, which may come later in the text and be invalid. It runs once
    /// all else in the function holds. The op also needs [`Traits::VERIFIED_LAST`](crate::ir::Traits::VERIFIED_LAST).
    pub trait VerifyLast for AnyVerifyLast {
        /// Says what is wrong with `ops`: this op and the next such ops of its dialect, whose checks can share work.
        fn verify_last(self, ir: &Ir, ops: &[Op]) -> Result<(), Diagnostic>;
    }
}

/// The hook behind `SymbolUserOpInterface`.
pub trait VerifySymbolUses: OpHandle {
    /// Says what is wrong with the symbols that the op refers to.
    fn verify_symbol_uses(self, ir: &Ir) -> Result<(), Diagnostic>;
}

/// The hook behind `hasRegionVerifier`. It runs once the ops inside are verified.
pub trait VerifyRegions: OpHandle {
    /// Says what is wrong with the op.
    fn verify_regions(self, ir: &Ir) -> Result<(), Diagnostic>;
}
