//! Arithmetic, rounded to the nearest value. Operands have one format.
//!
//! Formats up to `f64` compute in the host's `f64`. For a basic operation, rounding that again gives what one rounding
//! would, since each narrower format has less than half of its precision. Hosts differ only in which NaN they make,
//! so that is chosen here: the first operand that is NaN, made quiet, or else the positive one without a payload.

use std::cmp::Ordering;

use rustc_apfloat::ieee::Quad;
use rustc_apfloat::{Float as _, Round, Status, StatusAnd};

use super::encoding::Magnitude;
use super::{Float, FloatFormat, Rounding};

impl Float {
    /// The sum.
    #[inline(always)]
    pub fn plus(self, other: Self) -> Option<Self> {
        self.basic(other, |a, b| a + b, Quad::add_r)
    }

    /// The difference.
    #[inline(always)]
    pub fn minus(self, other: Self) -> Option<Self> {
        self.basic(other, |a, b| a - b, Quad::sub_r)
    }

    /// The product.
    #[inline(always)]
    pub fn times(self, other: Self) -> Option<Self> {
        self.basic(other, |a, b| a * b, Quad::mul_r)
    }

    /// The quotient.
    #[inline(always)]
    pub fn divided_by(self, other: Self) -> Option<Self> {
        self.basic(other, |a, b| a / b, Quad::div_r)
    }

    /// The remainder of the quotient rounded towards zero. It has the sign of `self`.
    pub fn remainder(self, other: Self) -> Option<Self> {
        self.basic(other, libm::fmod, |a, b, _| a.c_fmod(b))
    }

    /// `self * factor + addend`, rounded once.
    pub fn times_plus(self, factor: Self, addend: Self) -> Option<Self> {
        Self::in_quad([self, factor, addend], |[a, b, c], round| a.mul_add_r(b, c, round))
    }

    /// The greater one, or NaN if there is one. The negative zero is less than the positive.
    pub fn maximum(self, other: Self) -> Option<Self> {
        self.extreme(other, Ordering::Greater)
    }

    /// The lesser one, or NaN if there is one. The negative zero is less than the positive.
    pub fn minimum(self, other: Self) -> Option<Self> {
        self.extreme(other, Ordering::Less)
    }

    /// Like [`maximum`](Self::maximum), but a NaN gives way to a number.
    pub fn maximum_number(self, other: Self) -> Option<Self> {
        self.only_number(other).or_else(|| self.maximum(other))
    }

    /// Like [`minimum`](Self::minimum), but a NaN gives way to a number.
    pub fn minimum_number(self, other: Self) -> Option<Self> {
        self.only_number(other).or_else(|| self.minimum(other))
    }

    /// A function of `f64`s, rounded to the format of its operands. It gives `None` for `f80` and `f128`.
    #[inline(always)]
    pub fn through_f64<const COUNT: usize>(
        operands: [Self; COUNT],
        function: impl FnOnce([f64; COUNT]) -> f64,
    ) -> Option<Self> {
        let format = operands.first()?.format;
        if format.width() > 64 {
            return None;
        }
        let result = function(operands.map(Self::to_f64));
        if result.is_nan() { Self::nan_from(&operands) } else { Self::nearest(format, result) }
    }

    #[inline(always)]
    fn basic(
        self,
        other: Self,
        host: impl FnOnce(f64, f64) -> f64,
        quad: fn(Quad, Quad, Round) -> StatusAnd<Quad>,
    ) -> Option<Self> {
        if self.format.width() > 64 {
            return Self::in_quad([self, other], |[a, b], round| quad(a, b, round));
        }
        Self::through_f64([self, other], |[a, b]| host(a, b))
    }

    #[inline(never)]
    fn in_quad<const COUNT: usize>(
        operands: [Self; COUNT],
        compute: impl FnOnce([Quad; COUNT], Round) -> StatusAnd<Quad>,
    ) -> Option<Self> {
        let format = operands.first()?.format;
        let widen = |value: Self| value.convert(FloatFormat::F128, Rounding::NearestEven).map_or(0, Self::to_bits);
        // A result that is rounded again is first cut off and made odd if inexact, so that it never looks like a tie.
        let is_final = format == FloatFormat::F128;
        let round = if is_final { Round::NearestTiesToEven } else { Round::TowardZero };
        let result = compute(operands.map(|value| Quad::from_bits(widen(value))), round);
        if result.value.is_nan() {
            return Self::nan_from(&operands);
        }
        let odd = u128::from(!is_final && result.status.contains(Status::INEXACT));
        Self::from_bits(FloatFormat::F128, result.value.to_bits() | odd).convert(format, Rounding::NearestEven)
    }

    #[cold]
    fn nan_from(operands: &[Self]) -> Option<Self> {
        let format = operands.first()?.format;
        match operands.iter().find(|operand| operand.is_nan()) {
            Some(nan) => nan.convert(format, Rounding::NearestEven),
            None => Self::encode(format, false, Magnitude::NAN, Rounding::NearestEven),
        }
    }

    fn extreme(self, other: Self, wanted: Ordering) -> Option<Self> {
        let Some(order) = other.compare(self) else { return Self::nan_from(&[self, other]) };
        Some(if order.then(self.is_negative().cmp(&other.is_negative())) == wanted { other } else { self })
    }

    fn only_number(self, other: Self) -> Option<Self> {
        (self.is_nan() != other.is_nan()).then_some(if self.is_nan() { other } else { self })
    }
}
