//! What the traits of an op put into its definition: flags, effects, markers and interfaces.

use foldry_dsl::Def;
use proc_macro2::TokenStream;
use quote::quote;

use super::{interface, members};
use crate::model::{Model, Modelled, Op, Place, identifier};

pub(super) fn flags(op: &Op) -> Modelled<Option<TokenStream>> {
    let has_member_effects = op.places().any(|place| !op.member(place).effects.is_empty());
    let named = op.traits.iter().map(|def| def.field("rustFlag").text()).filter(|flag| !flag.is_empty());
    let flags = named.chain(has_member_effects.then_some("KNOWN_EFFECTS")).map(|flag| identifier(flag, op.def.span()));
    Ok(flags
        .collect::<Modelled<Vec<_>>>()?
        .split_first()
        .map(|(first, rest)| quote!(ir::Traits::#first #(.union(ir::Traits::#rest))*)))
}

pub(super) fn effects(op: &Op) -> Modelled<Vec<TokenStream>> {
    let general =
        op.traits.of_class("MemoryEffects").flat_map(|def| def.field("effects").defs()).map(|effect| (effect, None));
    let on_members =
        op.places().flat_map(|place| op.member(place).effects.iter().map(move |&effect| (effect, Some(place))));
    let effect = |(effect, place): (Def, Option<Place>)| {
        let effect = identifier(effect.field("effect").text().rsplit("::").next().unwrap_or_default(), effect.span())?;
        let target = match place {
            Some(place @ (Place::Operand(_) | Place::Result(_))) => {
                let (kind, index) = members::place(place);
                quote!(#kind(#index))
            }
            _ => quote!(Anything),
        };
        Ok(quote!(ir::EffectDefinition { effect: ir::Effect::#effect, target: ir::EffectTarget::#target }))
    };
    general.chain(on_members).map(effect).collect()
}

pub(super) fn markers(op: &Op) -> Vec<TokenStream> {
    op.traits.of_class("NativeTrait").map(|def| def.field("trait").text()).map(|name| quote!(#name)).collect()
}

pub(super) fn interfaces(model: &Model, op: &Op) -> Modelled<Vec<TokenStream>> {
    let (rust, handles) = (&op.rust, interface::handles(model, &op.traits)?);
    Ok(handles.iter().map(|handle| quote!(&#handle::of::<#rust>())).collect())
}
