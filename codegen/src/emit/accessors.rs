//! The methods that read the members of an op.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::docs::member_docs;
use super::{Emitted, members, number, snippet};
use crate::model::{Arity, DerivedAttribute, Member, Modelled, Op, Place, Snippet};

pub(super) fn accessors(op: &Op) -> Emitted {
    let lists = (0..op.operands.len()).filter_map(|group| lists_accessor(op, group)).map(Ok);
    let derived = op.derived_attributes.iter().map(|attribute| derived_accessors(op, attribute));
    op.places().map(|place| accessor(op, place)).chain(lists).chain(derived).collect()
}

fn derived_accessors(op: &Op, DerivedAttribute { def, name, rust, ty }: &DerivedAttribute) -> Emitted {
    let body = snippet::expression(&Snippet::new(def.field("body")), &|name| members::placeholder(op, name))?;
    let (docs, ty) = (member_docs("derived attribute", name, ""), snippet::ty(ty)?);
    let convert = Snippet::optional(def.field("convertFromStorage"));
    let convert = convert.map(|code| snippet::applied(&code, "_self", &quote!(value))).transpose()?.into_iter();
    let stored = format_ident!("{rust}_attr");
    Ok(quote! {
        #docs
        pub fn #rust(self, ir: &ir::Ir) -> #ty { let op = self.0; #body }
        #(
            /// The same, as an attribute.
            pub fn #stored(self, ir: &ir::Ir) -> ir::Attribute { let value = self.#rust(ir); #convert }
        )*
    })
}

/// The accessor of the lists of a `VariadicOfVariadic`.
fn lists_accessor(op: &Op, group: usize) -> Option<TokenStream> {
    let (member, slot) = (&op.operands[group], number(op.nested_sizes_slot(Place::Operand(group))?));
    let (name, group) = (format_ident!("{}_lists", member.rust), number(group));
    let docs = member_docs("lists of", member.name, "");
    Some(quote! {
        #docs
        pub fn #name(self, ir: &ir::Ir) -> impl Iterator<Item = ir::Operands<'_>> { ir.operand_lists(self.0, #group, #slot) }
    })
}

fn accessor(op: &Op, place: Place) -> Emitted {
    let (member, index) = (op.member(place), number(place.index()));
    let (name, unnamed) = (&member.rust, place.index().to_string());
    let docs =
        member_docs(place.in_words(), if member.name.is_empty() { &unnamed } else { member.name }, member.summary);
    let values = || match place {
        Place::Operand(_) => quote!(ir.operand_group(self.0, #index)),
        _ => quote!(ir.result_group(self.0, #index)),
    };
    let (ty, body) = match (place, member.arity) {
        (Place::Attribute(_), _) => {
            let (stored, (ty, body)) = (format_ident!("{name}_attr"), attribute_value(member)?);
            return Ok(quote! {
                #docs
                #[inline]
                pub fn #name(self, ir: &ir::Ir) -> #ty { let stored = self.#stored(ir); #body }
                /// The same, as it is stored.
                #[inline]
                pub fn #stored(self, ir: &ir::Ir) -> Option<ir::Attribute> { ir.attribute_slots(self.0)[#index] }
            });
        }
        (Place::Region(_), Arity::One) => (quote!(ir::Region), quote!(ir.regions(self.0)[#index])),
        (Place::Region(_), _) => (quote!(&[ir::Region]), quote!(&ir.regions(self.0)[#index..])),
        (Place::Successor(_), Arity::One) => (quote!(ir::Block), quote!(ir.successor(self.0, #index))),
        (Place::Successor(_), _) => {
            (quote!(impl ExactSizeIterator<Item = ir::Block> + Clone), quote!(ir.successors(self.0).skip(#index)))
        }
        (Place::Operand(_), _) if op.is_positional(place) => (quote!(ir::Value), quote!(ir.operand(self.0, #index))),
        _ if op.is_positional(place) => (quote!(ir::Value), quote!(ir.result(self.0, #index))),
        (_, Arity::One) => {
            (quote!(ir::Value), [values(), quote!(.next().expect("the op is valid"))].into_iter().collect())
        }
        (_, Arity::Optional) => (quote!(Option<ir::Value>), [values(), quote!(.next())].into_iter().collect()),
        (Place::Operand(_), Arity::Variadic) => (quote!(ir::Operands<'_>), values()),
        (_, Arity::Variadic) => (quote!(ir::Results), values()),
    };
    Ok(quote! {
        #docs
        #[inline]
        pub fn #name(self, ir: &ir::Ir) -> #ty { #body }
    })
}

/// The Rust type of an attribute's value, and how to get that from `stored`.
fn attribute_value(member: &Member) -> Modelled<(TokenStream, TokenStream)> {
    if member.is_unit() {
        return Ok((quote!(bool), quote!(stored.is_some())));
    }
    let ty = snippet::ty(&Snippet::new(member.constraint.field("returnType")))?;
    let convert =
        snippet::applied(&Snippet::new(member.constraint.field("convertFromStorage")), "_self", &quote!(stored))?;
    let default = member.default().filter(|_| member.arity == Arity::Optional);
    let default = default.map(|value| snippet::constant_attribute(member.constraint, &value)).transpose()?;
    let default = default.iter();
    let value = quote!(stored #(.or_else(|| Some(#default)))* .and_then(|stored| #convert));
    Ok(if member.arity == Arity::Optional && member.default().is_none() {
        (quote!(Option<#ty>), value)
    } else {
        (ty, quote!(#value.expect("the op is valid")))
    })
}
