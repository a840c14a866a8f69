//! Maps from symbols.

use rustc_hash::FxHashMap;

use super::strings::Symbol;

/// Up to this many names, a search is quicker than a hash table is to fill.
pub(crate) const LARGEST_SEARCHED: usize = 128;

type Positions = FxHashMap<Symbol, usize>;

/// A map that keeps its order. Most are small enough to search.
#[derive(Clone, Debug)]
pub(crate) struct Table<T> {
    names: Vec<Symbol>,
    values: Vec<T>,
    /// Missing while the table is small.
    positions: Option<Box<Positions>>,
}

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self { names: Vec::new(), values: Vec::new(), positions: None }
    }
}

impl<T: Copy> Table<T> {
    pub fn len(&self) -> usize {
        self.names.len()
    }

    pub fn names(&self) -> &[Symbol] {
        &self.names
    }

    pub fn get(&self, name: Symbol) -> Option<T> {
        let position = match &self.positions {
            Some(positions) => positions.get(&name).copied(),
            None => self.names.iter().position(|&known| known == name),
        };
        Some(self.values[position?])
    }

    /// Adds a name that the table lacks.
    pub fn push(&mut self, name: Symbol, value: T) {
        self.names.push(name);
        self.values.push(value);
        if self.names.len() > LARGEST_SEARCHED {
            let positions = self.positions.get_or_insert_default();
            let indexed = positions.len();
            positions.extend(self.names[indexed..].iter().copied().zip(indexed..));
        }
    }

    /// Adds the entries of `more` that the table lacks.
    pub fn extend(&mut self, more: &Self) {
        if self.names.is_empty() {
            return self.clone_from(more);
        }
        for (&name, &value) in more.names.iter().zip(&more.values) {
            if self.get(name).is_none() {
                self.push(name, value);
            }
        }
    }
}

/// A map with a place for every symbol, for those that are large and asked all the time.
#[derive(Debug)]
pub(crate) struct SymbolMap<T>(Vec<Option<T>>);

impl<T> Default for SymbolMap<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Copy> SymbolMap<T> {
    pub fn get(&self, name: Symbol) -> Option<T> {
        if name.number() < self.0.len() { self.0[name.number()] } else { None }
    }

    pub fn contains(&self, name: Symbol) -> bool {
        self.get(name).is_some()
    }

    pub fn entry(&mut self, name: Symbol) -> &mut Option<T> {
        if name.number() >= self.0.len() {
            self.0.resize(name.number() + 1, None);
        }
        &mut self.0[name.number()]
    }

    pub fn names(&self) -> impl Iterator<Item = Symbol> {
        self.0.iter().zip(0..).filter(|(value, _)| value.is_some()).map(|(_, number)| Symbol::numbered(number))
    }
}
