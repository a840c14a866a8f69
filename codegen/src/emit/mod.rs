//! The model as Rust. Each emitter is a small `quote!` function; a snippet that is not Rust is the only mistake
//! that is left to find here.

mod accessors;
mod builders;
mod checks;
mod custom;
mod definition;
mod docs;
mod enumeration;
mod format;
mod interface;
mod meaning;
mod members;
mod op;
mod parametric;
mod parametric_format;
mod register;
mod rule;
mod shared;
mod snippet;
mod snippet_files;
mod spacing;
mod traits;

use foldry_dsl::{Def, Diagnostic};
use proc_macro2::{Literal, TokenStream};
use quote::quote;

use self::shared::Shared;
pub(crate) use self::snippet_files::collect as with_snippet_files;
use crate::layout::Layout;
use crate::model::{Model, Modelled};

type Emitted = Modelled<TokenStream>;

/// Adds the module that holds everything to `file`, and gives the mistakes of what it leaves out.
pub(crate) fn emit(model: &Model, file: &mut Layout) -> Vec<Diagnostic> {
    let (mut mistakes, mut shared, modules) = (Vec::new(), Shared::default(), model.owners.modules());
    let head = quote! {
        #[allow(unused_imports)]
        pub use self::generated::*;

        #[allow(
            unused, unreachable_patterns, missing_copy_implementations, missing_debug_implementations,
            non_camel_case_types, non_snake_case, non_upper_case_globals, unused_qualifications, unreachable_pub,
            clippy::all, clippy::pedantic, clippy::nursery, clippy::restriction, rustdoc::all
        )]
        mod generated
    };
    file.add_block(head, |module| {
        module.add(quote! {
            use super::*;
            use ::foldry::prelude::*;
            use ::foldry::{ir, ir::OpHandle as _, rewrite, text, verify};
            #(use #modules::*;)*
        });
        module.add(register::register(model));
        let mut add = |def: Def, item: Emitted| match item {
            Ok(item) => module.add(item),
            // The prelude has pasted the user's text into its own, so the definition is the nearest place of theirs.
            Err(mistake) if model.sources.is_embedded(mistake.span.file) => {
                mistakes.push(Diagnostic::error(def.span(), mistake.message))
            }
            Err(mistake) => mistakes.push(mistake),
        };
        model.enums.iter().for_each(|it| add(it.def, Ok(enumeration::enumeration(it))));
        model.parametrics.iter().for_each(|it| add(it.def, parametric::parametric(model, it)));
        model.own_interfaces().for_each(|it| add(it.def, interface::interface(it)));
        model.own_ops().for_each(|it| add(it.def, op::op(model, it, &mut shared)));
        model.rules.iter().for_each(|it| add(it.def, rule::rule(model, it, &mut shared)));
        module.add(shared.into_items());
    });
    mistakes
}

/// A number without a suffix.
fn number(value: usize) -> Literal {
    Literal::usize_unsuffixed(value)
}
