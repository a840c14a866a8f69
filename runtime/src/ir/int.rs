//! Two's complement integers of any width. Widths up to 64 bits never touch a big number.

use std::cmp::Ordering;
use std::fmt;
use std::ops::{Add, BitAnd, BitOr, BitXor, Mul, Neg, Not, Sub};

use num_bigint::{BigInt, BigUint};
use num_traits::{One, ToPrimitive, Zero};

/// A bit pattern of a fixed width. It has no sign; each operation says how it reads the bits.
///
/// The operators wrap, and need both sides to have one width.
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub struct Int {
    width: u32,
    bits: Bits,
}

/// `Narrow` exactly when the width is at most 64. Bits above the width are zero.
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
enum Bits {
    Narrow(u64),
    Wide(Box<BigUint>),
}

/// Applies one formula to the signed or unsigned values of two integers, in 128 bits where those are enough.
macro_rules! exactly {
    (signed $left:ident, $right:ident => $formula:expr) => {
        match ($left.narrow_signed(), $right.narrow_signed()) {
            (Some(a), Some(b)) => {
                let ($left, $right) = (&i128::from(a), &i128::from(b));
                Exact::from($formula)
            }
            _ => {
                let ($left, $right) = (&$left.to_signed(), &$right.to_signed());
                Exact::Wide($formula)
            }
        }
    };
}

/// The mathematical result of a signed operation, before it is wrapped.
enum Exact {
    Narrow(i128),
    Wide(BigInt),
}

impl From<i128> for Exact {
    fn from(value: i128) -> Self {
        Self::Narrow(value)
    }
}

impl Exact {
    fn wrap(&self, width: u32) -> Int {
        match self {
            Self::Narrow(value) => Int::new(width, *value),
            Self::Wide(value) => Int::from_big(width, value),
        }
    }

    fn overflows(&self, width: u32) -> bool {
        match self {
            Self::Narrow(value) => self.wrap(width).narrow_signed().map(i128::from) != Some(*value),
            Self::Wide(value) => self.wrap(width).to_signed() != *value,
        }
    }
}

impl Int {
    /// `value`, wrapped to `width` bits.
    #[inline]
    pub fn new(width: u32, value: impl Into<i128>) -> Self {
        let value = value.into();
        if width > 64 {
            return Self::from_big(width, &value.into());
        }
        Self::from_word(width, value as u64)
    }

    /// `bits`, wrapped to a width of at most 64.
    #[inline(always)]
    pub(crate) fn from_word(width: u32, bits: u64) -> Self {
        Self { width, bits: Bits::Narrow(bits & u64::MAX.checked_shr(64 - width).unwrap_or(0)) }
    }

    /// `value`, wrapped to `width` bits.
    pub fn from_big(width: u32, value: &BigInt) -> Self {
        let mask: BigInt = (BigInt::one() << width) - 1u8;
        let (_, bits) = (value & mask).into_parts();
        match bits.to_u64() {
            Some(bits) if width <= 64 => Self { width, bits: Bits::Narrow(bits) },
            _ => Self { width, bits: Bits::Wide(Box::new(bits)) },
        }
    }

    /// Reads little-endian bytes.
    pub fn from_le_bytes(width: u32, bytes: &[u8]) -> Self {
        if bytes.len() > 8 {
            return Self::from_big(width, &BigUint::from_bytes_le(bytes).into());
        }
        Self::new(width, bytes.iter().rev().fold(0, |bits, &byte| bits << 8 | u64::from(byte)))
    }

    /// Appends the lowest `count` bytes, least significant first.
    #[inline]
    pub fn write_le_bytes(&self, count: usize, out: &mut Vec<u8>) {
        let end = out.len() + count;
        match &self.bits {
            Bits::Narrow(bits) => out.extend_from_slice(&bits.to_le_bytes()),
            Bits::Wide(bits) => out.extend(bits.to_bytes_le()),
        }
        out.resize(end, 0);
    }

    /// The least signed value.
    pub fn signed_min(width: u32) -> Self {
        Self::new(width, 1).shift_left(width.saturating_sub(1))
    }

    /// The greatest signed value.
    pub fn signed_max(width: u32) -> Self {
        !&Self::signed_min(width)
    }

    /// The number of bits.
    #[inline]
    pub fn width(&self) -> u32 {
        self.width
    }

