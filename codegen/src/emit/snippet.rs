//! Snippets and predicates as Rust, with their placeholders filled in.

use foldry_dsl::{Def, Diagnostic, View};
use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};
use syn::parse::Parser;

use super::{Emitted, snippet_files};
use crate::model::{Modelled, Piece, Predicate, Snippet, rust_value};

/// What `$name` stands for, given the name without its `$`. The tokens must bind as tightly as a method call.
pub(super) type Fill<'a> = &'a dyn Fn(&str) -> Option<TokenStream>;

fn fill_in(snippet: &Snippet, fill: Fill) -> Modelled<String> {
    let mut text = String::with_capacity(snippet.text.len());
    for (range, piece) in snippet.pieces() {
        let written = &snippet.text[range.clone()];
        if piece != Piece::Placeholder {
            text += written;
            continue;
        }
        let message =
            || Diagnostic::error(snippet.span_of(range), format!("'{written}' stands for nothing in this snippet"));
        text += &fill(&written[1..]).ok_or_else(message)?.to_string();
    }
    Ok(text)
}

fn not_rust(snippet: &Snippet, error: &syn::Error) -> Diagnostic {
    match snippet.find_cpp(true) {
        Some(mistake) => mistake,
        None => Diagnostic::error(snippet.span, format!("Rust is expected in this snippet: {error}")),
    }
}

/// An expression, or statements that end in one. The result binds as tightly as a method call.
pub(super) fn expression(snippet: &Snippet, fill: Fill) -> Emitted {
    use syn::{Expr, Stmt};
    snippet.find_cpp(false).map_or(Ok(()), Err)?;
    let text = fill_in(snippet, fill).map_err(|unknown| snippet.find_cpp(true).unwrap_or(unknown))?;
    let statements = syn::Block::parse_within.parse_str(&text).map_err(|error| not_rust(snippet, &error))?;
    let (only, brackets) = match &statements[..] {
        [Stmt::Expr(Expr::Lit(literal), None)] => return Ok(literal.to_token_stream()),
        [Stmt::Expr(only, None)] => (Some(only), ["", ""]),
        _ => (None, ["{", "}"]),
    };
    Ok(snippet_files::include(snippet.span, &text, brackets).unwrap_or_else(|| match only {
        Some(only @ (Expr::Call(_) | Expr::MethodCall(_) | Expr::Path(_) | Expr::Paren(_))) => only.to_token_stream(),
        Some(only) => quote!((#only)),
        None => quote!(({ #(#statements)* })),
    }))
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
    snippet.find_cpp(false).map_or(Ok(()), Err)?;
    syn::parse_str::<syn::Type>(&snippet.text)
        .map(ToTokens::into_token_stream)
        .map_err(|error| not_rust(snippet, &error))
}

/// An `impl` block of the type `owner` with the methods in `code`, if there are any.
pub(super) fn methods(owner: &Ident, code: View) -> Emitted {
    let Some(snippet) = Snippet::optional(code) else { return Ok(TokenStream::new()) };
    snippet.find_cpp(false).map_or(Ok(()), Err)?;
    let header = format!("impl {owner} {{");
    let block: syn::ItemImpl =
        syn::parse_str(&format!("{header}{}\n}}", snippet.text)).map_err(|error| not_rust(&snippet, &error))?;
    let included = snippet_files::include(snippet.span, &snippet.text, [&header, "}"]);
    Ok(included.map_or_else(|| block.into_token_stream(), |include| quote!(#include;)))
}

pub(super) fn predicate(condition: &Predicate, fill: Fill) -> Emitted {
    let each =
        |children: &[Predicate]| children.iter().map(|child| predicate(child, fill)).collect::<Modelled<Vec<_>>>();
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

/// The `Attribute` of the kind `attr` for a value that is written in a `.td` file. It is made once.
pub(super) fn constant_attribute(attr: Def, value: &Snippet) -> Emitted {
    let made = make_attribute(attr, &closed(&rust_value(value, attr.field("returnType").text()))?)?;
    Ok(quote!(::foldry::cached!(ir::Attribute, #made)))
}
