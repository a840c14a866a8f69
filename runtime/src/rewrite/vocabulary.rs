//! What the words of `foldry/Rules.td` and `foldry/Numbers.td` stand for: tests and arithmetic on constants of any shape.

use super::{IntoScalars, elementwise};
use crate::ir::{Attribute, Float, Int, Scalar, Type};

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

/// Whether a constant is a float, or a splat of one, for which `holds`.
#[inline]
pub fn is_float(constant: Attribute, holds: impl Fn(Float) -> bool) -> bool {
    matches!(constant.as_splat(), Some(Scalar::Float(value)) if holds(value))
}

/// Whether every element of the float type `from` is exactly one of the float type `to`.
pub fn float_fits(from: Type, to: Type) -> bool {
    from.element().float_format().zip(to.element().float_format()).is_some_and(|(from, to)| from.fits_in(to))
}

/// Whether every element of the integer type `from`, read as signed, is exactly one of the float type `to`.
pub fn signed_fits(from: Type, to: Type) -> bool {
    // The least value is a power of two, which needs the range but not the precision of its width.
    integers_fit(from, to, 1)
}

/// Whether every element of the integer type `from`, read as unsigned, is exactly one of the float type `to`.
pub fn unsigned_fits(from: Type, to: Type) -> bool {
    integers_fit(from, to, 0)
}

fn integers_fit(from: Type, to: Type, sign_bits: u32) -> bool {
    from.element().width().zip(to.element().float_format()).is_some_and(|(width, format)| {
        let has_zero = Float::from_f64(format, 0.0).is_zero();
        has_zero && width <= format.precision() + sign_bits && width as i32 <= format.max_exponent() + 1
    })
}
