//! How generated code refers to the members of an op, and to their types.

use proc_macro2::{Literal, TokenStream};
use quote::quote;

use super::{Emitted, number, snippet};
use crate::model::{Op, Place, TypeOrigin, TypeRule};

/// The name that the runtime's enums give to the kind of a member, and its position.
pub(super) fn place(place: Place) -> (TokenStream, Literal) {
    match place {
        Place::Operand(index) => (quote!(Operand), number(index)),
        Place::Attribute(index) => (quote!(Attribute), number(index)),
        Place::Result(index) => (quote!(Result), number(index)),
        Place::Region(index) => (quote!(Region), number(index)),
        Place::Successor(index) => (quote!(Successor), number(index)),
    }
}

/// What a placeholder stands for in a snippet about the op `op` of the program `ir`.
pub(super) fn placeholder(op: &Op, name: &str) -> Option<TokenStream> {
    let rust = &op.rust;
    match name {
        "_ir" => Some(quote!(ir)),
        "_handle" => Some(quote!(#rust(op))),
        "_op" | "_self" => Some(quote!(op)),
        _ if let Some(member) = name.strip_prefix("_types_") => types_at(op.find(member, op.def.span()).ok()?),
        _ => op
            .find(name, op.def.span())
            .ok()
            .map(|place| &op.member(place).rust)
            .map(|accessor| quote!(#rust(op).#accessor(ir))),
    }
}

/// An iterator over the types of a member.
pub(super) fn types_at(place: Place) -> Option<TokenStream> {
    let index = number(place.index());
    match place {
        Place::Operand(_) => Some(quote!(ir.operand_group(op, #index).map(|value| ir.type_of(value)))),
        Place::Result(_) => Some(quote!(ir.result_group(op, #index).map(|value| ir.type_of(value)))),
        Place::Attribute(_) => Some(quote!(ir.attribute_slots(op)[#index].and_then(ir::Origin::type_in).into_iter())),
        Place::Region(_) | Place::Successor(_) => None,
    }
}

/// How a type follows from a member.
pub(super) fn inference(rule: &TypeRule) -> Emitted {
    let origin = match &rule.origin {
        TypeOrigin::Fixed(builder) => snippet::closed(builder).map(|ty| quote!(Fixed(|| #ty)))?,
        TypeOrigin::Place(place) => {
            let (kind, index) = self::place(*place);
            quote!(#kind(#index))
        }
    };
    let transformed =
        rule.transforms.iter().try_fold(quote!(ty), |ty, transform| snippet::applied(transform, "_self", &ty))?;
    let transform = if rule.transforms.is_empty() { quote!(None) } else { quote!(Some(|ty| #transformed)) };
    Ok(quote!(ir::Inference { origin: ir::Origin::#origin, transform: #transform }))
}
