//! Replacing a value in a part of the program where more is known of it.

use foldry::prelude::*;
use smallvec::SmallVec;

use super::ensure;
use crate::arith::ConstantOp;

/// Some uses of a value.
pub(crate) type Uses = SmallVec<[Use; 4]>;

/// The uses of `value` by `ops`, which are those for which `contains` holds.
///
/// Their operands and the uses are walked side by side, and the shorter list is searched. So neither many branches on one
/// value nor one large branch is slow.
pub(crate) fn uses_among(
    ir: &Ir,
    value: Value,
    ops: impl Iterator<Item = Op> + Clone,
    contains: impl Fn(Op) -> bool,
) -> Uses {
    let mut uses = ir.uses(value);
    if ops.clone().flat_map(|op| 0..=ir.operands(op).len()).any(|_| uses.next().is_none()) {
        return ir.uses(value).filter(|place| contains(place.op)).collect();
    }
    let places = ops.flat_map(|op| (0..ir.operands(op).len()).map(move |index| Use { op, index }));
    places.filter(|place| ir.operand(place.op, place.index) == value).collect()
}

/// The value of a constant of an integer type.
pub(crate) fn constant_int(ir: &Ir, value: Value) -> Option<&'static Int> {
    ir.constant(value)?.as_int()
}

/// Makes an integer constant.
pub(crate) fn integer(rewriter: &mut Rewriter, ty: Type, number: i64) -> Value {
    let value = Attribute::integer(ty, number);
    match rewriter.plan_constant(value, ty, ConstantOp::DEFINITION) {
        Some(constant) => rewriter.constant(constant),
        None => ConstantOp::create(rewriter, value).result(rewriter),
    }
}

/// Makes `true` or `false`.
pub(crate) fn boolean(rewriter: &mut Rewriter, truth: bool) -> Value {
    integer(rewriter, Type::integer(1), truth.into())
}

/// Makes these uses use `true` or `false`, if there are any.
pub(crate) fn assume(rewriter: &mut Rewriter, uses: Uses, truth: bool) -> Option<()> {
    ensure(!uses.is_empty())?;
    let constant = boolean(rewriter, truth);
    uses.into_iter().for_each(|place| rewriter.set_operand(place, constant));
    Some(())
}
