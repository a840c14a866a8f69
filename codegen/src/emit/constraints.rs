//! One static for each constraint that the ops use.

use foldry_dsl::{Def, RecordId};
use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use rustc_hash::FxHashMap;

use super::{Emitted, snippet};
use crate::model::{Predicate, summary};

#[derive(Default)]
pub(super) struct Constraints {
    numbers: FxHashMap<RecordId, usize>,
    statics: Vec<TokenStream>,
}

impl Constraints {
    /// A reference to the static of a type or attribute constraint.
    pub fn refer(&mut self, def: Def) -> Emitted {
        let number = self.numbers.get(&def.id()).copied().unwrap_or(self.statics.len());
        let name = format_ident!("CONSTRAINT_{number}");
        if number == self.statics.len() {
            let (subject, summary) =
                (if def.is_a("TypeConstraint") { quote!(ir::Type) } else { quote!(ir::Attribute) }, summary(def));
            let holds = snippet::predicate(&Predicate::of(def)?, &|name| (name == "_self").then(|| quote!(subject)))?;
            self.statics.push(quote!(static #name: ir::Constraint<#subject> = ir::Constraint { summary: #summary, holds: |subject| #holds };));
            self.numbers.insert(def.id(), number);
        }
        Ok(quote!(&#name))
    }

    pub fn into_statics(self) -> TokenStream {
        self.statics.into_iter().collect()
    }
}
