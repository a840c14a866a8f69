//! The types of values.

use std::sync::Arc;

use crate::symbols::{Symbol, Symbols};

#[derive(Clone, PartialEq, Debug)]
pub(crate) enum Type {
    /// Not known before evaluation.
    Any,
    Bit,
    Bits(u32),
    Int,
    String,
    Dag,
    List(Arc<Type>),
    Class(Symbol),
    /// A record whose classes are not known before evaluation.
    Record,
}

impl Type {
    pub fn list(self) -> Self {
        Self::List(Arc::new(self))
    }

    /// The type of the items of a list.
    pub fn item(&self) -> Self {
        if let Self::List(item) = self { Self::clone(item) } else { Self::Any }
    }

    pub fn is_number(&self) -> bool {
        matches!(self, Self::Bit | Self::Bits(_) | Self::Int)
    }

    pub fn text(&self, symbols: &Symbols) -> String {
        match self {
            Self::Any => "?".into(),
            Self::Bit => "bit".into(),
            Self::Bits(width) => format!("bits<{width}>"),
            Self::Int => "int".into(),
            Self::String => "string".into(),
            Self::Dag => "dag".into(),
            Self::List(item) if **item == Self::Any => "list".into(),
            Self::List(item) => format!("list<{}>", item.text(symbols)),
            Self::Class(class) => symbols.text(*class).to_string(),
            Self::Record => "record".into(),
        }
    }
}
