//! All strings and names. Each is a range of a source file or of one shared buffer.

use std::fmt::{Display, Write};
use std::hash::Hasher;
use std::num::{NonZeroU16, NonZeroU32};
use std::ops::{Index, Range};
use std::sync::Arc;

use hashbrown::HashTable;
use rustc_hash::FxHasher;

use super::pool::{Run, roomy};
use crate::sources::Span;

/// About what the prelude and a small dialect have.
const EXPECTED_SYMBOLS: usize = 1_500;

/// A string. Two that are equal may have different places. It is packed to keep values small.
#[derive(Clone, Copy, Default, Debug)]
#[repr(Rust, packed(2))]
pub(crate) struct Text {
    store: Store,
    run: Run,
}

impl Text {
    pub fn len(self) -> usize {
        self.range().len()
    }

    fn range(self) -> Range<usize> {
        self.run.range()
    }
}

/// The buffer, which is the default, or one of the files, counted from one.
#[derive(Clone, Copy, Default, Debug)]
pub(crate) struct Store(Option<NonZeroU16>);

/// An interned name.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub(crate) struct Symbol(NonZeroU32);

impl Symbol {
    pub const NAME: Self = Self::numbered(0);

    pub const fn numbered(number: usize) -> Self {
        Self(NonZeroU32::MIN.saturating_add(number as u32))
    }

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
    files: Vec<Arc<String>>,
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
        let mut strings =
            Self { buffer, files: Vec::new(), texts: roomy(), symbols: HashTable::with_capacity(EXPECTED_SYMBOLS) };
        strings.intern("NAME");
        strings
    }
}

impl Strings {
    /// Lets strings refer to the text of a file. Past the number of files that can be told apart, they are copied.
    pub fn share(&mut self, file: Arc<String>) -> Store {
        let number = u16::try_from(self.files.len() + 1).ok().and_then(NonZeroU16::new);
        self.files.extend(number.map(|_| file));
        Store(number)
    }

    /// The string for a text that stands at `start` in the file of `store`.
    pub fn refer(&mut self, store: Store, start: usize, text: &str) -> Text {
        if store.0.is_some() { Text { store, run: Run::new(start..start + text.len()) } } else { self.add(text) }
    }

    pub fn add(&mut self, text: &str) -> Text {
        self.buffer.push_str(text);
        self.since(self.buffer.len() - text.len())
    }

    pub fn format(&mut self, value: impl Display) -> Text {
        let start = self.buffer.len();
        write!(self.buffer, "{value}").expect("a string takes any text");
        self.since(start)
    }

    /// One string and then another. A string that is built piece by piece is seldom copied.
    pub fn join(&mut self, first: Text, second: Text) -> Text {
        if first.len() == 0 || second.len() == 0 {
            return if second.len() == 0 { first } else { second };
        }
        if !self.is_last(first, second) {
            if !self.is_last(first, Text::default()) {
                self.append(first);
            }
            self.append(second);
        }
        self.since(self.buffer.len() - first.len() - second.len())
    }

    /// Whether the buffer ends in two strings, of which the second may be empty.
    fn is_last(&self, first: Text, second: Text) -> bool {
        let ends_at = |text: Text, end| text.store.0.is_none() && text.range().end == end;
        let end = self.buffer.len();
        (second.len() == 0 || ends_at(second, end)) && ends_at(first, end - second.len())
    }

    fn append(&mut self, text: Text) {
        match text.store.0 {
            Some(number) => self.buffer.push_str(&self.files[usize::from(number.get()) - 1][text.range()]),
            None => self.buffer.extend_from_within(text.range()),
        }
    }

    /// The end of the buffer.
    fn since(&self, start: usize) -> Text {
        Text { store: Store::default(), run: Run::new(start..self.buffer.len()) }
    }

    fn stored(&self, store: Store) -> &str {
        store.0.map_or(&self.buffer, |number| &self.files[usize::from(number.get()) - 1])
    }

    pub fn bytes(&self) -> usize {
        self.buffer.len()
    }

    /// Quicker than indexing, which checks that the ends are those of characters.
    pub fn bytes_of(&self, text: Text) -> &[u8] {
        &self.stored(text.store).as_bytes()[text.range()]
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
        let is_it =
            |&(symbol, known): &(Symbol, u32)| known == hash && self.bytes_of(self.text(symbol)) == name.as_bytes();
        self.symbols.find(widened(hash), is_it).map(|&(symbol, _)| symbol)
    }

    fn new_symbol(&mut self, text: Text, hash: u32) -> Symbol {
        let symbol = Symbol::numbered(self.texts.len());
        self.texts.push(text);
        self.symbols.insert_unique(widened(hash), (symbol, hash), |&(_, hash)| widened(hash));
        symbol
    }
}

impl Index<Text> for Strings {
    type Output = str;

    fn index(&self, text: Text) -> &str {
        &self.stored(text.store)[text.range()]
    }
}

impl Index<Symbol> for Strings {
    type Output = str;

    fn index(&self, symbol: Symbol) -> &str {
        &self[self.text(symbol)]
    }
}
