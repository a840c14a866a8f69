//! The table in which the reader and the printer keep their templates, by keys of a few words.

use std::ops::Range;

use hashbrown::HashTable;

use crate::ir::widen_hash;

/// How many words a key may have.
pub(super) const LONGEST_KEY: usize = 96;

/// How many templates are kept before any has paid, and how many at most.
const TRIAL_TEMPLATES: usize = 1 << 11;
const MOST_TEMPLATES: usize = 1 << 15;

/// Room for a key, and the last one that was finished in it.
pub(super) struct Key {
    words: [u64; LONGEST_KEY],
    length: usize,
    hash: u32,
}

impl Default for Key {
    fn default() -> Self {
        Self { words: [0; LONGEST_KEY], length: 0, hash: 0 }
    }
}

impl Key {
    #[inline(always)]
    pub(super) fn start(&mut self) -> KeyWriter<'_> {
        KeyWriter { key: self, length: 0, hash: 0 }
    }
}

/// Keeps the length and the hash of a growing key apart from it, and so in registers.
pub(super) struct KeyWriter<'a> {
    key: &'a mut Key,
    length: usize,
    hash: u64,
}

impl KeyWriter<'_> {
    /// Adds a word, unless the key is full.
    #[inline(always)]
    pub(super) fn push(&mut self, word: u64) -> Option<()> {
        *self.key.words.get_mut(self.length)? = word;
        self.length += 1;
        self.hash = (self.hash ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(26);
        Some(())
    }

    #[inline(always)]
    pub(super) fn finish(self) {
        (self.key.length, self.key.hash) = (self.length, (self.hash ^ self.hash >> 32) as u32);
    }
}

/// One of the lists that lie one after the other in a pool.
#[inline(always)]
pub(super) fn pooled<'a, T>(pool: &'a [T], range: &Range<u32>) -> &'a [T] {
    &pool[range.start as usize..range.end as usize]
}

/// Adds a list to a pool.
pub(super) fn add<T>(pool: &mut Vec<T>, items: impl IntoIterator<Item = T>) -> Range<u32> {
    let start = pool.len() as u32;
    pool.extend(items);
    start..pool.len() as u32
}

struct Entry<T> {
    /// Where its key is among the words.
    key: Range<u32>,
    template: T,
}

pub(super) struct Shapes<T> {
    /// The hash and the position of each entry. Kept this small, it stays in the cache.
    table: HashTable<(u32, u32)>,
    entries: Vec<Entry<T>>,
    words: Vec<u64>,
    hits: usize,
}

impl<T> Default for Shapes<T> {
    fn default() -> Self {
        Self { table: HashTable::new(), entries: Vec::new(), words: Vec::new(), hits: 0 }
    }
}

impl<T> Shapes<T> {
    #[inline(always)]
    pub(super) fn find(&mut self, key: &Key) -> Option<&T> {
        let &(_, position) = self.table.find(widen_hash(key.hash), |&(hash, _)| hash == key.hash)?;
        let entry = &self.entries[position as usize];
        self.hits += 1;
        let known = pooled(&self.words, &entry.key);
        // For a few words, this beats a call to compare them.
        let is_same = known.len() == key.length && known.iter().zip(&key.words).all(|(known, word)| known == word);
        is_same.then_some(&entry.template)
    }

    /// Whether another template is likely to pay.
    pub(super) fn has_room(&self) -> bool {
        self.table.len() < MOST_TEMPLATES.min(TRIAL_TEMPLATES + self.hits)
    }

    /// Keeps a template, unless another has the hash of its key.
    pub(super) fn insert(&mut self, key: &Key, template: T) {
        let place =
            self.table.entry(widen_hash(key.hash), |&(hash, _)| hash == key.hash, |&(hash, _)| widen_hash(hash));
        place.or_insert_with(|| {
            self.entries.push(Entry { key: add(&mut self.words, key.words[..key.length].iter().copied()), template });
            (key.hash, self.entries.len() as u32 - 1)
        });
    }
}
