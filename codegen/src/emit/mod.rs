//! The model as Rust. Each emitter is a small `quote!` function; a snippet that is not Rust is the only mistake
//! that is left to find here.

mod accessors;
mod builders;
mod custom;
mod definition;
mod enumeration;
mod format;
mod interface;
mod meaning;
mod parametric;
mod rule;
mod shared;
mod snippet;
mod snippet_files;
mod spacing;
mod traits;

use std::collections::BTreeMap;

use foldry_dsl::{Def, Diagnostic};
use proc_macro2::{Literal, TokenStream};
use quote::quote;

use self::interface::Implementor;
use self::shared::Shared;
pub(crate) use self::snippet_files::collect as with_snippet_files;
use crate::markdown::{code, escaped};
use crate::model::{Model, Modelled, Op, sift};

type Emitted = Modelled<TokenStream>;

pub(crate) fn emit(model: &Model) -> (TokenStream, Vec<Diagnostic>) {
    let (mut mistakes, mut shared) = (Vec::new(), Shared::default());
    let enums = model.enums.iter().map(enumeration::enumeration);
    let parametrics = sift(model.parametrics.iter().map(|it| parametric::parametric(model, it)), &mut mistakes);
    let interfaces = model.interfaces.iter().filter(|interface| model.owners.is_own(interface.def));
    let interfaces = sift(interfaces.map(interface::interface), &mut mistakes);
    let ops = sift(model.own_ops().map(|definition| op(model, definition, &mut shared)), &mut mistakes);
    let rules = sift(model.rules.iter().map(|definition| rule::rule(model, definition, &mut shared)), &mut mistakes);
    let (modules, shared, register) = (model.owners.modules(), shared.into_items(), register(model));
    let directory = (!rules.is_empty()).then(|| {
        quote!(
            const RULES_DIRECTORY: Option<&str> = option_env!("CARGO_MANIFEST_DIR");
        )
    });
    let file = quote! {
        #[allow(unused_imports)]
        pub use self::generated::*;

        #[allow(unused, unreachable_patterns, missing_copy_implementations, missing_debug_implementations, non_camel_case_types, non_snake_case, non_upper_case_globals, clippy::all, clippy::pedantic, rustdoc::all)]
        mod generated {
            use super::*;
            use ::foldry::prelude::*;
            use ::foldry::{ir, ir::OpHandle as _, rewrite, text, verify};
            #(use #modules::*;)*

            #register
            #(#enums)*
            #(#parametrics)*
            #(#interfaces)*
            #(#ops)*
            #directory
            #(#rules)*
            #(#shared)*
        }
    };
    (file, mistakes)
}

fn op(model: &Model, op: &Op, shared: &mut Shared) -> Emitted {
    let (name, docs) = (&op.rust.ident, docs(&op.name, op.def));
    let (definition, accessors, builders) =
        (definition::table(model, op, shared)?, accessors::accessors(op)?, builders::builders(op)?);
    let extra = snippet::methods(name, op.def.field("extraClassDeclaration"))?;
    let members = op.places().map(|place| &op.member(place).rust);
    let readers = members.chain(op.derived_attributes.iter().map(|attribute| &attribute.rust)).collect();
    let implementations =
        Implementor { def: op.def, rust: name, traits: &op.traits, accessors: readers }.implementations(model)?;
    Ok(quote! {
        #docs
        #[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
        pub struct #name(ir::Op);

        impl ir::OpHandle for #name {
            const DEFINITION: &'static ir::OpDefinition = {
                static DEFINITION: ir::OpDefinition = #definition;
                &DEFINITION
            };
            #[inline]
            fn wrap(op: ir::Op) -> Self { Self(op) }
            #[inline]
            fn op(self) -> ir::Op { self.0 }
        }

        impl #name {
            #builders
            #accessors
        }

        #extra
        #implementations
    })
}

fn register(model: &Model) -> TokenStream {
    let mut dialects: BTreeMap<&str, [Vec<TokenStream>; 3]> = BTreeMap::new();
    let mut hooks = Vec::new();
    for op in model.own_ops() {
        let name = &op.rust;
        dialects.entry(op.dialect).or_default()[0].push(quote!(#name::DEFINITION));
        if op.def.field("hasCanonicalizer").is_true() || op.def.field("hasCanonicalizeMethod").is_true() {
            hooks.push(quote!(context.add_patterns(ir::CANONICALIZE, <#name as rewrite::Canonicalize>::patterns());));
        }
    }
    for parametric in &model.parametrics {
        let name = &parametric.rust;
        dialects.entry(parametric.dialect).or_default()[if parametric.is_type { 1 } else { 2 }]
            .push(quote!(#name::DEFINITION));
    }
    let dialects = dialects.into_iter().map(|(name, [ops, types, attributes])| {
        quote!(context.add_dialect({
            static DIALECT: ir::DialectDefinition =
                ir::DialectDefinition { name: #name, ops: &[#(#ops),*], types: &[#(#types),*], attributes: &[#(#attributes),*] };
            &DIALECT
        });)
    });
    let mut sets: BTreeMap<&str, Vec<_>> = BTreeMap::new();
    model.rules.iter().for_each(|rule| sets.entry(rule.set).or_default().push(&rule.rust));
    let sets = sets.into_iter().map(|(set, rules)| quote!(context.add_patterns(#set, &[#(&#rules),*]);));
    quote! {
        /// Registers the ops, types, attributes and rules of this module.
        pub fn register(context: &mut ir::Context) {
            #(#dialects)*
            #(#sets)*
            #(#hooks)*
        }
    }
}

/// A number without a suffix.
fn number(value: usize) -> Literal {
    Literal::usize_unsuffixed(value)
}

fn doc_line(text: &str) -> TokenStream {
    let text = if text.is_empty() { String::new() } else { format!(" {text}") };
    quote!(#[doc = #text])
}

/// Rustdoc from the summary and description of a record. No code block in it is taken for a Rust test.
fn docs(name: &str, def: Def) -> TokenStream {
    let (summary, description) = (escaped(def.field("summary").text()), def.field("description").text().trim_end());
    let mut lines = vec![if summary.is_empty() { code(name) } else { format!("{}: {summary}", code(name)) }];
    let mut is_code = false;
    for line in [""].into_iter().filter(|_| !description.is_empty()).chain(description.trim_start().lines()) {
        let is_fence = line.trim_start().starts_with("```") || line.trim_start().starts_with("~~~");
        is_code ^= is_fence;
        lines.push(match () {
            () if is_fence => if is_code { "```text" } else { "```" }.into(),
            () if is_code => line.into(),
            () => line.trim_start().into(),
        });
    }
    lines.iter().flat_map(|line| line.split(['\n', '\r'])).map(doc_line).collect()
}
