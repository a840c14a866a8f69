//! Interned identifiers.

use std::sync::Arc;

use rustc_hash::FxHashMap;

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Debug)]
pub(crate) struct Symbol(u32);

/// The reserved words. They are the first symbols, so one look-up tells them from identifiers.
const KEYWORDS: &str = "assert bit bits class code dag def defm defset deftype defvar dump else false field foreach if \
                        in include int let list multiclass string then true";

impl Symbol {
    pub const NAME: Self = Self(0);
}

#[derive(Debug)]
pub(crate) struct Symbols {
    texts: Vec<Arc<str>>,
    by_text: FxHashMap<Arc<str>, Symbol>,
    keywords: Vec<&'static str>,
}

impl Symbols {
    pub fn new() -> Self {
        let keywords = KEYWORDS.split(' ').collect();
        let mut symbols = Self { texts: Vec::new(), by_text: FxHashMap::default(), keywords };
        ["NAME"].into_iter().chain(KEYWORDS.split(' ')).for_each(|word| _ = symbols.intern(word));
        symbols
    }

    pub fn keyword(&self, symbol: Symbol) -> Option<&'static str> {
        self.keywords.get((symbol.0 as usize).checked_sub(1)?).copied()
    }

    pub fn intern(&mut self, text: &str) -> Symbol {
        self.find(text).unwrap_or_else(|| {
            let (symbol, text) = (Symbol(self.texts.len() as u32), Arc::<str>::from(text));
            self.texts.push(text.clone());
            self.by_text.insert(text, symbol);
            symbol
        })
    }

    pub fn find(&self, text: &str) -> Option<Symbol> {
        self.by_text.get(text).copied()
    }

    pub fn text(&self, symbol: Symbol) -> &Arc<str> {
        &self.texts[symbol.0 as usize]
    }
}
