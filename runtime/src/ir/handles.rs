//! Handles: small `Copy` names for the parts of an [`Ir`](super::Ir).
//!
//! A handle is the number of a unit of storage and a slot in it. Slots are never reused, so a handle to something
//! erased stays recognizable, and the unit tells a value of one function from that of another.

use std::fmt;

use rustc_hash::FxHashMap;

/// The slot that marks the end of a list or an absent link.
pub(crate) const NONE: u32 = u32::MAX;

/// A unit of storage. Each function body has its own; everything around the functions is in [`UnitId::OUTER`].
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Debug)]
pub(crate) struct UnitId(pub u32);

impl UnitId {
    pub(crate) const OUTER: Self = Self(0);
}

/// A handle that can be the key of a [`SideTable`].
pub trait Handle: Copy {
    /// The numbers of the unit and of the slot.
    #[doc(hidden)]
    fn key(self) -> (u32, usize);
}

macro_rules! handles {
    ($($(#[$doc:meta])* $name:ident)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub struct $name {
            pub(crate) unit: UnitId,
            pub(crate) slot: u32,
        }

        impl Handle for $name {
            #[inline]
            fn key(self) -> (u32, usize) {
                (self.unit.0, self.slot as usize)
            }
        }

        impl fmt::Debug for $name {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(formatter, "{}({}.{})", stringify!($name), self.unit.0, self.slot)
            }
        }
    )*};
}

handles! {
    /// An operation.
    Op
    /// A result of an op or an argument of a block.
    Value
    /// A list of ops, with arguments.
    Block
    /// A list of blocks inside an op.
    Region
}

macro_rules! linked {
    ($($name:ident)*) => {$(
        impl $name {
            /// The handle that a link stands for, unless it is absent.
            #[inline]
            pub(crate) fn at(unit: UnitId, slot: u32) -> Option<Self> {
                (slot != NONE).then_some(Self { unit, slot })
            }
        }
    )*};
}

linked!(Op Block Region);

impl Op {
    /// A handle to no op, for tables that are filled in later. Using it panics.
    #[doc(hidden)]
    pub const DANGLING: Self = Self { unit: UnitId(NONE), slot: NONE };
}

/// One operand of one op.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Use {
    /// The op that uses the value.
    pub op: Op,
    /// The position among its operands.
    pub index: usize,
}

/// One successor of one terminator.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Edge {
    /// The terminator.
    pub op: Op,
    /// The position among its successors.
    pub index: usize,
}

/// What defines a value.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Definition {
    /// The result of an op at a position.
    Result(Op, usize),
    /// The argument of a block at a position.
    Argument(Block, usize),
}

/// Where an op goes.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum InsertionPoint {
    /// Just before an op.
    Before(Op),
    /// After the last op of a block.
    End(Block),
}

/// A value for each handle, in flat vectors. It is fastest while the handles come from one function.
#[derive(Clone, Debug)]
pub struct SideTable<K, V> {
    unit: u32,
    current: Vec<V>,
    others: FxHashMap<u32, Vec<V>>,
    key: std::marker::PhantomData<K>,
}

impl<K, V> Default for SideTable<K, V> {
    fn default() -> Self {
        Self { unit: NONE, current: Vec::new(), others: FxHashMap::default(), key: std::marker::PhantomData }
    }
}

impl<K: Handle, V: Copy + Default> SideTable<K, V> {
    /// The value for `handle`, which is the default until it is set.
    #[inline]
    pub fn get(&self, handle: K) -> V {
        let (unit, slot) = handle.key();
        let values = if unit == self.unit { Some(&self.current) } else { self.others.get(&unit) };
        values.and_then(|values| values.get(slot)).copied().unwrap_or_default()
    }

    /// The place of the value for `handle`.
    #[inline]
    pub fn entry(&mut self, handle: K) -> &mut V {
        let (unit, slot) = handle.key();
        if unit != self.unit || slot >= self.current.len() {
            self.make_room(unit, slot);
        }
        &mut self.current[slot]
    }

    #[cold]
    fn make_room(&mut self, unit: u32, slot: usize) {
        if unit != self.unit {
            let previous = std::mem::replace(&mut self.current, self.others.remove(&unit).unwrap_or_default());
            if !previous.is_empty() {
                self.others.insert(self.unit, previous);
            }
            self.unit = unit;
        }
        if slot >= self.current.len() {
            self.current.resize(slot + slot / 8 + 8, V::default());
        }
    }
}