    #[inline]
    fn narrow_signed(&self) -> Option<i64> {
        let Bits::Narrow(bits) = self.bits else { return None };
        let unused = (64 - self.width) % 64;
        Some((bits << unused) as i64 >> unused)
    }

    /// The signed value, if it fits.
    #[inline]
    pub fn to_i64(&self) -> Option<i64> {
        self.narrow_signed().or_else(|| self.to_signed().to_i64())
    }

    /// The unsigned value, if it fits.
    #[inline]
    pub fn to_u64(&self) -> Option<u64> {
        match &self.bits {
            Bits::Narrow(bits) => Some(*bits),
            Bits::Wide(bits) => bits.to_u64(),
        }
    }

    /// The lowest 128 bits.
    #[inline]
    pub fn low_bits(&self) -> u128 {
        match &self.bits {
            Bits::Narrow(bits) => (*bits).into(),
            Bits::Wide(bits) => {
                bits.iter_u64_digits().take(2).rev().fold(0, |low, digit| low << 64 | u128::from(digit))
            }
        }
    }

    /// The unsigned value.
    pub fn to_unsigned(&self) -> BigInt {
        match &self.bits {
            Bits::Narrow(bits) => (*bits).into(),
            Bits::Wide(bits) => (**bits).clone().into(),
        }
    }

    /// The signed value.
    pub fn to_signed(&self) -> BigInt {
        if self.is_negative() { self.to_unsigned() - (BigInt::one() << self.width) } else { self.to_unsigned() }
    }

    /// Whether no bit is set.
    #[inline]
    pub fn is_zero(&self) -> bool {
        self.to_u64() == Some(0)
    }

    /// Whether the unsigned value is one.
    #[inline]
    pub fn is_one(&self) -> bool {
        self.to_u64() == Some(1)
    }

    /// Whether every bit is set, and there is one.
    #[inline]
    pub fn is_all_ones(&self) -> bool {
        self.to_i64() == Some(-1)
    }

    /// Whether the sign bit is set.
    #[inline]
    pub fn is_negative(&self) -> bool {
        match &self.bits {
            Bits::Narrow(_) => self.narrow_signed() < Some(0),
            Bits::Wide(bits) => bits.bit(u64::from(self.width) - 1),
        }
    }

    /// Whether this is the least signed value.
    pub fn is_signed_min(&self) -> bool {
        self.is_negative() && *self == Self::signed_min(self.width)
    }

    /// Whether this is the greatest signed value.
    pub fn is_signed_max(&self) -> bool {
        *self == Self::signed_max(self.width)
    }

    /// Changes the width, dropping high bits or adding zeros.
    #[inline]
    pub fn resize_unsigned(&self, width: u32) -> Self {
        match self.bits {
            Bits::Narrow(bits) => Self::new(width, bits),
            Bits::Wide(_) => Self::from_big(width, &self.to_unsigned()),
        }
    }

    /// Changes the width, dropping high bits or repeating the sign.
    #[inline]
    pub fn resize_signed(&self, width: u32) -> Self {
        self.narrow_signed().map_or_else(|| Self::from_big(width, &self.to_signed()), |value| Self::new(width, value))
    }

    /// Compares the signed values.
    #[inline]
    pub fn compare_signed(&self, other: &Self) -> Ordering {
        match (self.narrow_signed(), other.narrow_signed()) {
            (Some(left), Some(right)) => left.cmp(&right),
            _ => self.to_signed().cmp(&other.to_signed()),
        }
    }

    /// Compares the unsigned values.
    #[inline]
    pub fn compare_unsigned(&self, other: &Self) -> Ordering {
        match (&self.bits, &other.bits) {
            (Bits::Narrow(left), Bits::Narrow(right)) => left.cmp(right),
            _ => self.to_unsigned().cmp(&other.to_unsigned()),
        }
    }

    /// This value as a shift amount, if it is less than the width.
    #[inline]
    pub fn shift_amount(&self) -> Option<u32> {
        self.to_u64().filter(|&amount| amount < u64::from(self.width)).map(|amount| amount as u32)
    }

    /// Shifts towards the high bits.
    pub fn shift_left(&self, amount: u32) -> Self {
        match self.bits {
            Bits::Narrow(bits) => Self::new(self.width, bits.checked_shl(amount).unwrap_or(0)),
            Bits::Wide(_) => Self::from_big(self.width, &(self.to_unsigned() << amount.min(self.width))),
        }
    }

