//! `math`: mathematical functions. They are computed in software, so a fold gives the same bits on every host.

use foldry::prelude::*;

foldry::include_generated!("math");

/// The widest `ipowi` that is folded. It takes two products of that width for each bit.
pub const MAX_POWER_WIDTH: u32 = 1024;

fn signed_power(base: &Int, exponent: &Int) -> Int {
    // Only 1 and -1 have a whole reciprocal, which is the same number.
    let is_fraction = exponent.is_negative() && !base.abs().is_one();
    if is_fraction { Int::new(base.width(), 0) } else { base.power(&exponent.abs()) }
}

fn float_power(base: Float, exponent: &Int) -> Option<Float> {
    // An `f64` is too coarse to tell whether a large exponent is odd.
    let is_negative = base.is_negative() && exponent.low_bits() & 1 == 1;
    let exponent = Float::from_signed(FloatFormat::F64, exponent)?.to_f64();
    Float::through_f64([base], |[base]| libm::pow(base.abs(), exponent))?.with_sign(is_negative)
}
