//! The patterns of `cf`. The driver erases the blocks and arguments that they leave unused.
//!
//! A pattern here or in `scf` gives `Some` if it has rewritten, and changes nothing before it knows that it will.

mod branch;
mod conditional;
pub(crate) mod facts;
mod forward;
mod switch;

use foldry::prelude::*;

use super::{BranchOp, Target};

/// Implements `Canonicalize` for an op, from named functions that are tried in order. One that starts at another
/// kind of op names that after `at`.
macro_rules! canonicalize {
    ($op:ty { $($name:ident $(at $root:ty)?: $apply:expr),* $(,)? }) => {
        impl Canonicalize for $op {
            fn patterns() -> &'static [&'static dyn Pattern] {
                static PATTERNS: &[&dyn Pattern] = &[$(&foldry::rewrite::FnPattern {
                    // The deepest look goes from the root through a negation or a sum to a constant.
                    info: PatternInfo {
                        depth: 3,
                        ..PatternInfo::new(stringify!($name), [$(<$root>::DEFINITION,)? <$op>::DEFINITION][0])
                    },
                    apply: |rewriter, root| $apply(rewriter, OpHandle::wrap(root)).is_some(),
                }),*];
                PATTERNS
            }
        }
    };
}
pub(crate) use canonicalize;

/// Declines the match unless `holds`.
pub(crate) fn ensure(holds: bool) -> Option<()> {
    holds.then_some(())
}

/// Replaces a terminator with a `cf.br`.
pub(crate) fn replace_with_branch(rewriter: &mut Rewriter, op: Op, target: &Target) {
    let mut state = OpState { location: rewriter.location(op), ..BranchOp::state(&target.operands, target.block) };
    rewriter.create(InsertionPoint::Before(op), &mut state);
    rewriter.erase(op);
}

/// The edge that leads to a block, if there is exactly one.
fn only_edge(ir: &Ir, block: Block) -> Option<Edge> {
    let mut edges = ir.predecessors(block);
    edges.next().filter(|_| edges.len() == 0)
}

/// The op of a block that has exactly one.
pub(crate) fn only_op(ir: &Ir, block: Block) -> Option<Op> {
    ir.first_op(block).filter(|&first| ir.next_op(first).is_none())
}
