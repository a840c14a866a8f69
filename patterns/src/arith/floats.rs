//! The parts of the float ops' meanings that are too long for their definitions.

use foldry::prelude::*;
use foldry::rewrite::Inputs;

use super::{FastMathFlags, RoundingMode};

impl FastMathFlags {
    /// Whether an operand or a result is NaN despite `nnan`, or infinite despite `ninf`.
    pub fn are_broken(self, inputs: &Inputs) -> Option<bool> {
        let is_ruled_out = |value: Float| {
            self.contains(Self::nnan) && value.is_nan() || self.contains(Self::ninf) && value.is_infinite()
        };
        let floats = |values: &[Scalar]| values.iter().filter_map(Scalar::as_float).any(is_ruled_out);
        let operands = inputs.operands.iter().flatten().filter_map(Scalar::as_float).any(is_ruled_out);
        Some(operands || inputs.results().is_some_and(|results| floats(&results)))
    }

    /// Whether the op may give another float than the exact one: a zero of the other sign, or one rounded otherwise.
    pub fn allow_other_results(self, inputs: &Inputs) -> Option<bool> {
        let rounds_freely = [Self::reassoc, Self::arcp, Self::contract, Self::afn].iter().any(|&it| self.contains(it));
        let is_free = |result: Float| rounds_freely || self.contains(Self::nsz) && result.is_zero();
        Some(inputs.results()?.iter().filter_map(Scalar::as_float).any(is_free))
    }
}

pub(super) fn rounding(mode: Option<RoundingMode>) -> Rounding {
    match mode {
        Some(RoundingMode::to_nearest_even) | None => Rounding::NearestEven,
        Some(RoundingMode::to_nearest_away) => Rounding::NearestAway,
        Some(RoundingMode::downward) => Rounding::Down,
        Some(RoundingMode::upward) => Rounding::Up,
        Some(RoundingMode::toward_zero) => Rounding::TowardZero,
    }
}

/// A scale counts only by its exponent.
fn power_of_two(scale: Float, format: FloatFormat) -> Option<Float> {
    scale.convert(FloatFormat::F8E8M0FNU, Rounding::TowardZero)?.convert(format, Rounding::NearestEven)
}

pub(super) fn scale_up(value: Float, scale: Float, format: FloatFormat) -> Option<Float> {
    value.convert(format, Rounding::NearestEven)?.times(power_of_two(scale, format)?)
}

pub(super) fn scale_down(value: Float, scale: Float) -> Option<Float> {
    value.divided_by(power_of_two(scale, value.format())?)
}
