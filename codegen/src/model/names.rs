//! What records are called, in Rust and in text.

use foldry_dsl::{Def, Diagnostic, Span};
use heck::{ToSnakeCase, ToUpperCamelCase};
use proc_macro2::Ident;
use quote::format_ident;

use super::Modelled;

#[rustfmt::skip]
const KEYWORDS: &[&str] = &[
    "abstract", "as", "async", "await", "become", "box", "break", "const", "continue", "do", "dyn", "else",
    "enum", "extern", "false", "final", "fn", "for", "gen", "if", "impl", "in", "let", "loop",
    "macro", "match", "mod", "move", "mut", "override", "priv", "pub", "ref", "return", "static", "struct",
    "trait", "true", "try", "type", "typeof", "unsafe", "unsized", "use", "virtual", "where", "while", "yield",
];

/// A Rust identifier. A keyword is written raw, or with an underscore after it where Rust does not allow that.
pub(crate) fn identifier(name: &str, span: Span) -> Modelled<Ident> {
    let is_word = name.chars().all(|letter| letter.is_alphanumeric() || letter == '_')
        && (name.is_ascii() || syn::parse_str::<Ident>(name).is_ok());
    match name {
        "" => Err(Diagnostic::error(span, "this needs a name")),
        _ if !is_word => Err(Diagnostic::error(span, format!("'{name}' cannot be a name in Rust"))),
        "self" | "Self" | "super" | "crate" | "_" => Ok(format_ident!("{name}_")),
        _ if name.starts_with(|first: char| first.is_ascii_digit()) => Ok(format_ident!("_{name}")),
        _ if KEYWORDS.contains(&name) => Ok(format_ident!("r#{name}")),
        _ => Ok(format_ident!("{name}")),
    }
}

/// The name of an op's Rust type. It starts with a capital, so that no local variable clashes with it, and it does not
/// hide a name that snippets are likely to use.
pub(super) fn op_type_name(def: Def) -> String {
    const COMMON: &[&str] = &[
        "Attribute",
        "Block",
        "Box",
        "Default",
        "Diagnostic",
        "Err",
        "Float",
        "Int",
        "Ir",
        "Name",
        "None",
        "Ok",
        "Op",
        "Option",
        "Region",
        "Result",
        "Some",
        "String",
        "Type",
        "Value",
        "Vec",
    ];
    let after_prefix = def.name().split_once('_').filter(|(prefix, rest)| !prefix.is_empty() && !rest.is_empty());
    let mut name = match def.field("rustName").text() {
        "" if def.is_anonymous() => def.field("opName").text().to_upper_camel_case() + "Op",
        "" => after_prefix.map_or(def.name(), |(_, rest)| rest).to_owned(),
        given => given.to_owned(),
    };
    name.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
    if COMMON.contains(&&*name) { name + "Op" } else { name }
}

/// The name of an accessor or a parameter. It stays clear of the names that generated code has for itself.
pub(crate) fn method_name(name: &str, span: Span) -> Modelled<Ident> {
    const TAKEN: &[&str] = &[
        "op",
        "wrap",
        "state",
        "create",
        "ir",
        "rewriter",
        "new",
        "cast",
        "ty",
        "attribute",
        "try_new",
        "from_parameters",
    ];
    let name = Some(name.to_snake_case()).filter(|snake| !snake.is_empty()).unwrap_or_else(|| format!("member{name}"));
    identifier(&if TAKEN.contains(&&*name) { name + "_" } else { name }, span)
}

/// The name of a case in Rust. It stays clear of the other items of its enum.
pub(super) fn case_name(symbol: &str, span: Span) -> Modelled<Ident> {
    let is_taken = matches!(symbol, "value" | "from_value" | "contains" | "DEFINITION");
    identifier(&format!("{symbol}{}", if is_taken { "_" } else { "" }), span)
}

/// The name of the dialect in a field of a record.
pub(super) fn dialect_name<'r>(def: Def<'r>, field: &str) -> Modelled<&'r str> {
    let name = def.field(field).as_def().and_then(|dialect| dialect.field("name").as_str());
    name.ok_or_else(|| Diagnostic::error(def.field(field).span(), "this dialect has no name"))
}
