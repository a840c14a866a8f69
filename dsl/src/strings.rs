//! All strings and names, in one buffer.

use std::fmt::{Display, Write};
use std::hash::Hasher;
use std::num::NonZeroU32;
use std::ops::Index;

use hashbrown::HashTable;
use rustc_hash::FxHasher;

use crate::pool::{Run, roomy};
use crate::sources::Span;

/// About what the prelude and a small dialect have.
const EXPECTED_SYMBOLS: usize = 1_500;

/// A string. Two that are equal may have different places in the buffer.
#[derive(Clone, Copy, Default, Debug)]
pub(crate) struct Text(Run);

impl Text {
    pub fn len(self) -> usize {
        self.0.len()
    }
}

/// An interned name.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub(crate) struct Symbol(NonZeroU32);

impl Symbol {
    pub const NAME: Self = Self(NonZeroU32::MIN);

    /// Symbols are numbered from zero, in the order in which they were first interned.
    pub fn number(self) -> usize {
        self.0.get() as usize - 1
    }
}

/// A name, and where it was written.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Name {
    pub symbol: Symbol,
    pub span: Span,
}

#[derive(Debug)]
pub(crate) struct Strings {
    buffer: String,
    /// The text of each symbol.
    texts: Vec<Text>,
    /// Each symbol with its hash, so that the table grows without reading the texts.
    symbols: HashTable<(Symbol, u32)>,
}

fn hash_of(text: &str) -> u32 {
    let mut hasher = FxHasher::default();
    hasher.write(text.as_bytes());
    hasher.finish() as u32
}

/// The table reads both the highest and the lowest bits of a hash.
fn widened(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

impl Default for Strings {
    fn default() -> Self {
        let buffer = String::from_utf8(roomy()).unwrap_or_default();
        let mut strings = Self { buffer, texts: roomy(), symbols: HashTable::with_capacity(EXPECTED_SYMBOLS) };
        strings.intern("NAME");
        strings
    }
}

impl Strings {
    pub fn add(&mut self, text: &str) -> Text {
        self.buffer.push_str(text);
        Text(Run::new(self.buffer.len() - text.len()..self.buffer.len()))
    }

    pub fn format(&mut self, value: impl Display) -> Text {
        let start = self.buffer.len();
        write!(self.buffer, "{value}").expect("a string takes any text");
        Text(Run::new(start..self.buffer.len()))
    }

    pub fn join(&mut self, first: Text, second: Text) -> Text {
        Text(first.0.joined(second.0, self.buffer.len(), |range| self.buffer.extend_from_within(range)))
    }

    pub fn bytes(&self) -> usize {
        self.buffer.len()
    }

    pub fn text(&self, symbol: Symbol) -> Text {
        self.texts[symbol.number()]
    }

    pub fn find(&self, name: &str) -> Option<Symbol> {
        self.find_hashed(name, hash_of(name))
    }

    pub fn intern(&mut self, name: &str) -> Symbol {
        let hash = hash_of(name);
        self.find_hashed(name, hash).unwrap_or_else(|| {
            let text = self.add(name);
            self.new_symbol(text, hash)
        })
    }

    pub fn intern_text(&mut self, text: Text) -> Symbol {
        let hash = hash_of(&self[text]);
        self.find_hashed(&self[text], hash).unwrap_or_else(|| self.new_symbol(text, hash))
    }

    #[inline]
    fn find_hashed(&self, name: &str, hash: u32) -> Option<Symbol> {
        let is_it = |&(symbol, known): &_| known == hash && &self.buffer.as_bytes()[self.text(symbol).0.range()] == name.as_bytes();
        self.symbols.find(widened(hash), is_it).map(|&(symbol, _)| symbol)
    }

    fn new_symbol(&mut self, text: Text, hash: u32) -> Symbol {
        let symbol = Symbol(NonZeroU32::MIN.saturating_add(self.texts.len() as u32));
        self.texts.push(text);
        self.symbols.insert_unique(widened(hash), (symbol, hash), |&(_, hash)| widened(hash));
        symbol
    }
}

impl Index<Text> for Strings {
    type Output = str;

    fn index(&self, text: Text) -> &str {
        &self.buffer[text.0.range()]
    }
}

impl Index<Symbol> for Strings {
    type Output = str;

    fn index(&self, symbol: Symbol) -> &str {
        &self[self.text(symbol)]
    }
}
