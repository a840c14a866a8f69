//! Enums and sets of bits.

use foldry_dsl::Def;
use proc_macro2::Ident;

use super::{Modelled, case_name, identifier};

pub(crate) struct Enum<'r> {
    pub def: Def<'r>,
    pub rust: Ident,
    /// For a set of bits, the text between two keywords.
    pub separator: Option<&'r str>,
    pub cases: Vec<EnumCase<'r>>,
}

pub(crate) struct EnumCase<'r> {
    pub def: Def<'r>,
    pub rust: Ident,
    pub keyword: &'r str,
    pub value: u64,
}

impl<'r> Enum<'r> {
    pub(super) fn new(def: Def<'r>) -> Modelled<Self> {
        let mask = u64::MAX >> (64 - def.field("bitwidth").as_int().unwrap_or(64).clamp(1, 64));
        let case = |case: Def<'r>| {
            let (symbol, value) = (case.field("symbol"), case.field("value").as_int().unwrap_or(0));
            Ok(EnumCase {
                def: case,
                rust: case_name(symbol.text(), symbol.span())?,
                keyword: case.field("str").text(),
                value: value as u64 & mask,
            })
        };
        Ok(Self {
            def,
            rust: identifier(def.field("className").text(), def.span())?,
            separator: def.field("separator").as_str(),
            cases: def.field("enumerants").defs().map(case).collect::<Modelled<_>>()?,
        })
    }
}
