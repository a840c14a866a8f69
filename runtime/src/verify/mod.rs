//! The verifier. `parts` holds an op to the tables of its definition, `traits` and `constraints` serve the prelude,
//! and `regions` walks the program and checks blocks and dominance.

pub mod constraints;
mod memo;
mod parts;
mod regions;
pub mod traits;

use crate::diagnostic::Diagnostic;
use crate::ir::{Ir, Op, OpHandle};

/// Checks a whole program, and reports its first fault.
pub fn verify(ir: &Ir) -> Result<(), Diagnostic> {
    verify_op(ir, ir.root())
}

/// Checks an op that uses no value from outside, and all that is inside it.
pub fn verify_op(ir: &Ir, op: Op) -> Result<(), Diagnostic> {
    // The bodies of functions wait until everything around them is checked, so a call can trust its callee.
    let mut walk = regions::Walk::new(ir);
    walk.op(ir.view(op))?;
    Diagnostic::gather(ir.map_in_parallel(&walk.functions, |function| regions::Walk::new(ir).inside(function)))
}

/// The hook behind `hasVerifier`. It runs once the op's constraints and traits hold.
pub trait Verify: OpHandle {
    /// Says what is wrong with the op.
    fn verify(self, ir: &Ir) -> Result<(), Diagnostic>;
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
