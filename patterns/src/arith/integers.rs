//! The parts of the integer ops' meanings that are too long for their definitions.

use foldry::prelude::*;

use super::{CmpIPredicate, IntegerOverflowFlags};

pub(super) fn ceil_divide_unsigned(dividend: &Int, divisor: &Int) -> Option<Int> {
    let (quotient, remainder) = dividend.divide_unsigned(divisor)?;
    Some(&quotient + &Int::new(quotient.width(), !remainder.is_zero()))
}

/// The signed quotient, rounded up if `direction` is 1 and down if it is -1.
pub(super) fn round_signed_quotient(dividend: &Int, divisor: &Int, direction: i8) -> Option<Int> {
    let (quotient, remainder) = dividend.divide_signed(divisor)?;
    // Division rounds towards zero, which is already the right way for one sign of the exact quotient.
    let is_negative = dividend.is_negative() != divisor.is_negative();
    let step = if remainder.is_zero() || is_negative != (direction < 0) { 0 } else { direction };
    Some(&quotient + &Int::new(quotient.width(), step))
}

impl IntegerOverflowFlags {
    /// Whether an op that wraps in these ways breaks one of the promises.
    pub fn are_broken(self, wraps_signed: bool, wraps_unsigned: bool) -> bool {
        self.contains(Self::nsw) && wraps_signed || self.contains(Self::nuw) && wraps_unsigned
    }
}

impl CmpIPredicate {
    /// Whether two integers compare this way.
    pub fn holds(self, left: &Int, right: &Int) -> bool {
        match self {
            Self::eq => left == right,
            Self::slt => left.compare_signed(right).is_lt(),
            Self::ult => left.compare_unsigned(right).is_lt(),
            Self::sgt | Self::ugt => self.swapped().holds(right, left),
            Self::ne | Self::sle | Self::sge | Self::ule | Self::uge => !self.negated().holds(left, right),
        }
    }

    /// Whether it holds of two equal integers.
    pub fn is_reflexive(self) -> bool {
        self.holds(&false.into(), &false.into())
    }

    /// The predicate that holds exactly when this one does not.
    pub fn negated(self) -> Self {
        self.counterpart([
            (Self::eq, Self::ne),
            (Self::slt, Self::sge),
            (Self::sgt, Self::sle),
            (Self::ult, Self::uge),
            (Self::ugt, Self::ule),
        ])
    }

    /// The predicate that gives the same with the operands in the other order.
    pub fn swapped(self) -> Self {
        self.counterpart([
            (Self::slt, Self::sgt),
            (Self::sle, Self::sge),
            (Self::ult, Self::ugt),
            (Self::ule, Self::uge),
        ])
    }

    fn counterpart<const COUNT: usize>(self, pairs: [(Self, Self); COUNT]) -> Self {
        pairs
            .into_iter()
            .flat_map(|(one, other)| [(one, other), (other, one)])
            .find(|pair| pair.0 == self)
            .map_or(self, |pair| pair.1)
    }
}
