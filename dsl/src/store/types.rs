//! The types of values.

use super::strings::{Strings, Symbol};

/// A leaf inside some number of `list<…>`.
#[derive(Clone, Copy, PartialEq, Debug)]
pub(crate) struct Type {
    pub leaf: Leaf,
    pub lists: u32,
}

/// A type that is no list.
#[derive(Clone, Copy, PartialEq, Debug)]
pub(crate) enum Leaf {
    /// Not known before evaluation, so it may stand for a list too.
    Any,
    Bit,
    Bits(u32),
    Int,
    String,
    Dag,
    Class(Symbol),
    /// A record whose classes are not known before evaluation.
    Record,
}

impl Type {
    pub const ANY: Self = Self::of(Leaf::Any);
    pub const BIT: Self = Self::of(Leaf::Bit);
    pub const INT: Self = Self::of(Leaf::Int);
    pub const STRING: Self = Self::of(Leaf::String);
    pub const DAG: Self = Self::of(Leaf::Dag);
    pub const RECORD: Self = Self::of(Leaf::Record);
    pub const LIST: Self = Self::ANY.list();

    pub const fn of(leaf: Leaf) -> Self {
        Self { leaf, lists: 0 }
    }

    pub fn bits(width: u32) -> Self {
        Self::of(Leaf::Bits(width))
    }

    pub fn class(name: Symbol) -> Self {
        Self::of(Leaf::Class(name))
    }

    pub const fn list(self) -> Self {
        Self { lists: self.lists + 1, ..self }
    }

    pub fn is_list(self) -> bool {
        self.lists > 0
    }

    pub fn may_be_list(self) -> bool {
        self.is_list() || self == Self::ANY
    }

    /// The type of the items of a list.
    pub fn item(self) -> Self {
        if self.is_list() { Self { lists: self.lists - 1, ..self } } else { Self::ANY }
    }

    /// Nothing for a list.
    pub fn as_leaf(self) -> Option<Leaf> {
        if self.is_list() { None } else { Some(self.leaf) }
    }

    pub fn is_class(self) -> bool {
        matches!(self.as_leaf(), Some(Leaf::Class(_)))
    }

    pub fn is_number(self) -> bool {
        matches!(self.as_leaf(), Some(Leaf::Bit | Leaf::Bits(_) | Leaf::Int))
    }

    pub fn text(self, strings: &Strings) -> String {
        let mut lists = self.lists as usize;
        let leaf = match self.leaf {
            Leaf::Any if lists > 0 => {
                lists -= 1;
                "list"
            }
            Leaf::Any => "?",
            Leaf::Bit => "bit",
            Leaf::Bits(width) => &format!("bits<{width}>"),
            Leaf::Int => "int",
            Leaf::String => "string",
            Leaf::Dag => "dag",
            Leaf::Class(class) => &strings[class],
            Leaf::Record => "record",
        };
        format!("{}{leaf}{}", "list<".repeat(lists), ">".repeat(lists))
    }
}
