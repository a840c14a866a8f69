//! Moving a `tensor.cast` through a loop, so that the loop carries the type of which more is known.

use foldry::prelude::*;

use crate::cf::canonicalize::ensure;
use crate::scf::{ForOp, ForallOp};
use crate::tensor::CastOp;

/// The tensor of which `value` is a cast that only forgets sizes.
fn uncast(ir: &Ir, value: Value) -> Option<Value> {
    let source = ir.defined_by::<CastOp>(value)?.source(ir);
    let (known, vague) = (ir.type_of(source).shape()?, ir.type_of(value).shape()?);
    (known != vague && known.iter().zip(vague).all(|(&known, &vague)| known == vague || vague == DYNAMIC))
        .then_some(source)
}

/// Gives a value a new type. The uses for which `needs_old` holds get a cast to its old one, made at `point`.
fn retype(
    rewriter: &mut Rewriter,
    value: Value,
    ty: Type,
    point: InsertionPoint,
    needs_old: impl Fn(&Ir, Use) -> bool,
) {
    let uses: Vec<Use> = rewriter.uses(value).filter(|&place| needs_old(rewriter, place)).collect();
    let old = rewriter.type_of(value);
    rewriter.set_type(value, ty);
    rewriter.point = point;
    let cast = CastOp::create(rewriter, old, value).dest(rewriter);
    uses.into_iter().for_each(|place| rewriter.set_operand(place, cast));
}

/// Makes `input` use `source`, and gives its type to the argument and the result that `input` feeds. The ops inside
/// `writes` go on writing to the argument itself.
fn carry(rewriter: &mut Rewriter, input: Use, source: Value, [argument, result]: [Value; 2], writes: Option<Op>) {
    let ty = rewriter.type_of(source);
    rewriter.set_operand(input, source);
    let (inside, after) = (rewriter.start_of(rewriter.defining_block(argument)), rewriter.after(input.op));
    retype(rewriter, argument, ty, inside, |ir, place| place.index != 1 || ir.parent(place.op) != writes);
    retype(rewriter, result, ty, after, |_, _| true);
}

/// A loop may yield a tensor of other sizes than it started with. So the more exact type is carried only if the
/// body yields a cast from that type too.
pub(super) fn carry_uncast(rewriter: &mut Rewriter, op: ForOp) -> Option<()> {
    let (end, body, mut done) = (op.yield_op(rewriter).op(), op.body(rewriter), None);
    for (index, result) in op.results(rewriter).enumerate() {
        let input = Use { op: op.op(), index: 3 + index };
        if let Some(source) = uncast(rewriter, rewriter.operand(input.op, input.index))
            && let Some(yielded) = uncast(rewriter, rewriter.operand(end, index))
            && rewriter.type_of(source) == rewriter.type_of(yielded)
        {
            rewriter.set_operand(Use { op: end, index }, yielded);
            carry(rewriter, input, source, [rewriter.argument(body, 1 + index), result], None);
            done = Some(());
        }
    }
    done
}

/// A shared output keeps its sizes, so it can always have the more exact type.
pub(super) fn share_uncast(rewriter: &mut Rewriter, op: ForallOp) -> Option<()> {
    ensure(op.outputs(rewriter).any(|output| uncast(rewriter, output).is_some()))?;
    let (end, inputs) = (op.in_parallel_op(rewriter).op(), rewriter.operand_range(op.op(), 3));
    let fed: Vec<_> = op.shared_outputs(rewriter).zip(op.results(rewriter)).collect();
    for (index, (argument, result)) in inputs.zip(fed) {
        if let Some(source) = uncast(rewriter, rewriter.operand(op.op(), index)) {
            carry(rewriter, Use { op: op.op(), index }, source, [argument, result], Some(end));
        }
    }
    Some(())
}
