//! What the words of `foldry/Rules.td` stand for: tests and arithmetic on constants of any shape.

use super::{IntoScalars, elementwise};
use crate::ir::{Attribute, Int, Scalar, Type};

/// Whether a constant is an integer, or a splat of one, for which `holds`.
#[inline]
pub fn is_int(constant: Attribute, holds: impl Fn(&Int) -> bool) -> bool {
    match constant.as_int() {
        Some(value) => holds(value),
        None => matches!(constant.as_splat(), Some(Scalar::Int(value)) if holds(&value)),
    }
}

/// The constant of type `ty` that is the integer `value` everywhere.
pub fn int_of_type(ty: Type, value: i64) -> Option<Attribute> {
    Attribute::splat(ty, Int::new(ty.element().width()?, value).into())
}

/// Applies a function to each integer of a constant, giving a constant of type `ty`.
pub fn map_int<T: IntoScalars>(constant: Attribute, ty: Type, compute: impl Fn(&Int) -> T) -> Option<Attribute> {
    elementwise(&[constant], &[ty], |operands| compute(operands[0].as_ref()?.as_int()?).into_scalars())?.pop()
}

/// Applies a function to each pair of integers of two constants of one type.
pub fn zip_ints<T: IntoScalars>(
    left: Attribute,
    right: Attribute,
    compute: impl Fn(&Int, &Int) -> T,
) -> Option<Attribute> {
    let ty = left.ty().filter(|&ty| Some(ty) == right.ty())?;
    let compute = |operands: &[Option<Scalar>]| {
        compute(operands[0].as_ref()?.as_int()?, operands[1].as_ref()?.as_int()?).into_scalars()
    };
    elementwise(&[left, right], &[ty], compute)?.pop()
}
