//! [`AffineExpr`]: interned, and simplified as it is built.

use std::ops::{Add, Mul, Neg, Sub};

use super::simplify;
use crate::ir::intern::{Interner, identity_by_address};
use crate::ir::limits::{AffineTooDeep, MAX_AFFINE_DEPTH};

/// An integer expression over dimensions and symbols.
///
/// The operators and the methods that build one panic past [`MAX_AFFINE_DEPTH`] levels; [`AffineExpr::try_binary`] and
/// [`AffineExpr::replace`] give an error instead.
///
/// ```
/// use foldry::prelude::*;
///
/// let row = AffineExpr::dimension(0);
/// assert_eq!(((row * 4 + 8).floor_div(2) - AffineExpr::symbol(0)).to_string(), "d0 * 2 - s0 + 4");
/// ```
#[derive(Clone, Copy)]
pub struct AffineExpr(&'static Entry);

identity_by_address!(AffineExpr);

struct Entry {
    data: AffineData,
    depth: u16,
    is_symbolic: bool,
    divisor: u64,
}

/// What joins two affine expressions. A difference is a sum with a product by -1.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum AffineOperator {
    /// `+`
    Add,
    /// `*`
    Mul,
    /// `mod`, which is never negative.
    Mod,
    /// `floordiv`
    FloorDiv,
    /// `ceildiv`
    CeilDiv,
}

impl AffineOperator {
    /// The result for two numbers, unless it overflows or is undefined.
    pub fn apply(self, left: i64, right: i64) -> Option<i64> {
        let is_inexact = || left % right != 0;
        match self {
            Self::Add => left.checked_add(right),
            Self::Mul => left.checked_mul(right),
            Self::Mod => (right > 0).then(|| left.rem_euclid(right)),
            Self::FloorDiv => Some(left.checked_div(right)? - i64::from(is_inexact() && (left < 0) != (right < 0))),
            Self::CeilDiv => Some(left.checked_div(right)? + i64::from(is_inexact() && (left < 0) == (right < 0))),
        }
    }
}

/// What an [`AffineExpr`] is made of.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum AffineData {
    /// A number.
    Constant(i64),
    /// `d0`
    Dimension(usize),
    /// `s0`
    Symbol(usize),
    /// Two expressions and what joins them.
    Binary(AffineOperator, AffineExpr, AffineExpr),
}

impl AffineExpr {
    /// Interns `data` as it is.
    pub(super) fn unsimplified(data: AffineData) -> Self {
        static EXPRESSIONS: Interner<Entry> = Interner::new();
        let make = |data| {
            let (depth, is_symbolic) = match data {
                AffineData::Binary(_, Self(left), Self(right)) => {
                    (left.depth.max(right.depth) + 1, left.is_symbolic && right.is_symbolic)
                }
                _ => (1, !matches!(data, AffineData::Dimension(_))),
            };
            Entry { data, depth, is_symbolic, divisor: simplify::known_divisor(data) }
        };
        Self(EXPRESSIONS.intern(data, |entry, data| entry.data == *data, make))
    }

    /// A number.
    pub fn constant(value: i64) -> Self {
        Self::unsimplified(AffineData::Constant(value))
    }

    /// The dimension at a position.
    pub fn dimension(position: usize) -> Self {
        Self::unsimplified(AffineData::Dimension(position))
    }

    /// The symbol at a position.
    pub fn symbol(position: usize) -> Self {
        Self::unsimplified(AffineData::Symbol(position))
    }

    /// Joins two expressions, unless the result nests too deeply.
    pub fn try_binary(operator: AffineOperator, left: Self, right: Self) -> Result<Self, AffineTooDeep> {
        Some(simplify::binary(operator, left, right))
            .filter(|it| usize::from(it.0.depth) <= MAX_AFFINE_DEPTH)
            .ok_or(AffineTooDeep)
    }

    /// Joins two expressions.
    pub fn binary(operator: AffineOperator, left: Self, right: impl Into<Self>) -> Self {
        Self::try_binary(operator, left, right.into())
            .unwrap_or_else(|error| panic!("cannot make an affine expression: {error}"))
    }

