//! Conversions among the formats, and to and from integers.

use super::encoding::Magnitude;
use super::{Float, FloatFormat, Int, Rounding};

impl Float {
    /// The nearest value of the format. Where it has no sign, zero, infinity or NaN, that is its nearest number.
    #[inline]
    pub fn from_f64(format: FloatFormat, value: f64) -> Self {
        Self::nearest(format, value).unwrap_or_else(|| match value.abs() {
            size if !size.is_finite() => Self::pack(format, value < 0.0, format.max_magnitude()),
            size => Self::nearest(format, size).unwrap_or(Self::from_bits(format, 0)),
        })
    }

    #[inline(always)]
    pub(super) fn nearest(format: FloatFormat, value: f64) -> Option<Self> {
        match format {
            FloatFormat::F64 => Some(value.into()),
            FloatFormat::F32 if !value.is_nan() => Some((value as f32).into()),
            _ => {
                Self::nearest_normal(format, value).or_else(|| Self::from(value).convert(format, Rounding::NearestEven))
            }
        }
    }

    /// The quick way from `f64` to a narrower format, for a result in its normal range.
    #[inline]
    fn nearest_normal(format: FloatFormat, value: f64) -> Option<Self> {
        let (dropped, offset) = format.within_f64()?;
        let size = value.abs().to_bits().checked_sub(offset).filter(|size| size >> 52 != 0)?;
        let rounded = (size + (1 << (dropped - 1)) - 1 + (size >> dropped & 1)) >> dropped;
        let sign = u64::from(value.is_sign_negative()) << (format.width() - 1);
        (u128::from(rounded) <= format.max_magnitude()).then(|| Self::from_bits(format, (sign | rounded).into()))
    }

    /// The quick way to `f64`, for a normal value of a narrower format.
    #[inline]
    fn normal_to_f64(self) -> Option<f64> {
        let (dropped, offset) = self.format.within_f64()?;
        let sign = self.bits[0] >> (self.format.width() - 1);
        let size = self.bits[0] ^ sign << (self.format.width() - 1);
        let is_normal = size << dropped >> 52 != 0 && u128::from(size) <= self.format.max_magnitude();
        is_normal.then(|| f64::from_bits(sign << 63 | ((size << dropped) + offset)))
    }

    /// The nearest `f64`, which is the value itself in every format but `f80` and `f128`.
    #[inline(always)]
    pub fn to_f64(self) -> f64 {
        match self.format {
            FloatFormat::F64 => f64::from_bits(self.bits[0]),
            FloatFormat::F32 if !f32::from_bits(self.bits[0] as u32).is_nan() => {
                f32::from_bits(self.bits[0] as u32).into()
            }
            _ => self.normal_to_f64().unwrap_or_else(|| {
                self.convert(FloatFormat::F64, Rounding::NearestEven).map_or(f64::NAN, |it| f64::from_bits(it.bits[0]))
            }),
        }
    }

    /// The value rounded to another format. A NaN becomes quiet, and keeps what fits of its payload.
    pub fn convert(self, format: FloatFormat, rounding: Rounding) -> Option<Self> {
        // Where the pattern of the negative zero is the one NaN, that has no sign to pass on.
        let is_signless = self.packed_magnitude() == 0 && self.is_nan();
        Self::encode(format, self.is_negative() && !is_signless, self.magnitude(), rounding)
    }

    /// The same value in another format, if nothing is lost.
    pub fn convert_exactly(self, format: FloatFormat) -> Option<Self> {
        let converted = self.convert(format, Rounding::NearestEven)?;
        let widest = |value: Self| value.convert(FloatFormat::F128, Rounding::NearestEven);
        (widest(converted) == widest(self) && !self.is_signaling()).then_some(converted)
    }

    /// The value nearest to the unsigned value of an integer.
    pub fn from_unsigned(format: FloatFormat, value: &Int) -> Option<Self> {
        Self::from_integer(format, false, value)
    }

    /// The value nearest to the signed value of an integer.
    pub fn from_signed(format: FloatFormat, value: &Int) -> Option<Self> {
        Self::from_integer(format, value.is_negative(), &value.abs())
    }

    fn from_integer(format: FloatFormat, negative: bool, size: &Int) -> Option<Self> {
        // Bits far below any precision matter only in whether one of them is set.
        let dropped = (size.width() - size.leading_zeros()).saturating_sub(128);
        let significand = size.shift_right_unsigned(dropped).low_bits() | u128::from(size.trailing_zeros() < dropped);
        let magnitude = Magnitude::Finite { significand, exponent: dropped as i32 };
        Self::encode(format, negative, magnitude, Rounding::NearestEven)
    }

    /// The value without its fraction, if that is an unsigned integer of this width.
    pub fn to_unsigned(self, width: u32) -> Option<Int> {
        self.whole_part(width).filter(|size| size.is_zero() || !self.is_negative())
    }

    /// The value without its fraction, if that is a signed integer of this width.
    pub fn to_signed(self, width: u32) -> Option<Int> {
        let size = self.whole_part(width)?;
        let value = if self.is_negative() { -&size } else { size };
        (value.is_zero() || value.is_negative() == self.is_negative()).then_some(value)
    }

    fn whole_part(self, width: u32) -> Option<Int> {
        let Magnitude::Finite { significand, exponent } = self.magnitude() else { return None };
        let whole = significand.checked_shr(exponent.min(0).unsigned_abs()).unwrap_or(0);
        let shift = exponent.max(0).unsigned_abs();
        (whole == 0 || whole.ilog2() + shift < width).then(|| Int::new(width, whole as i128).shift_left(shift))
    }

    /// The neighbouring whole number, in the same format and with the same sign.
    pub fn to_integral(self, rounding: Rounding) -> Option<Self> {
        let magnitude = match self.magnitude() {
            Magnitude::Finite { significand, exponent } if exponent < 0 => {
                let significand = rounding.shift_right(self.is_negative(), significand, exponent.unsigned_abs());
                Magnitude::Finite { significand, exponent: 0 }
            }
            whole => whole,
        };
        Self::encode(self.format, self.is_negative(), magnitude, Rounding::NearestEven)
    }
}
