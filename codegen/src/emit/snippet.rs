//! Snippets and predicates as Rust, with their placeholders filled in.

use foldry_dsl::{Def, Diagnostic};
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::parse::Parser;

use super::Emitted;
use crate::model::{Predicate, Snippet};

/// What `$name` stands for, given the name without its `$`. The tokens must bind as tightly as a method call.
pub(super) type Fill<'a> = &'a dyn Fn(&str) -> Option<TokenStream>;

fn fill_in(snippet: &Snippet, fill: Fill) -> Result<String, Diagnostic> {
    let mut parts = snippet.text.split('$');
    let mut text = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let (name, rest) = part
            .split_at(part.find(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_').unwrap_or(part.len()));
        let value = fill(name)
            .ok_or_else(|| Diagnostic::error(snippet.span, format!("'${name}' stands for nothing in this snippet")))?;
        text = format!("{text}{value}{rest}");
    }
    Ok(text)
}

fn not_rust(snippet: &Snippet, error: &syn::Error) -> Diagnostic {
    Diagnostic::error(snippet.span, format!("Rust is expected in this snippet: {error}"))
}

/// An expression, or statements that end in one. The result binds as tightly as a method call.
pub(super) fn expression(snippet: &Snippet, fill: Fill) -> Emitted {
    use syn::{Expr, Stmt};
    let statements =
        syn::Block::parse_within.parse_str(&fill_in(snippet, fill)?).map_err(|error| not_rust(snippet, &error))?;
    Ok(match &statements[..] {
        [
            Stmt::Expr(
                only @ (Expr::Call(_) | Expr::MethodCall(_) | Expr::Path(_) | Expr::Lit(_) | Expr::Paren(_)),
                None,
            ),
        ] => only.to_token_stream(),
        [Stmt::Expr(only, None)] => quote!((#only)),
        _ => quote!(({ #(#statements)* })),
    })
}

/// An expression in which only one placeholder may stand.
pub(super) fn applied(snippet: &Snippet, placeholder: &str, value: &TokenStream) -> Emitted {
    expression(snippet, &|name| (name == placeholder).then(|| value.clone()))
}

/// An expression without placeholders.
pub(super) fn closed(snippet: &Snippet) -> Emitted {
    expression(snippet, &|_| None)
}

pub(super) fn ty(snippet: &Snippet) -> Emitted {
    syn::parse_str::<syn::Type>(&snippet.text)
        .map(ToTokens::into_token_stream)
        .map_err(|error| not_rust(snippet, &error))
}

/// The inside of an `impl` block.
pub(super) fn methods(snippet: &Snippet) -> Emitted {
    let block: syn::ItemImpl =
        syn::parse_str(&format!("impl T {{ {}\n}}", snippet.text)).map_err(|error| not_rust(snippet, &error))?;
    Ok(block.items.iter().map(ToTokens::to_token_stream).collect())
}

pub(super) fn predicate(condition: &Predicate, fill: Fill) -> Emitted {
    let each =
        |children: &[Predicate]| children.iter().map(|child| predicate(child, fill)).collect::<Result<Vec<_>, _>>();
    match condition {
        Predicate::Leaf(snippet) => expression(snippet, fill),
        Predicate::Not(child) => predicate(child, fill).map(|child| quote!((!#child))),
        Predicate::All(children) | Predicate::Any(children) if children.len() == 1 => predicate(&children[0], fill),
        Predicate::All(children) if children.is_empty() => Ok(quote!(true)),
        Predicate::Any(children) if children.is_empty() => Ok(quote!(false)),
        Predicate::All(children) => each(children).map(|children| quote!((#(#children)&&*))),
        Predicate::Any(children) => each(children).map(|children| quote!((#(#children)||*))),
    }
}

/// The `Attribute` of the kind `attr` for a Rust value.
pub(super) fn make_attribute(attr: Def, value: &TokenStream) -> Emitted {
    applied(&Snippet::new(attr.field("constBuilderCall")), "0", value)
}

/// The `Attribute` of the kind `attr` for a Rust value that is written in a `.td` file. It is made once.
pub(super) fn constant_attribute(attr: Def, value: &Snippet) -> Emitted {
    let made = make_attribute(attr, &closed(value)?)?;
    Ok(quote!(::foldry::cached!(ir::Attribute, #made)))
}