    /// `self floordiv divisor`
    pub fn floor_div(self, divisor: impl Into<Self>) -> Self {
        Self::binary(AffineOperator::FloorDiv, self, divisor)
    }

    /// `self ceildiv divisor`
    pub fn ceil_div(self, divisor: impl Into<Self>) -> Self {
        Self::binary(AffineOperator::CeilDiv, self, divisor)
    }

    /// `self mod divisor`
    pub fn modulo(self, divisor: impl Into<Self>) -> Self {
        Self::binary(AffineOperator::Mod, self, divisor)
    }

    /// What the expression is made of.
    #[inline]
    pub fn data(self) -> AffineData {
        self.0.data
    }

    /// The value of a constant.
    pub fn as_constant(self) -> Option<i64> {
        if let AffineData::Constant(value) = self.data() { Some(value) } else { None }
    }

    /// The position of a lone dimension.
    pub fn as_dimension(self) -> Option<usize> {
        if let AffineData::Dimension(position) = self.data() { Some(position) } else { None }
    }

    /// The position of a lone symbol.
    pub fn as_symbol(self) -> Option<usize> {
        if let AffineData::Symbol(position) = self.data() { Some(position) } else { None }
    }

    /// The two sides, if `operator` joins them.
    pub fn as_binary(self, operator: AffineOperator) -> Option<(Self, Self)> {
        match self.data() {
            AffineData::Binary(own, left, right) if own == operator => Some((left, right)),
            _ => None,
        }
    }

    /// Whether it holds only symbols and constants.
    pub fn is_symbolic(self) -> bool {
        self.0.is_symbolic
    }

    /// A number that divides every value of the expression. Zero says that the value is zero.
    pub fn known_divisor(self) -> u64 {
        self.0.divisor
    }

    /// Whether `part` is this expression or stands in it.
    pub fn contains(self, part: Self) -> bool {
        self == part
            || matches!(self.data(), AffineData::Binary(_, left, right) if left.contains(part) || right.contains(part))
    }

    /// The value for these dimensions and symbols, unless one is missing, or a step overflows or is undefined.
    pub fn evaluate(self, dimensions: &[i64], symbols: &[i64]) -> Option<i64> {
        match self.data() {
            AffineData::Constant(value) => Some(value),
            AffineData::Dimension(position) => dimensions.get(position).copied(),
            AffineData::Symbol(position) => symbols.get(position).copied(),
            AffineData::Binary(operator, left, right) => {
                operator.apply(left.evaluate(dimensions, symbols)?, right.evaluate(dimensions, symbols)?)
            }
        }
    }

    /// Puts expressions in the place of dimensions and symbols. Those past the end of their list stay.
    pub fn replace(self, dimensions: &[Self], symbols: &[Self]) -> Result<Self, AffineTooDeep> {
        match self.data() {
            AffineData::Constant(_) => Ok(self),
            AffineData::Dimension(position) => Ok(dimensions.get(position).copied().unwrap_or(self)),
            AffineData::Symbol(position) => Ok(symbols.get(position).copied().unwrap_or(self)),
            AffineData::Binary(operator, left, right) => {
                Self::try_binary(operator, left.replace(dimensions, symbols)?, right.replace(dimensions, symbols)?)
            }
        }
    }
}

impl From<i64> for AffineExpr {
    fn from(value: i64) -> Self {
        Self::constant(value)
    }
}

impl<T: Into<AffineExpr>> Add<T> for AffineExpr {
    type Output = Self;

    fn add(self, right: T) -> Self {
        Self::binary(AffineOperator::Add, self, right)
    }
}

impl<T: Into<AffineExpr>> Mul<T> for AffineExpr {
    type Output = Self;

    fn mul(self, right: T) -> Self {
        Self::binary(AffineOperator::Mul, self, right)
    }
}

impl Neg for AffineExpr {
    type Output = Self;

    fn neg(self) -> Self {
        self * -1
    }
}

impl<T: Into<AffineExpr>> Sub<T> for AffineExpr {
    type Output = Self;

    fn sub(self, right: T) -> Self {
        Self::binary(AffineOperator::Add, self, -right.into())
    }
}
