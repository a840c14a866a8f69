//! Rustdoc for generated items.

use foldry_dsl::Def;
use proc_macro2::TokenStream;
use quote::quote;

use crate::markdown::{code, escaped};

pub(super) fn doc_line(text: &str) -> TokenStream {
    let text = if text.is_empty() { String::new() } else { format!(" {text}") };
    quote!(#[doc = #text])
}

/// Rustdoc from the summary and description of a record. No code block in it is taken for a Rust test.
pub(super) fn docs(name: &str, def: Def) -> TokenStream {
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
