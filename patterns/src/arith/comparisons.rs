//! What the predicates of comparisons mean, and how a comparison of floats becomes one of integers.

use std::cmp::Ordering;

use foldry::prelude::*;

use super::{CmpFPredicate, CmpIPredicate};

impl CmpIPredicate {
    pub(super) fn of(attribute: Attribute) -> Option<Self> {
        Self::from_value(attribute.as_u64()?)
    }

    pub(super) fn to_attribute(self) -> Attribute {
        Attribute::integer(Type::integer(64), self.value())
    }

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

impl CmpFPredicate {
    pub(super) fn of(attribute: Attribute) -> Option<Self> {
        Self::from_value(attribute.as_u64()?)
    }

    /// Whether it holds of two floats in this order. Those with a NaN among them have none.
    pub fn accepts(self, order: Option<Ordering>) -> bool {
        let Some(order) = order else { return self.value() >= Self::UEQ.value() };
        match self {
            Self::AlwaysFalse | Self::UNO => false,
            Self::AlwaysTrue | Self::ORD => true,
            Self::OEQ | Self::UEQ => order.is_eq(),
            Self::ONE | Self::UNE => order.is_ne(),
            Self::OGT | Self::UGT => order.is_gt(),
            Self::OGE | Self::UGE => order.is_ge(),
            Self::OLT | Self::ULT => order.is_lt(),
            Self::OLE | Self::ULE => order.is_le(),
        }
    }
}

/// How an integer is read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sign {
    Signed,
    Unsigned,
}

/// What comparing a converted integer with a float says about the integer.
pub(super) enum IntegerTest {
    Decided(bool),
    Bounded(CmpIPredicate, Attribute),
}

impl IntegerTest {
    /// The test of an integer of the scalar type `ty`, unless the rounding of its conversion can change the outcome.
    pub(super) fn new(predicate: Attribute, sign: Sign, ty: Type, constant: Attribute) -> Option<Self> {
        let (predicate, constant, width) = (CmpFPredicate::of(predicate)?, constant.as_float()?, ty.width()?);
        let format = constant.format();
        let (least, greatest) = match sign {
            Sign::Signed => (Int::signed_min(width), Int::signed_max(width)),
            Sign::Unsigned => (Int::new(width, 0), Int::new(width, -1)),
        };
        let convert = |value: &Int| match sign {
            Sign::Signed => Float::from_signed(format, value),
            Sign::Unsigned => Float::from_unsigned(format, value),
        };
        let [below, at, above] =
            [Ordering::Less, Ordering::Equal, Ordering::Greater].map(|it| predicate.accepts(Some(it)));
        // Conversion keeps the order, unless it overflows to NaN.
        let (lowest, highest) = (convert(&least)?.compare(constant)?, convert(&greatest)?.compare(constant)?);
        if highest.is_lt() || lowest.is_gt() || below == at && at == above {
            return Some(Self::Decided(if highest.is_lt() { below } else { above }));
        }
        let whole = if sign == Sign::Signed { constant.to_signed(width) } else { constant.to_unsigned(width) }?;
        let (to_whole, one) = (convert(&whole)?.compare(constant)?, Int::new(width, 1));
        let is_on_its_side =
            |neighbour: Int, side| convert(&neighbour).and_then(|it| it.compare(constant)) == Some(side);
        let neighbours_stay_apart = (whole == least || is_on_its_side(&whole - &one, Ordering::Less))
            && (whole == greatest || is_on_its_side(&whole + &one, Ordering::Greater));
        let at = predicate.accepts(Some(to_whole));
        let [signed, unsigned] = match (below, at, above) {
            _ if !neighbours_stay_apart => return None,
            (false, false, false) | (true, true, true) => return Some(Self::Decided(at)),
            (false, true, false) => [CmpIPredicate::eq; 2],
            (true, false, true) => [CmpIPredicate::ne; 2],
            (true, false, false) => [CmpIPredicate::slt, CmpIPredicate::ult],
            (true, true, false) => [CmpIPredicate::sle, CmpIPredicate::ule],
            (false, false, true) => [CmpIPredicate::sgt, CmpIPredicate::ugt],
            (false, true, true) => [CmpIPredicate::sge, CmpIPredicate::uge],
        };
        Some(Self::Bounded(if sign == Sign::Signed { signed } else { unsigned }, Attribute::splat(ty, whole.into())?))
    }

    pub(super) fn outcome(self) -> Option<Attribute> {
        if let Self::Decided(outcome) = self { Some(Attribute::bool(outcome)) } else { None }
    }

    pub(super) fn predicate(self) -> Option<Attribute> {
        if let Self::Bounded(predicate, _) = self { Some(predicate.to_attribute()) } else { None }
    }

    pub(super) fn bound(self) -> Option<Attribute> {
        if let Self::Bounded(_, bound) = self { Some(bound) } else { None }
    }
}
