//! Evaluated values. They are small and `Copy`: what does not fit in one lies in the heap.

use super::strings::{Name, Text};
use crate::diagnostic::Diagnostic;
use crate::sources::Span;

/// A value, and where it was written.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Value {
    pub data: Data,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Data {
    Unset,
    /// Also a bit.
    Int(Integer),
    String(Text, Quotes),
    /// The least significant bit first.
    Bits(ListId),
    List(ListId),
    /// The operator, then the arguments.
    Dag(DagId),
    Record(Slot),
    Open(OpenId),
}

/// An `i64` with the alignment of a `u32`, which makes a value 24 bytes instead of 32.
#[derive(Clone, Copy, Debug)]
#[repr(Rust, packed(4))]
pub(crate) struct Integer(pub i64);

/// How a string is written. Only printing tells the two apart.
#[derive(Clone, Copy, PartialEq, Debug)]
pub(crate) enum Quotes {
    Plain,
    /// `[{ … }]`
    Code,
}

#[derive(Clone, Copy, PartialEq, Debug)]
pub(crate) struct ListId(pub u32);

#[derive(Clone, Copy, PartialEq, Debug)]
pub(crate) struct DagId(pub u32);

#[derive(Clone, Copy, Debug)]
pub(crate) struct OpenId(pub u32);

/// Where a record is stored. It has that from the start, since its own fields may refer to it.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub(crate) struct Slot(pub u32);

#[derive(Clone, Copy, Debug)]
pub(crate) struct DagEntry {
    pub value: Value,
    pub name: Option<Name>,
}

/// What is left of an expression that cannot be worked out, mostly because it needs a `?`. That is only an error in
/// a field of a def.
#[derive(Debug)]
pub(crate) enum Open {
    /// A field that is not set.
    Field(Name),
    /// One bit of such a field. Instruction encodings are made of these, so a def may hold them.
    Bit(Name, u32),
    /// `NAME` in an instance of this class that is used as a value.
    NameOf(Name),
    /// Any other expression, with the cause.
    Expression(Span, Box<Diagnostic>),
}

impl Open {
    /// Where the cause lies.
    pub fn cause_span(&self) -> Span {
        match self {
            Self::Field(name) | Self::Bit(name, _) | Self::NameOf(name) => name.span,
            Self::Expression(_, cause) => cause.span,
        }
    }
}

impl Data {
    pub fn int(number: i64) -> Self {
        Self::Int(Integer(number))
    }

    pub fn bit(is_set: bool) -> Self {
        Self::int(is_set.into())
    }

    pub fn string(text: Text) -> Self {
        Self::String(text, Quotes::Plain)
    }

    pub fn at(self, span: Span) -> Value {
        Value { data: self, span }
    }
}

impl Value {
    pub fn is_unset(self) -> bool {
        matches!(self.data, Data::Unset)
    }
}