    /// Shifts towards the low bits, filling with zeros.
    pub fn shift_right_unsigned(&self, amount: u32) -> Self {
        match self.bits {
            Bits::Narrow(bits) => Self::new(self.width, bits.checked_shr(amount).unwrap_or(0)),
            Bits::Wide(_) => Self::from_big(self.width, &(self.to_unsigned() >> amount)),
        }
    }

    /// Shifts towards the low bits, filling with the sign.
    pub fn shift_right_signed(&self, amount: u32) -> Self {
        if self.is_negative() { !&(!self).shift_right_unsigned(amount) } else { self.shift_right_unsigned(amount) }
    }

    /// The unsigned quotient and remainder, unless the divisor is zero.
    pub fn divide_unsigned(&self, divisor: &Self) -> Option<(Self, Self)> {
        let quotient = match (&self.bits, &divisor.bits) {
            (Bits::Narrow(left), Bits::Narrow(right)) => Self::new(self.width, left.checked_div(*right)?),
            _ => Self::from_big(self.width, &self.to_unsigned().checked_div(&divisor.to_unsigned())?),
        };
        let remainder = self - &(&quotient * divisor);
        Some((quotient, remainder))
    }

    /// The signed quotient, rounded towards zero and wrapped, and the remainder, unless the divisor is zero.
    pub fn divide_signed(&self, divisor: &Self) -> Option<(Self, Self)> {
        if divisor.is_zero() {
            return None;
        }
        let (left, right) = (self, divisor);
        let quotient = exactly!(signed left, right => left / right).wrap(self.width);
        let remainder = self - &(&quotient * divisor);
        Some((quotient, remainder))
    }

    /// The unsigned quotient, rounded up, unless the divisor is zero.
    pub fn ceil_divide_unsigned(&self, divisor: &Self) -> Option<Self> {
        let (quotient, remainder) = self.divide_unsigned(divisor)?;
        Some(&quotient + &Self::new(self.width, !remainder.is_zero()))
    }

    /// The signed quotient, rounded up and wrapped, unless the divisor is zero.
    pub fn ceil_divide_signed(&self, divisor: &Self) -> Option<Self> {
        let (quotient, remainder) = self.divide_signed(divisor)?;
        let was_rounded_down = !remainder.is_zero() && self.is_negative() == divisor.is_negative();
        Some(&quotient + &Self::new(self.width, was_rounded_down))
    }

    /// The signed quotient, rounded down and wrapped, unless the divisor is zero.
    pub fn floor_divide_signed(&self, divisor: &Self) -> Option<Self> {
        let (quotient, remainder) = self.divide_signed(divisor)?;
        let was_rounded_up = !remainder.is_zero() && self.is_negative() != divisor.is_negative();
        Some(&quotient - &Self::new(self.width, was_rounded_up))
    }

    /// Whether the sum of the signed values does not fit.
    pub fn add_overflows_signed(&self, right: &Self) -> bool {
        let left = self;
        exactly!(signed left, right => left + right).overflows(self.width)
    }

    /// Whether the difference of the signed values does not fit.
    pub fn sub_overflows_signed(&self, right: &Self) -> bool {
        let left = self;
        exactly!(signed left, right => left - right).overflows(self.width)
    }

    /// Whether the product of the signed values does not fit.
    pub fn mul_overflows_signed(&self, right: &Self) -> bool {
        let left = self;
        exactly!(signed left, right => left * right).overflows(self.width)
    }

    /// Whether the sum of the unsigned values does not fit.
    pub fn add_overflows_unsigned(&self, right: &Self) -> bool {
        (self + right).compare_unsigned(self).is_lt()
    }

    /// Whether the difference of the unsigned values does not fit.
    pub fn sub_overflows_unsigned(&self, right: &Self) -> bool {
        self.compare_unsigned(right).is_lt()
    }

    /// Whether the product of the unsigned values does not fit.
    pub fn mul_overflows_unsigned(&self, right: &Self) -> bool {
        !self.mul_high_unsigned(right).is_zero()
    }

    /// Whether a shift towards the high bits loses any of the signed value, or is by the width or more.
    pub fn shift_overflows_signed(&self, amount: &Self) -> bool {
        amount.shift_amount().is_none_or(|amount| !self.fits_signed(self.width - amount))
    }

