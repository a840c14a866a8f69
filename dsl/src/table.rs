//! A map from symbols that keeps its order. Most are small enough to search.

use rustc_hash::FxHashMap;

use crate::symbols::Symbol;

const LARGEST_SEARCHED: usize = 96;

#[derive(Clone, Debug)]
pub(crate) struct Table<T> {
    names: Vec<Symbol>,
    pub values: Vec<T>,
    /// Empty while the table is small.
    positions: FxHashMap<Symbol, usize>,
}

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self::with_capacity(0)
    }
}

impl<T> Table<T> {
    pub fn with_capacity(count: usize) -> Self {
        Self { names: Vec::with_capacity(count), values: Vec::with_capacity(count), positions: FxHashMap::default() }
    }

    pub fn names(&self) -> &[Symbol] {
        &self.names
    }

    pub fn position(&self, name: Symbol) -> Option<usize> {
        if self.positions.is_empty() {
            self.names.iter().position(|&known| known == name)
        } else {
            self.positions.get(&name).copied()
        }
    }

    pub fn get(&self, name: Symbol) -> Option<&T> {
        Some(&self.values[self.position(name)?])
    }

    /// Adds a name that the table lacks.
    pub fn push(&mut self, name: Symbol, value: T) {
        self.names.push(name);
        self.values.push(value);
        if self.names.len() > LARGEST_SEARCHED {
            let indexed = self.positions.len();
            self.positions.extend(self.names[indexed..].iter().copied().zip(indexed..));
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = (Symbol, &T)> {
        self.names.iter().copied().zip(&self.values)
    }
}
