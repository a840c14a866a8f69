//! The parts of the integer ops' meanings that are too long for their definitions.

use foldry::prelude::*;

use super::{CmpIPredicate, IntegerOverflowFlags};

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