    /// Whether a shift towards the high bits loses any of the unsigned value, or is by the width or more.
    pub fn shift_overflows_unsigned(&self, amount: &Self) -> bool {
        amount.shift_amount().is_none_or(|amount| !self.fits_unsigned(self.width - amount))
    }

    /// Whether the signed value is one of an integer of this width.
    pub fn fits_signed(&self, width: u32) -> bool {
        self.resize_signed(width).resize_signed(self.width) == *self
    }

    /// Whether the unsigned value is one of an integer of this width.
    pub fn fits_unsigned(&self, width: u32) -> bool {
        self.width - self.leading_zeros() <= width
    }

    /// The high half of the product of the signed values.
    pub fn mul_high_signed(&self, right: &Self) -> Self {
        let left = self;
        exactly!(signed left, right => (left * right) >> self.width).wrap(self.width)
    }

    /// The high half of the product of the unsigned values.
    pub fn mul_high_unsigned(&self, right: &Self) -> Self {
        match (&self.bits, &right.bits) {
            (&Bits::Narrow(a), &Bits::Narrow(b)) => {
                Self::new(self.width, ((u128::from(a) * u128::from(b)) >> self.width) as u64)
            }
            _ => Self::from_big(self.width, &((self.to_unsigned() * right.to_unsigned()) >> self.width)),
        }
    }

    /// The absolute value of the signed value. That of the least value wraps to itself.
    pub fn abs(&self) -> Self {
        if self.is_negative() { -self } else { self.clone() }
    }

    /// The wrapped power, to the unsigned value of `exponent`.
    pub fn power(&self, exponent: &Self) -> Self {
        let bits = exponent.to_unsigned();
        (0..bits.bits()).rev().fold(Self::new(self.width, 1), |power, bit| {
            let square = &power * &power;
            if bits.bit(bit) { &square * self } else { square }
        })
    }

    /// The number of set bits.
    pub fn count_ones(&self) -> u32 {
        match &self.bits {
            Bits::Narrow(bits) => bits.count_ones(),
            Bits::Wide(bits) => bits.count_ones() as u32,
        }
    }

    /// The number of zeros above the highest set bit.
    pub fn leading_zeros(&self) -> u32 {
        match &self.bits {
            Bits::Narrow(bits) => self.width - (64 - bits.leading_zeros()),
            Bits::Wide(bits) => self.width - bits.bits() as u32,
        }
    }

    /// The number of zeros below the lowest set bit.
    pub fn trailing_zeros(&self) -> u32 {
        match &self.bits {
            Bits::Narrow(bits) => bits.trailing_zeros().min(self.width),
            Bits::Wide(bits) if bits.is_zero() => self.width,
            Bits::Wide(bits) => bits.trailing_zeros().unwrap_or_default() as u32,
        }
    }
}

impl From<bool> for Int {
    #[inline]
    fn from(value: bool) -> Self {
        Self::new(1, value)
    }
}

macro_rules! wrapping_operator {
    ($($operator:ident $method:ident $narrow:ident;)*) => {$(
        impl $operator for &Int {
            type Output = Int;

            #[inline(always)]
            fn $method(self, other: Self) -> Int {
                #[cold]
                fn wide(width: u32, left: &BigUint, right: &BigUint) -> Int {
                    Int::from_big(width, &BigInt::from(left.clone()).$method(BigInt::from(right.clone())))
                }
                // No address of an operand escapes, so it need not be in memory.
                match (&self.bits, &other.bits, self.width == other.width) {
                    (&Bits::Narrow(left), &Bits::Narrow(right), true) => Int::from_word(self.width, left.$narrow(right)),
                    (Bits::Wide(left), Bits::Wide(right), true) => wide(self.width, left, right),
                    _ => panic!("both integers must have one width"),
                }
            }
        }
    )*};
}

wrapping_operator! {
    Add add wrapping_add;
    Sub sub wrapping_sub;
    Mul mul wrapping_mul;
    BitAnd bitand bitand;
    BitOr bitor bitor;
    BitXor bitxor bitxor;
}

impl Not for &Int {
    type Output = Int;

    fn not(self) -> Int {
        self ^ &Int::new(self.width, -1)
    }
}

impl Neg for &Int {
    type Output = Int;

    fn neg(self) -> Int {
        &Int::new(self.width, 0) - self
    }
}

/// Shows the signed value.
impl fmt::Display for Int {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.narrow_signed() {
            Some(value) => value.fmt(formatter),
            None => self.to_signed().fmt(formatter),
        }
    }
}
