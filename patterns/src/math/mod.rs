//! `math`: mathematical functions. They are correctly rounded in `f64`, so a fold gives the same bits on every host.

use foldry::prelude::*;

foldry::include_generated!("math");

/// The widest `ipowi` that is folded. It takes two products of that width for each bit.
pub const MAX_POWER_WIDTH: u32 = 1024;

/// A function of C's library. Outside its domain it gives the negative NaN, which is what MLIR folds it to on x86.
fn function<const COUNT: usize>(operands: [Float; COUNT], compute: fn([f64; COUNT]) -> f64) -> Option<Float> {
    let result = Float::through_f64(operands, compute)?;
    if result.is_nan() && !operands.into_iter().any(Float::is_nan) { result.with_sign(true) } else { Some(result) }
}

fn signed_power(base: &Int, exponent: &Int) -> Int {
    // Only 1 and -1 have a whole reciprocal, which is the same number.
    let is_fraction = exponent.is_negative() && !base.abs().is_one();
    if is_fraction { Int::new(base.width(), 0) } else { base.power(&exponent.abs()) }
}

fn float_power(base: Float, exponent: &Int) -> Option<Float> {
    // An `f64` is too coarse to tell whether a large exponent is odd.
    let is_negative = base.is_negative() && exponent.low_bits() & 1 == 1;
    let exponent = Float::from_signed(FloatFormat::F64, exponent)?.to_f64();
    Float::through_f64([base], |[base]| pxfm::f_pow(base.abs(), exponent))?.with_sign(is_negative)
}
