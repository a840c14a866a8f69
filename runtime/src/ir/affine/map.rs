//! Affine maps and integer sets, and what a memref's layout says about its strides.

use super::{AffineData, AffineExpr, AffineOperator};
use crate::ir::limits::AffineTooDeep;
use crate::ir::{Attribute, AttributeData, DYNAMIC, Type, TypeData};

/// `(d0, d1)[s0] -> (d0 + s0, d1)`
///
/// ```
/// use foldry::prelude::*;
///
/// let transpose = AffineMap::new(2, 0, [1, 0].map(AffineExpr::dimension));
/// assert!(transpose.is_permutation());
/// assert_eq!(Attribute::affine_map(transpose).to_string(), "affine_map<(d0, d1) -> (d1, d0)>");
/// ```
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub struct AffineMap {
    /// The number of dimensions.
    pub dimensions: usize,
    /// The number of symbols.
    pub symbols: usize,
    /// What it computes from them.
    pub results: Box<[AffineExpr]>,
}

impl AffineMap {
    /// A map whose results use no more than these dimensions and symbols.
    pub fn new(dimensions: usize, symbols: usize, results: impl IntoIterator<Item = AffineExpr>) -> Self {
        Self { dimensions, symbols, results: results.into_iter().collect() }
    }

    /// `(d0, d1) -> (d0, d1)`
    pub fn identity(dimensions: usize) -> Self {
        Self::new(dimensions, 0, (0..dimensions).map(AffineExpr::dimension))
    }

    /// `() -> (value)`
    pub fn constant(value: i64) -> Self {
        Self::new(0, 0, [value.into()])
    }

    /// The number of dimensions and symbols together.
    pub fn inputs(&self) -> usize {
        self.dimensions + self.symbols
    }

    /// Whether the results are the dimensions in order. Symbols do not matter.
    pub fn is_identity(&self) -> bool {
        self.results.iter().map(|result| result.as_dimension()).eq((0..self.dimensions).map(Some))
    }

    /// Whether there is no symbol, and the results are different dimensions.
    pub fn is_projected_permutation(&self) -> bool {
        let mut unseen = vec![true; self.dimensions];
        let mut is_new = |position| unseen.get_mut(position).is_some_and(std::mem::take::<bool>);
        self.symbols == 0 && self.results.iter().all(|result| result.as_dimension().is_some_and(&mut is_new))
    }

    /// Whether there is no symbol, and the results are the dimensions in some order.
    pub fn is_permutation(&self) -> bool {
        self.results.len() == self.dimensions && self.is_projected_permutation()
    }

    /// The value of a map whose only result is a constant.
    pub fn as_constant(&self) -> Option<i64> {
        if let [only] = *self.results { only.as_constant() } else { None }
    }

    /// For each dimension, the first result that is just that dimension, as a map; `None` if one has no such result.
    pub fn inverse_permutation(&self) -> Option<Self> {
        let mut sources = vec![None; self.dimensions];
        for (index, result) in self.results.iter().enumerate().rev() {
            if let Some(source) = result.as_dimension().and_then(|position| sources.get_mut(position)) {
                *source = Some(AffineExpr::dimension(index));
            }
        }
        Some(Self::new(self.results.len(), 0, sources.into_iter().collect::<Option<Vec<_>>>()?))
    }

    /// The results for the dimensions and then the symbols in `inputs`. See [`AffineExpr::evaluate`].
    pub fn evaluate(&self, inputs: &[i64]) -> Option<Vec<i64>> {
        let (dimensions, symbols) = inputs.split_at_checked(self.dimensions)?;
        self.results.iter().map(|result| result.evaluate(dimensions, symbols)).collect()
    }

    /// This map applied to the results of `inner`. Its own symbols come before those of `inner`.
    pub fn compose(&self, inner: &Self) -> Result<Self, AffineTooDeep> {
        let symbols = self.symbols + inner.symbols;
        let shifted: Vec<_> = (self.symbols..symbols).map(AffineExpr::symbol).collect();
        let inputs = inner.results.iter().map(|result| result.replace(&[], &shifted)).collect::<Result<Vec<_>, _>>()?;
        let results = self.results.iter().map(|result| result.replace(&inputs, &[])).collect::<Result<_, _>>()?;
        Ok(Self { dimensions: inner.dimensions, symbols, results })
    }
}

