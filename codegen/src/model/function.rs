//! The functions that `.td` files declare: their parameters, and the builders of definitions.

use foldry_dsl::{Def, Diagnostic, View};
use proc_macro2::Ident;

use super::{Modelled, Snippet, Spellings, method_name};

/// A parameter of a method or a builder.
pub(crate) struct Argument<'r> {
    pub name: &'r str,
    pub rust: Ident,
    pub ty: Snippet,
}

/// The parameters in a dag of spellings and `CArg`s.
pub(super) fn arguments<'r>(dag: View<'r>, spellings: &Spellings) -> Modelled<Vec<Argument<'r>>> {
    let argument = |(ty, label): (View, Option<(&'r str, _)>)| {
        let (name, span) = label.ok_or_else(|| Diagnostic::error(ty.span(), "this parameter needs a '$name'"))?;
        let ty = spellings.ty(ty.as_def().map_or(ty, |def| def.field("type")));
        // A parameter that is the program may have the names by which bodies usually know that.
        let is_program = matches!(name, "ir" | "rewriter") && holds_program(&ty);
        Ok(Argument {
            name,
            rust: if is_program { super::identifier(name, span)? } else { method_name(name, span)? },
            ty,
        })
    };
    dag.as_dag().into_iter().flat_map(|dag| dag.arguments()).map(argument).collect()
}

pub(super) fn holds_program(ty: &Snippet) -> bool {
    ty.text.split(|letter: char| !letter.is_alphanumeric()).any(|word| matches!(word, "Ir" | "Rewriter"))
}

/// A function that makes an op, a type or an attribute, written in its definition.
pub(crate) struct WrittenBuilder<'r> {
    pub def: Def<'r>,
    pub rust: Ident,
    pub parameters: Vec<Argument<'r>>,
    pub body: Snippet,
}

/// The builders of a definition. One without a body only declares C++.
pub(super) fn written_builders<'r>(owner: Def<'r>, spellings: &Spellings) -> Modelled<Vec<WrittenBuilder<'r>>> {
    let written = owner.field("builders").defs().filter_map(|def| Some((def, Snippet::optional(def.field("body"))?)));
    let builder = |(index, (def, body)): (usize, (Def<'r>, _))| {
        let name = match (def.field("rustName").text(), index) {
            ("", 0) => "build".into(),
            ("", _) => format!("build_{}", index + 1),
            (name, _) => name.to_owned(),
        };
        Ok(WrittenBuilder {
            def,
            rust: super::identifier(&name, def.span())?,
            parameters: arguments(def.field("dagParams"), spellings)?,
            body,
        })
    };
    written.enumerate().map(builder).collect()
}
