//! How often a loop runs. Nothing here wraps: the distance between two bounds always fits their width as unsigned.

use foldry::prelude::*;

use crate::arith::{AddIOp, IntegerOverflowFlags};
use crate::cf::canonicalize::facts::constant_int;
use crate::memref::index_list::Mixed;
use crate::scf::Dimension;

/// How often the body of a loop runs.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(super) enum Trips {
    Never,
    Once,
    Several,
}

fn constant(ir: &Ir, bound: Mixed) -> Option<Int> {
    match bound {
        Mixed::Static(number) => Some(Int::new(64, number)),
        Mixed::Dynamic(value) => constant_int(ir, value).cloned(),
    }
}

/// How far the upper bound is above the lower one, as unsigned. It is zero if it is not above it.
fn distance(ir: &Ir, lower: Mixed, upper: Mixed, is_signed: bool) -> Option<Int> {
    if let (Some(lower), Some(upper)) = (constant(ir, lower), constant(ir, upper)) {
        let order = if is_signed { lower.compare_signed(&upper) } else { lower.compare_unsigned(&upper) };
        return Some(if order.is_lt() { &upper - &lower } else { Int::new(lower.width(), 0) });
    }
    let (Mixed::Dynamic(lower), Mixed::Dynamic(upper)) = (lower, upper) else { return None };
    let sum = ir.defined_by::<AddIOp>(upper).filter(|sum| sum.lhs(ir) == lower)?;
    let exact = if is_signed { IntegerOverflowFlags::nsw } else { IntegerOverflowFlags::nuw };
    let offset = constant_int(ir, sum.rhs(ir)).filter(|_| sum.overflow_flags(ir).contains(exact))?;
    Some(if is_signed && offset.is_negative() { Int::new(offset.width(), 0) } else { offset.clone() })
}

/// How often a counter takes a value in its range, if that is known.
pub(super) fn trips(ir: &Ir, Dimension { lower, upper, step }: Dimension, is_signed: bool) -> Option<Trips> {
    let step = constant(ir, step);
    // A step that is not positive is undefined behaviour. As in MLIR, such a loop counts as empty.
    if lower == upper || step.as_ref().is_some_and(|step| step.is_zero() || is_signed && step.is_negative()) {
        return Some(Trips::Never);
    }
    let distance = distance(ir, lower, upper, is_signed)?;
    if distance.is_zero() {
        return Some(Trips::Never);
    }
    Some(if distance.compare_unsigned(&step?).is_le() { Trips::Once } else { Trips::Several })
}

/// The range of a counter whose bounds and step are operands.
pub(super) fn dimension(lower: Value, upper: Value, step: Value) -> Dimension {
    let [lower, upper, step] = [lower, upper, step].map(Mixed::Dynamic);
    Dimension { lower, upper, step }
}
