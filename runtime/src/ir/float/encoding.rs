//! Between the bits of any format and exact values. All rounding happens here.

use super::format::Specials;
use super::{Float, FloatFormat};

/// Which neighbour stands for a value that a format cannot hold.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, Default)]
pub enum Rounding {
    /// The nearest, and the even one of two.
    #[default]
    NearestEven,
    /// The nearest, and of two the one further from zero.
    NearestAway,
    /// The lesser.
    Down,
    /// The greater.
    Up,
    /// The one closer to zero.
    TowardZero,
}

impl Rounding {
    /// `value / 2^shift` as an integer, for the magnitude of a number with this sign.
    pub(super) fn shift_right(self, negative: bool, value: u128, shift: u32) -> u128 {
        let kept = value.checked_shr(shift).unwrap_or(0);
        let lost = value - kept.checked_shl(shift).unwrap_or(0);
        if lost == 0 {
            return kept;
        }
        let to_half = 1u128.checked_shl(shift - 1).map_or(std::cmp::Ordering::Less, |half| lost.cmp(&half));
        let grows = match self {
            Self::NearestEven => to_half.is_gt() || to_half.is_eq() && kept & 1 == 1,
            Self::NearestAway => to_half.is_ge(),
            Self::Down | Self::Up | Self::TowardZero => self.may_grow(negative),
        };
        kept + u128::from(grows)
    }

    fn may_grow(self, negative: bool) -> bool {
        self != Self::TowardZero && self != if negative { Self::Up } else { Self::Down }
    }
}

/// The absolute value of a float, in no format.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Magnitude {
    /// `significand * 2^exponent`
    Finite {
        significand: u128,
        exponent: i32,
    },
    Infinite,
    /// The payload starts at the highest bit, which says that the NaN is quiet.
    Nan {
        payload: u128,
    },
}

impl Magnitude {
    pub(super) const NAN: Self = Self::Nan { payload: QUIET };
}

pub(super) const QUIET: u128 = 1 << 127;
const F80_LEADING_BIT: u128 = 1 << 63;

impl Float {
    /// The exponent field and the fraction, as a number that orders the absolute values.
    #[inline]
    pub(super) fn packed_magnitude(self) -> u128 {
        let bits = self.to_bits() & !self.format.sign_mask();
        if self.format != FloatFormat::F80 {
            return bits;
        }
        let (field, fraction) = (bits >> 64, bits & (F80_LEADING_BIT - 1));
        match (field, bits & F80_LEADING_BIT != 0) {
            (0, _) => bits,
            (_, true) => field << 63 | fraction,
            // An exponent without its leading bit is no number.
            (_, false) => self.format.top_magnitude(),
        }
    }

    pub(super) fn pack(format: FloatFormat, negative: bool, magnitude: u128) -> Self {
        let bits = match magnitude >> 63 {
            field if format == FloatFormat::F80 && field != 0 => {
                field << 64 | F80_LEADING_BIT | magnitude as u64 as u128
            }
            _ => magnitude,
        };
        let has_sign = negative && (magnitude != 0 || format.specials() != Specials::NanForNegativeZero);
        Self::from_bits(format, bits | if has_sign { format.sign_mask() } else { 0 })
    }

    #[inline]
    pub(super) fn magnitude(self) -> Magnitude {
        let (format, packed) = (self.format, self.packed_magnitude());
        let fraction_bits = format.precision() - 1;
        let (field, fraction) = ((packed >> fraction_bits) as i32, packed & ((1 << fraction_bits) - 1));
        match format.specials() {
            Specials::Ieee if packed > format.max_magnitude() && fraction == 0 => Magnitude::Infinite,
            Specials::Ieee if packed > format.max_magnitude() => {
                Magnitude::Nan { payload: fraction << (128 - fraction_bits) }
            }
            Specials::NanOnTop if packed > format.max_magnitude() => Magnitude::NAN,
            Specials::NanForNegativeZero if self.to_bits() == format.sign_mask() => Magnitude::NAN,
            _ => {
                let field = field + i32::from(format.is_exponent_only());
                Magnitude::Finite {
                    significand: fraction | u128::from(field != 0) << fraction_bits,
                    exponent: format.min_exponent() + (field - 1).max(0) - fraction_bits as i32,
                }
            }
        }
    }

    /// Rounds a value to a format. An infinity becomes NaN where there is only that. It gives `None` where the format
    /// has nothing for the value: no NaN, no sign or no zero.
    pub(super) fn encode(format: FloatFormat, negative: bool, value: Magnitude, rounding: Rounding) -> Option<Self> {
        let magnitude = match (value, format.specials()) {
            (Magnitude::Finite { significand: 0, .. }, _) => (!format.is_exponent_only()).then_some(0)?,
            (Magnitude::Finite { .. }, _) if negative && format.is_exponent_only() => return None,
            (Magnitude::Finite { significand, exponent }, specials) => {
                let rounded = round(format, negative, significand, exponent, rounding);
                if rounded > format.max_magnitude() && rounding.may_grow(negative) && specials != Specials::Absent {
                    return Self::encode(format, negative, Magnitude::Infinite, rounding);
                }
                rounded.min(format.max_magnitude())
            }
            (_, Specials::Absent) => return None,
            (_, Specials::NanForNegativeZero) => return Some(Self::from_bits(format, format.sign_mask())),
            (Magnitude::Nan { payload }, Specials::Ieee) => {
                format.max_magnitude() + 1 + ((payload | QUIET) >> (129 - format.precision()))
            }
            _ => format.max_magnitude() + 1,
        };
        Some(Self::pack(format, negative, magnitude))
    }
}

/// The packed magnitude of a value that is not zero. It is above the format's greatest if the value overflows.
fn round(format: FloatFormat, negative: bool, significand: u128, exponent: i32, rounding: Rounding) -> u128 {
    let fraction_bits = format.precision() - 1;
    let leading = (exponent + significand.ilog2() as i32).max(format.min_exponent());
    if leading > format.max_exponent() {
        return u128::MAX;
    }
    let shift = leading - fraction_bits as i32 - exponent;
    let kept =
        if shift > 0 { rounding.shift_right(negative, significand, shift as u32) } else { significand << -shift };
    // The leading bit adds one to the exponent field, and so does a carry out of the rounding.
    let packed = (((leading - format.min_exponent()) as u128) << fraction_bits) + kept;
    packed.saturating_sub(format.is_exponent_only().into())
}
