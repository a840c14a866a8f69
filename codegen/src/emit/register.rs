//! The function that makes a module's definitions and rules known to a context.

use std::collections::BTreeMap;

use proc_macro2::TokenStream;
use quote::quote;

use crate::model::Model;

pub(super) fn register(model: &Model) -> TokenStream {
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
