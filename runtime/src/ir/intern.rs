//! Process-wide interning. An interned value lives until the process ends, so it is a plain `&'static` that needs
//! no context to read, and is compared and hashed by address. Addresses must never decide the order of output.

use std::fmt;
use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::{Mutex, PoisonError};

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

const SHARDS: usize = 16;

/// A short hash as a [`HashTable`] wants it, which takes its buckets from the low bits and its tags from the high ones.
#[inline(always)]
pub(crate) fn widen_hash(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

/// A set of leaked entries, split by hash so that threads seldom wait for each other.
pub(crate) struct Interner<T: 'static> {
    shards: [Mutex<HashTable<(u32, &'static T)>>; SHARDS],
}

impl<T> Interner<T> {
    pub(crate) const fn new() -> Self {
        Self { shards: [const { Mutex::new(HashTable::new()) }; SHARDS] }
    }

    /// Finds the entry that `matches` the key, or makes it. `make` must not use this interner.
    pub(crate) fn intern<K: Hash>(
        &self,
        key: K,
        matches: impl Fn(&T, &K) -> bool,
        make: impl FnOnce(K) -> T,
    ) -> &'static T {
        // The short hash is kept with each entry, so growing a table does not visit the entries.
        let spread = |short: u32| u64::from(short).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(32);
        let hash = FxBuildHasher.hash_one(&key);
        let short = (hash ^ (hash >> 32)) as u32;
        let mut shard = self.shards[(hash >> 40) as usize % SHARDS].lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(&(_, entry)) = shard.find(spread(short), |&(seen, entry)| seen == short && matches(entry, &key)) {
            return entry;
        }
        let entry = &*Box::leak(Box::new(make(key)));
        shard.insert_unique(spread(short), (short, entry), |&(short, _)| spread(short));
        entry
    }
}

/// Makes a wrapper of a `&'static` entry compare and hash by address.
macro_rules! identity_by_address {
    ($wrapper:ty) => {
        impl PartialEq for $wrapper {
            #[inline]
            fn eq(&self, other: &Self) -> bool {
                std::ptr::eq(self.0, other.0)
            }
        }
        impl Eq for $wrapper {}
        impl std::hash::Hash for $wrapper {
            #[inline]
            fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
                std::ptr::hash(self.0, state);
            }
        }
    };
}
pub(crate) use identity_by_address;

/// An interned string: the name of a symbol, an attribute or a file. Names order by their text.
#[derive(Clone, Copy)]
pub struct Name(&'static NameEntry);

struct NameEntry(Box<str>);

identity_by_address!(Name);

impl Name {
    /// Interns `text`.
    pub fn new(text: &str) -> Self {
        static NAMES: Interner<NameEntry> = Interner::new();
        Self(NAMES.intern(text, |entry, text| *entry.0 == **text, |text| NameEntry(text.into())))
    }

    /// The text.
    #[inline]
    pub fn as_str(self) -> &'static str {
        &self.0.0
    }
}

impl From<&str> for Name {
    fn from(text: &str) -> Self {
        Self::new(text)
    }
}

impl Ord for Name {
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        self.as_str().cmp(other.as_str())
    }
}

impl PartialOrd for Name {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Name {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.as_str())
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_str().fmt(formatter)
    }
}

/// A static definition as a key of a map, by address.
pub(crate) struct ByAddress<T: 'static>(pub &'static T);

impl<T> PartialEq for ByAddress<T> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl<T> Eq for ByAddress<T> {}

impl<T> Clone for ByAddress<T> {
    fn clone(&self) -> Self {
        Self(self.0)
    }
}

impl<T> Hash for ByAddress<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        std::ptr::hash(self.0, state);
    }
}

/// Evaluates an expression the first time that this place is reached, and copies its value after that.
///
/// ```
/// use foldry::prelude::*;
/// let answer = foldry::cached!(Attribute, Attribute::integer(Type::integer(32), 42));
/// assert_eq!(answer.to_string(), "42 : i32");
/// ```
#[macro_export]
macro_rules! cached {
    ($type:ty, $value:expr) => {{
        static CACHE: ::std::sync::OnceLock<$type> = ::std::sync::OnceLock::new();
        *CACHE.get_or_init(|| $value)
    }};
}
