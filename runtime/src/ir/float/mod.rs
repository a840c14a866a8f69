//! Floating-point values, kept as the bits of their format so that results are the same on every host.

mod arithmetic;
mod convert;
mod decimal;
mod encoding;
mod format;

use std::cmp::Ordering;

pub use self::encoding::Rounding;
use self::encoding::{Magnitude, QUIET};
pub use self::format::FloatFormat;
use super::Int;

/// A floating-point value. Equality is that of the bits: a NaN equals itself, and the two zeros differ.
///
/// An operation gives `None` where the format has nothing for its result, such as NaN in `f4E2M1FN`.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Float {
    format: FloatFormat,
    bits: [u64; 2],
}

impl Float {
    /// The value with these bits.
    #[inline]
    pub fn from_bits(format: FloatFormat, bits: u128) -> Self {
        let bits = bits & (u128::MAX >> (128 - format.width()));
        Self { format, bits: [bits as u64, (bits >> 64) as u64] }
    }

    /// The value with the bits of an integer.
    #[inline]
    pub fn from_int_bits(format: FloatFormat, bits: &Int) -> Self {
        Self::from_bits(format, bits.low_bits())
    }

    /// The greatest finite value.
    pub fn greatest(format: FloatFormat) -> Self {
        Self::pack(format, false, format.max_magnitude())
    }

    /// The format.
    #[inline]
    pub fn format(self) -> FloatFormat {
        self.format
    }

    /// The bits.
    #[inline]
    pub fn to_bits(self) -> u128 {
        u128::from(self.bits[0]) | u128::from(self.bits[1]) << 64
    }

    /// The bits, as an integer of the format's width.
    #[inline]
    pub fn to_int_bits(self) -> Int {
        Int::new(self.format.width(), self.to_bits() as i128)
    }

    /// Whether the sign bit is set.
    #[inline]
    pub fn is_negative(self) -> bool {
        self.to_bits() & self.format.sign_mask() != 0
    }

    /// Whether this is NaN.
    pub fn is_nan(self) -> bool {
        matches!(self.magnitude(), Magnitude::Nan { .. })
    }

    /// Whether this is a signaling NaN.
    pub fn is_signaling(self) -> bool {
        matches!(self.magnitude(), Magnitude::Nan { payload } if payload & QUIET == 0)
    }

    /// Whether this is an infinity.
    pub fn is_infinite(self) -> bool {
        self.magnitude() == Magnitude::Infinite
    }

    /// Whether this is neither an infinity nor NaN.
    pub fn is_finite(self) -> bool {
        matches!(self.magnitude(), Magnitude::Finite { .. })
    }

    /// Whether this is a zero of either sign.
    pub fn is_zero(self) -> bool {
        matches!(self.magnitude(), Magnitude::Finite { significand: 0, .. })
    }

    /// Whether this is finite, and neither zero nor subnormal.
    pub fn is_normal(self) -> bool {
        let least = 1 << (self.format.precision() - 1);
        matches!(self.magnitude(), Magnitude::Finite { significand, .. } if significand >= least)
    }

    /// Whether this is exactly `value`, with its sign if that is zero.
    pub fn is(self, value: f64) -> bool {
        self.to_f64().to_bits() == value.to_bits() && self.convert_exactly(FloatFormat::F64).is_some()
    }

    /// Compares two values of one format, unless one is NaN. The zeros are equal.
    pub fn compare(self, other: Self) -> Option<Ordering> {
        let signed = |value: Self| value.packed_magnitude() as i128 * if value.is_negative() { -1 } else { 1 };
        (!self.is_nan() && !other.is_nan()).then(|| signed(self).cmp(&signed(other)))
    }

    /// The same magnitude with a sign. Where a zero or NaN has only one sign, it stays as it is.
    pub fn with_sign(self, negative: bool) -> Option<Self> {
        let sign = self.format.sign_mask();
        if self.format.specials() == format::Specials::NanForNegativeZero && self.packed_magnitude() == 0 {
            return Some(self);
        }
        let bits = if negative { self.to_bits() | sign } else { self.to_bits() & !sign };
        (sign != 0 || !negative).then(|| Self::from_bits(self.format, bits))
    }

    /// The value with the other sign.
    pub fn negated(self) -> Option<Self> {
        self.with_sign(!self.is_negative())
    }
}

impl From<f64> for Float {
    #[inline]
    fn from(value: f64) -> Self {
        Self::from_bits(FloatFormat::F64, value.to_bits().into())
    }
}

impl From<f32> for Float {
    #[inline]
    fn from(value: f32) -> Self {
        Self::from_bits(FloatFormat::F32, value.to_bits().into())
    }
}
