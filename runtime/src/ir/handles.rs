//! Handles: small `Copy` names for the parts of an [`Ir`](super::Ir).
//!
//! A handle is the number of a unit of storage and a slot in it. Slots are never reused, so a handle to something
//! erased stays recognizable, and the unit tells a value of one function from that of another.

use std::fmt;

/// The slot that marks the end of a list or an absent link.
pub(crate) const NONE: u32 = u32::MAX;

/// A unit of storage. Each function body has its own; everything around the functions is in [`UnitId::OUTER`].
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Debug)]
pub(crate) struct UnitId(pub u32);

impl UnitId {
    pub(crate) const OUTER: Self = Self(0);
}

/// A handle that can be the key of a [`SideTable`](super::SideTable).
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

    /// Whether the op lies outside all functions.
    #[inline]
    pub(crate) fn is_outer(self) -> bool {
        self.unit == UnitId::OUTER
    }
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
