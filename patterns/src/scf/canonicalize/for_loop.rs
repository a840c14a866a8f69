//! The patterns of `scf.for`.

use foldry::prelude::*;

use super::trips::{Trips, dimension, trips};
use super::{casts, flow, run_once, skip};
use crate::cf::canonicalize::{canonicalize, ensure, only_op};
use crate::scf::ForOp;

canonicalize!(ForOp {
    ShortLoop: remove_loop,
    SimplifyIterArgs: flow::simplify::<ForOp>,
    CarryUncastTensors: casts::carry_uncast,
});

/// Removes a loop that runs at most once, or whose runs all yield the same and do nothing else.
fn remove_loop(rewriter: &mut Rewriter, op: ForOp) -> Option<()> {
    let (ir, lower, body) = (rewriter.ir(), op.lower_bound(rewriter), op.body(rewriter));
    match trips(ir, dimension(lower, op.upper_bound(ir), op.step(ir)), !op.unsigned_cmp(ir))? {
        Trips::Never => skip(rewriter, op.op(), op.init_args(rewriter).collect()),
        Trips::Once => {
            let arguments: ValueList = std::iter::once(lower).chain(op.init_args(ir)).collect();
            run_once(rewriter, op.op(), body, &arguments)
        }
        Trips::Several => {
            let end = only_op(ir, body)?;
            ensure(ir.operands(end).all(|value| flow::is_from_outside(ir, op.op(), value)))?;
            skip(rewriter, op.op(), rewriter.operands(end).collect())
        }
    }
}
