//! Rustdoc for generated items.

use foldry_dsl::Def;
use proc_macro2::TokenStream;
use quote::quote;

use crate::markdown::{code, description, escaped};

pub(super) fn doc_line(text: &str) -> TokenStream {
    let text = if text.is_empty() { String::new() } else { format!(" {text}") };
    quote!(#[doc = #text])
}

/// Rustdoc for something that has a name in a `.td` file: its `kind`, such as "operand", and its summary.
pub(super) fn member_docs(kind: &str, name: &str, summary: &str) -> TokenStream {
    doc_line(format!("The {kind} {}. {}", code(name), escaped(summary)).trim_end())
}

/// Rustdoc from the summary and description of a record. No code block in it is taken for a Rust test.
pub(super) fn docs(name: &str, def: Def) -> TokenStream {
    let summary = escaped(def.field("summary").text());
    let title = if summary.is_empty() { code(name) } else { format!("{}: {summary}", code(name)) };
    let description = description(def.field("description").text(), |_| "text");
    format!("{title}\n\n{description}").trim_end().lines().map(doc_line).collect()
}
