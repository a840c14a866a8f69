//! The items that the ops and rules of a module share, so that rustc meets each only once.

use foldry_dsl::{Def, FileId, RecordId, Sources};
use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, format_ident, quote};
use rustc_hash::FxHashMap;

use super::{Emitted, snippet};
use crate::model::{Predicate, summary};

#[derive(Default)]
pub(super) struct Shared {
    constraints: FxHashMap<RecordId, Ident>,
    files: FxHashMap<FileId, Ident>,
    /// By the field of `OpDefinition` and the text of its value. A value that has been met once has no name yet.
    tables: FxHashMap<(&'static str, String), Option<Ident>>,
    items: Vec<TokenStream>,
}

impl Shared {
    /// The constant that refers to a type or attribute constraint.
    pub fn constraint(&mut self, def: Def) -> Emitted {
        if let Some(name) = self.constraints.get(&def.id()) {
            return Ok(quote!(#name));
        }
        let (name, summary) = (format_ident!("CONSTRAINT_{}", self.constraints.len()), summary(def));
        let subject = if def.is_a("TypeConstraint") { quote!(ir::Type) } else { quote!(ir::Attribute) };
        let holds = snippet::predicate(&Predicate::of(def)?, &|name| (name == "_self").then(|| quote!(subject)))?;
        self.items.push(quote! {
            const #name: &ir::Constraint<#subject> = &ir::Constraint { summary: #summary, holds: |subject| #holds };
        });
        self.constraints.insert(def.id(), name);
        self.constraint(def)
    }

    /// The constant that holds the path of a file of rules.
    pub fn file(&mut self, sources: &Sources, file: FileId) -> Ident {
        let number = self.files.len();
        let declare = || {
            let (name, path) = (format_ident!("FILE_{number}"), sources.path(file).to_string_lossy());
            self.items.push(quote!(const #name: &str = #path;));
            name
        };
        self.files.entry(file).or_insert_with(declare).clone()
    }

    /// The value of a field of an op's definition: as it is the first time, and after that as the name of a constant.
    pub fn table(&mut self, field: &'static str, ty: &str, value: TokenStream) -> TokenStream {
        let entry = match self.tables.entry((field, value.to_string())) {
            std::collections::hash_map::Entry::Occupied(entry) => entry.into_mut(),
            vacant => {
                vacant.or_default();
                return value;
            }
        };
        let declare = || {
            let name = format_ident!("{}_{}", field.to_uppercase(), self.items.len());
            let ty: TokenStream = ty.parse().expect("the types of fields are Rust");
            self.items.push(quote!(const #name: #ty = #value;));
            name
        };
        entry.get_or_insert_with(declare).to_token_stream()
    }

    pub fn into_items(self) -> TokenStream {
        let directory = quote!(
            const RULES_DIRECTORY: Option<&str> = option_env!("CARGO_MANIFEST_DIR");
        );
        self.items.into_iter().chain((!self.files.is_empty()).then_some(directory)).collect()
    }
}
