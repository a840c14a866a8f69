//! Evaluated values and records.

use std::hash::{Hash, Hasher};
use std::rc::Rc;

use crate::Span;
use crate::ast::Name;
use crate::symbols::Symbol;

/// One record of a [`Records`](crate::Records). Records are numbered in the order in which they are completed.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Debug)]
pub struct RecordId(pub(crate) u32);

/// A value, and where it was written. Equality leaves the place aside.
#[derive(Clone, Debug)]
pub(crate) struct Value {
    pub data: Data,
    pub span: Span,
}

#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub(crate) enum Data {
    Unset,
    Int(i64),
    String(Rc<str>),
    List(Rc<[Value]>),
    /// The operator, then the arguments.
    Dag(Rc<[DagEntry]>),
    Record(RecordId),
}

#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub(crate) struct DagEntry {
    pub value: Value,
    pub name: Option<Name>,
}

#[derive(Debug)]
pub(crate) struct Record {
    pub name: Rc<str>,
    pub is_anonymous: bool,
    pub span: Span,
    /// Every class that it derives from, each after its own bases.
    pub classes: Vec<Symbol>,
    pub fields: Vec<(Symbol, Value)>,
}

impl Record {
    pub fn field(&self, name: Symbol) -> Option<&Value> {
        self.fields.iter().find(|field| field.0 == name).map(|field| &field.1)
    }
}

macro_rules! identity_by_field {
    ($($kind:ident.$field:ident),*) => {$(
        impl PartialEq for $kind {
            fn eq(&self, other: &Self) -> bool {
                self.$field == other.$field
            }
        }

        impl Eq for $kind {}

        impl Hash for $kind {
            fn hash<H: Hasher>(&self, state: &mut H) {
                self.$field.hash(state);
            }
        }
    )*};
}

identity_by_field!(Value.data, Name.symbol);