/// `(d0)[s0] : (d0 - s0 >= 0, d0 mod 2 == 0)`
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub struct IntegerSet {
    /// The number of dimensions.
    pub dimensions: usize,
    /// The number of symbols.
    pub symbols: usize,
    /// What holds for each point of the set.
    pub constraints: Box<[AffineConstraint]>,
}

impl IntegerSet {
    /// The number of dimensions and symbols together.
    pub fn inputs(&self) -> usize {
        self.dimensions + self.symbols
    }
}

/// `expression == 0` or `expression >= 0`.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct AffineConstraint {
    /// What is compared with zero.
    pub expression: AffineExpr,
    /// Whether it must be zero, and not only at least zero.
    pub is_equality: bool,
}

impl Attribute {
    /// `affine_map<…>`
    pub fn affine_map(map: AffineMap) -> Self {
        Self::new(AttributeData::AffineMap(map))
    }

    /// `affine_set<…>`
    pub fn integer_set(set: IntegerSet) -> Self {
        Self::new(AttributeData::IntegerSet(set))
    }

    /// `strided<[4, 1], offset: 2>`
    pub fn strided(strides: &[i64], offset: i64) -> Self {
        Self::new(AttributeData::Strided(strides.into(), offset))
    }

    /// The map of `affine_map<…>`.
    pub fn as_affine_map(self) -> Option<&'static AffineMap> {
        if let AttributeData::AffineMap(map) = self.data() { Some(map) } else { None }
    }

    /// The set of `affine_set<…>`.
    pub fn as_integer_set(self) -> Option<&'static IntegerSet> {
        if let AttributeData::IntegerSet(set) = self.data() { Some(set) } else { None }
    }
}

impl Type {
    /// The layout of a memref, unless it is row-major.
    pub fn layout(self) -> Option<Attribute> {
        if let TypeData::MemRef { layout, .. } = self.data() { *layout } else { None }
    }

    /// The memory space of a memref, unless it is the default one.
    pub fn memory_space(self) -> Option<Attribute> {
        if let TypeData::MemRef { space, .. } = self.data() { *space } else { None }
    }

    /// The strides and the offset of a ranked memref, in elements, if its layout has them. Each may be [`DYNAMIC`].
    pub fn strides_and_offset(self) -> Option<(Vec<i64>, i64)> {
        let shape = self.shape().filter(|_| self.is_memref())?;
        let (mut strides, mut offset) = (vec![0; shape.len()], 0);
        match self.layout().map(Attribute::data) {
            None => {
                let mut stride = 1;
                for (slot, &size) in strides.iter_mut().zip(shape).rev() {
                    *slot = stride;
                    stride = if size > 0 { combine(AffineOperator::Mul, stride, size) } else { DYNAMIC };
                }
            }
            Some(AttributeData::Strided(strides, offset)) => return Some((strides.to_vec(), *offset)),
            Some(AttributeData::AffineMap(map)) if map.results.len() == 1 => {
                add_terms(map.results[0], 1, &mut strides, &mut offset)?
            }
            Some(_) => return None,
        }
        Some((strides, offset))
    }
}

fn combine(operator: AffineOperator, left: i64, right: i64) -> i64 {
    operator.apply(left, right).filter(|_| left != DYNAMIC && right != DYNAMIC).unwrap_or(DYNAMIC)
}

/// Adds `factor` times a linear expression to the strides and the offset.
fn add_terms(expression: AffineExpr, factor: i64, strides: &mut [i64], offset: &mut i64) -> Option<()> {
    let scaled = |by: AffineExpr| combine(AffineOperator::Mul, factor, by.as_constant().unwrap_or(DYNAMIC));
    match expression.data() {
        _ if expression.is_symbolic() => *offset = combine(AffineOperator::Add, *offset, scaled(expression)),
        AffineData::Dimension(position) => {
            let stride = strides.get_mut(position)?;
            *stride = combine(AffineOperator::Add, *stride, factor);
        }
        AffineData::Binary(AffineOperator::Add, left, right) => {
            add_terms(left, factor, strides, offset)?;
            add_terms(right, factor, strides, offset)?;
        }
        AffineData::Binary(AffineOperator::Mul, left, right) if right.is_symbolic() => {
            add_terms(left, scaled(right), strides, offset)?
        }
        _ => return None,
    }
    Some(())
}
