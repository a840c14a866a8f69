//! The functions that `.td` files declare: the methods of interfaces, and builders.

use foldry_dsl::{Def, Diagnostic, View};
use proc_macro2::Ident;

use super::spelling::Spellings;
use super::{Modelled, Owners, RustItem, Snippet, method_name};

pub(crate) struct Interface<'r> {
    pub def: Def<'r>,
    pub subject: Subject,
    /// The trait.
    pub rust: RustItem,
    /// The type through which anything is asked.
    pub handle: RustItem,
    pub methods: Vec<Method<'r>>,
}

/// What has an interface.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Subject {
    Op,
    Type,
    Attribute,
}

impl Subject {
    /// `None` if `def` is no interface, or one of dialects.
    pub fn of_interface(def: Def) -> Option<Self> {
        let classes = [("OpInterface", Self::Op), ("TypeInterface", Self::Type), ("AttrInterface", Self::Attribute)];
        classes.into_iter().find(|(class, _)| def.is_a(class)).map(|(_, subject)| subject)
    }
}

pub(crate) struct Method<'r> {
    pub def: Def<'r>,
    pub rust: Ident,
    /// Whether `ir: &Ir` comes before the parameters.
    pub takes_program: bool,
    pub parameters: Vec<Argument<'r>>,
    pub result: Snippet,
    pub body: Option<Snippet>,
    pub default: Option<Snippet>,
}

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

fn holds_program(ty: &Snippet) -> bool {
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

impl<'r> Interface<'r> {
    pub(super) fn new(def: Def<'r>, subject: Subject, owners: &Owners, spellings: &Spellings) -> Modelled<Self> {
        let method = |def: Def<'r>| {
            let parameters = arguments(def.field("arguments"), spellings)?;
            Ok(Method {
                def,
                rust: method_name(def.field("name").text(), def.field("name").span())?,
                takes_program: subject == Subject::Op
                    && !def.is_a("StaticInterfaceMethod")
                    && !parameters.iter().any(|it| holds_program(&it.ty)),
                parameters,
                result: spellings.ty(def.field("returnType")),
                body: Snippet::optional(def.field("body")),
                default: Snippet::optional(def.field("defaultBody")),
            })
        };
        let name = def.field("cppInterfaceName").text();
        Ok(Self {
            def,
            subject,
            rust: owners.item(def, name)?,
            handle: owners.item(def, &format!("Any{name}"))?,
            methods: def.field("methods").defs().map(method).collect::<Modelled<_>>()?,
        })
    }
}
