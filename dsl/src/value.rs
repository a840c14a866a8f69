//! Evaluated values and records.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use crate::ast::{DeclarationId, Name};
use crate::symbols::Symbol;
use crate::table::Table;
use crate::{Diagnostic, Span, limits};

/// One record of a [`Records`](crate::Records). Records are numbered in the order in which they are completed.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Debug)]
pub struct RecordId(pub(crate) u32);

/// Where a record is stored. It has that from the start, since its own fields may refer to it.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub(crate) struct Slot(pub u32);

/// A value, and where it was written. Equality leaves the place aside.
#[derive(Clone, Debug)]
pub(crate) struct Value {
    pub data: Data,
    pub span: Span,
}

#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub(crate) enum Data {
    Unset,
    /// Also a bit.
    Int(i64),
    String(Arc<str>, Quotes),
    /// The least significant bit first.
    Bits(Arc<Items<Value>>),
    List(Arc<Items<Value>>),
    /// The operator, then the arguments.
    Dag(Arc<Items<DagEntry>>),
    Record(Slot),
    Open(Arc<Open>),
}

/// Whether a string is written as `[{ code }]`. Only printing tells the two apart.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Quotes {
    pub is_code: bool,
}

/// What is left of an expression that cannot be worked out, mostly because it needs a `?`. That is only an error in
/// a field of a def.
#[derive(Debug)]
pub(crate) struct Open {
    pub text: Arc<str>,
    pub kind: OpenKind,
    pub cause: Diagnostic,
}

#[derive(Clone, Copy, PartialEq, Debug)]
pub(crate) enum OpenKind {
    Variable,
    /// One bit of the field that the text names. Instruction encodings are made of these, so a def may hold them.
    BitOf(u32),
    Expression,
}

#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub(crate) struct DagEntry {
    pub value: Value,
    pub name: Option<Name>,
}

/// The values in a list or a dag. Values share their parts, so what they amount to is measured as they are made.
#[derive(Debug)]
pub(crate) struct Items<T> {
    items: Box<[T]>,
    pub measure: Measure,
}

#[derive(Clone, Copy, Default, Debug)]
pub(crate) struct Measure {
    /// How many values there are at all levels.
    pub size: usize,
    pub depth: u16,
    pub has_open: bool,
}

impl<T: AsRef<Value>> Items<T> {
    pub fn new(items: Vec<T>) -> Arc<Self> {
        let mut measure = Measure { size: 1, depth: 1, has_open: false };
        for inner in items.iter().map(|item| item.as_ref().data.measure()) {
            measure.size = measure.size.saturating_add(inner.size);
            measure.depth = measure.depth.max(inner.depth + 1);
            measure.has_open |= inner.has_open;
        }
        Arc::new(Self { items: items.into(), measure })
    }
}

impl<T> std::ops::Deref for Items<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.items
    }
}

impl AsRef<Value> for Value {
    fn as_ref(&self) -> &Value {
        self
    }
}

impl AsRef<Value> for DagEntry {
    fn as_ref(&self) -> &Value {
        &self.value
    }
}

impl Data {
    pub fn string(text: impl Into<Arc<str>>) -> Self {
        Self::String(text.into(), Quotes { is_code: false })
    }

    pub fn bit(is_set: bool) -> Self {
        Self::Int(is_set.into())
    }

    pub fn list(items: Vec<Value>) -> Self {
        Self::List(Items::new(items))
    }

    /// The lowest bits of a number, which has zeros above its 64.
    pub fn bits_of(number: i64, width: u32, span: Span) -> Self {
        Self::Bits(Items::new((0..width).map(|at| Self::bit(at < 64 && number >> at & 1 == 1).at(span)).collect()))
    }

    pub fn at(self, span: Span) -> Value {
        Value { data: self, span }
    }

    /// The integer, the bit, or the bits if all are known.
    pub fn integer(&self) -> Option<i64> {
        match self {
            Self::Int(number) => Some(*number),
            Self::Bits(bits) if bits.len() <= 64 => {
                bits.iter().rev().try_fold(0, |high, bit| Some(high << 1 | bit.data.integer()?))
            }
            _ => None,
        }
    }

    pub fn measure(&self) -> Measure {
        let single = Measure { size: 1, depth: 0, has_open: false };
        match self {
            Self::Bits(items) | Self::List(items) => items.measure,
            Self::Dag(entries) => entries.measure,
            Self::String(text, _) => Measure { size: 1 + text.len() / limits::BYTES_PER_VALUE, ..single },
            Self::Open(open) => Measure { has_open: !matches!(open.kind, OpenKind::BitOf(_)), ..single },
            Self::Unset | Self::Int(_) | Self::Record(_) => single,
        }
    }

    /// The first part that a def may not hold.
    pub fn first_open(&self) -> Option<&Open> {
        match self {
            _ if !self.measure().has_open => None,
            Self::Open(open) => Some(open),
            Self::Bits(items) | Self::List(items) => items.iter().find_map(|item| item.data.first_open()),
            Self::Dag(entries) => entries.iter().find_map(|entry| entry.value.data.first_open()),
            _ => None,
        }
    }
}

#[derive(Debug)]
pub(crate) struct Record {
    pub name: Arc<str>,
    pub is_anonymous: bool,
    pub is_complete: bool,
    /// Meaningless until it is complete.
    pub id: RecordId,
    pub span: Span,
    /// If a `defm` made it: the `def`, then each `defm` but the outermost.
    pub inner_spans: Vec<Span>,
    /// Every class that it derives from, each after its own bases, and once for each way there.
    pub classes: Vec<Symbol>,
    pub fields: Table<Field>,
}

#[derive(Debug)]
pub(crate) struct Field {
    /// Meaningless until the record is complete.
    pub value: Value,
    pub declaration: DeclarationId,
    /// Where the evaluator keeps it until then.
    pub cell: CellId,
}

/// One of the evaluator's cells.
#[derive(Clone, Copy, PartialEq, Default, Debug)]
pub(crate) struct CellId(pub u32);

macro_rules! identity {
    ($($kind:ty $([$item:ident])?: |$this:ident| $key:expr),*) => {$(
        impl$(<$item: Eq>)? PartialEq for $kind {
            fn eq(&self, other: &Self) -> bool {
                ({ let $this = self; $key }) == { let $this = other; $key }
            }
        }

        impl$(<$item: Eq>)? Eq for $kind {}

        impl$(<$item: Hash>)? Hash for $kind {
            fn hash<H: Hasher>(&self, state: &mut H) {
                let $this = self;
                $key.hash(state);
            }
        }
    )*};
}

identity!(
    Value: |value| &value.data,
    Name: |name| name.symbol,
    Quotes: |_quotes| true,
    Open: |open| &open.text,
    Items<T> [T]: |items| &items.items
);
