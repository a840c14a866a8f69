//! The aliases of attributes that a file has defined.

use rustc_hash::FxHashMap;

use super::tokens::small_number;
use crate::ir::Attribute;

#[derive(Clone)]
pub(super) struct AttributeAliases<'a> {
    named: FxHashMap<&'a str, Attribute>,
    /// Printers give each op a `#loc` with a number, which needs no hashing.
    locations: Vec<Option<Attribute>>,
    /// The largest such number for which a table is in proportion to the text.
    most: usize,
}

impl<'a> AttributeAliases<'a> {
    pub(super) fn new(text_length: usize) -> Self {
        Self { named: FxHashMap::default(), locations: Vec::new(), most: text_length / 8 }
    }

    fn location_number(&self, name: &str) -> Option<usize> {
        small_number(name.strip_prefix("loc")?.as_bytes()).filter(|&number| number <= self.most)
    }

    pub(super) fn get(&self, name: &str) -> Option<Attribute> {
        match self.location_number(name) {
            Some(number) => *self.locations.get(number)?,
            None => self.named.get(name).copied(),
        }
    }

    /// Defines an alias, and gives what it stood for before.
    pub(super) fn insert(&mut self, name: &'a str, attribute: Attribute) -> Option<Attribute> {
        let Some(number) = self.location_number(name) else { return self.named.insert(name, attribute) };
        if number >= self.locations.len() {
            self.locations.resize(number + 64, None);
        }
        self.locations[number].replace(attribute)
    }
}
