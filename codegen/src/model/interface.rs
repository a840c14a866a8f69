//! The interfaces that `.td` files declare, and their methods.

use foldry_dsl::Def;
use proc_macro2::Ident;

use super::{Argument, Modelled, Owners, RustItem, Snippet, Spellings, arguments, holds_program, method_name};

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
