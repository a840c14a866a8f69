//! The `OpDefinition` of an op. What the op lacks is left to `OpDefinition::EMPTY`.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::{Emitted, Shared, checks, format, meaning, members, number, snippet, traits};
use crate::model::{Arity, Member, Model, Modelled, Op, Place, Snippet};

pub(super) fn table(model: &Model, op: &Op, shared: &mut Shared) -> Emitted {
    let name = &op.name;
    let list = |items: Vec<TokenStream>| (!items.is_empty()).then(|| quote!(&[#(#items),*]));
    let attributes = op.attributes.iter().map(|member| attribute(member, shared)).collect::<Modelled<Vec<_>>>()?;
    let segments =
        op.segment_attributes().map(|name| quote!(ir::AttributeDefinition::required(#name, &ir::Constraint::ANY)));
    let default_dialect = op.def.field("defaultDialect").text();
    let check_list = "&[ir::Check]";
    // Those with a type are often the same for many ops.
    let fields = [
        ("traits", Some("ir::Traits"), traits::flags(op)?),
        ("operands", Some("ir::Groups"), groups(op, &op.operands, "operandSegmentSizes", shared)?),
        ("results", Some("ir::Groups"), groups(op, &op.results, "resultSegmentSizes", shared)?),
        ("attributes", Some("&[ir::AttributeDefinition]"), list(attributes.into_iter().chain(segments).collect())),
        ("regions", Some("&[ir::Part]"), list(op.regions.iter().map(part).collect())),
        ("successors", Some("&[ir::Part]"), list(op.successors.iter().map(part).collect())),
        ("result_types", Some("ir::ResultTypes"), result_types(op)?),
        ("effects", Some("&[ir::EffectDefinition]"), list(traits::effects(op)?)),
        ("signature_checks", Some(check_list), list(checks::signature_checks(model, op)?)),
        ("checks", Some(check_list), list(checks::checks(model, op)?)),
        ("region_checks", Some(check_list), list(checks::region_checks(op)?)),
        ("syntax", Some("Option<&dyn ir::SyntaxOf<ir::Op>>"), format::syntax(model, op)?.map(|it| quote!(Some(&#it)))),
        ("default_dialect", None, (!default_dialect.is_empty()).then(|| quote!(#default_dialect))),
        ("result_names", None, result_names(op).map(|hook| quote!(Some(&text::ResultNames(#hook))))),
        ("meaning", None, meaning::meaning(op)?),
        ("fold", None, fold(op)?),
        ("markers", None, list(traits::markers(op))),
        ("interfaces", None, list(traits::interfaces(model, op)?)),
    ];
    let fields = fields.into_iter().filter_map(|(field, ty, value)| {
        let value = if let Some(ty) = ty { shared.table(field, ty, value?) } else { value? };
        let field = format_ident!("{field}");
        Some(quote!(#field: #value,))
    });
    Ok(quote!(ir::OpDefinition { name: #name, #(#fields)* ..ir::OpDefinition::EMPTY }))
}

fn fold(op: &Op) -> Modelled<Option<TokenStream>> {
    let rust = &op.rust;
    if op.def.field("hasFolder").is_true() {
        return Ok(Some(quote!(Some(|ir, op| rewrite::Fold::fold(#rust(op), ir)))));
    }
    let of_trait = op.traits.iter().find_map(|def| Snippet::optional(def.field("rustFold")));
    of_trait.map(|hook| snippet::closed(&hook).map(|hook| quote!(Some(#hook)))).transpose()
}

fn arity(arity: Arity) -> TokenStream {
    match arity {
        Arity::One => quote!(ir::Arity::One),
        Arity::Optional => quote!(ir::Arity::Optional),
        Arity::Variadic => quote!(ir::Arity::Variadic),
    }
}

fn part(member: &Member) -> TokenStream {
    let (name, arity) = (member.name, arity(member.arity));
    quote!(ir::Part { name: #name, arity: #arity })
}

fn groups(op: &Op, members: &[Member], sizes: &str, shared: &mut Shared) -> Modelled<Option<TokenStream>> {
    let group = |member: &Member| {
        let (name, arity, constraint) = (member.name, arity(member.arity), shared.constraint(member.constraint)?);
        Ok(quote!(ir::Group { name: #name, arity: #arity, constraint: #constraint }))
    };
    let groups = members.iter().map(group).collect::<Modelled<Vec<_>>>()?;
    Ok(match op.segment_attributes().position(|name| name == sizes).map(|index| number(op.attributes.len() + index)) {
        Some(slot) => Some(quote!(ir::Groups::with_segments(&[#(#groups),*], #slot))),
        None => (!groups.is_empty()).then(|| quote!(ir::Groups::new(&[#(#groups),*]))),
    })
}

fn attribute(member: &Member, shared: &mut Shared) -> Emitted {
    let (attr, name) = (member.constraint, member.name);
    let constraint = shared.constraint(attr)?;
    let base = if member.arity == Arity::Optional { quote!(optional) } else { quote!(required) };
    let base = quote!(ir::AttributeDefinition::#base(#name, #constraint));
    let default = member.default().map(|value| snippet::constant_attribute(attr, &value)).transpose()?;
    let fixed_type = attr.field("valueType").as_def().and_then(|ty| Snippet::optional(ty.field("builderCall")));
    let syntax = match (Snippet::optional(attr.field("rustSyntax")), fixed_type) {
        (Some(syntax), _) => Some(snippet::closed(&syntax)?),
        (None, Some(ty)) => Some(snippet::closed(&ty).map(|ty| quote!(text::AttributeSyntax::Typed(|| #ty)))?),
        (None, None) => None,
    };
    if default.is_none() && syntax.is_none() {
        return Ok(base);
    }
    let (default, syntax) = (default.iter(), syntax.iter());
    Ok(quote!(ir::AttributeDefinition { #(default: Some(|| #default),)* #(syntax: Some(&#syntax),)* ..#base }))
}

fn result_types(op: &Op) -> Modelled<Option<TokenStream>> {
    if op.traits.computes_result_types() {
        let rust = &op.rust;
        return Ok(Some(quote!(ir::ResultTypes::Computed(<#rust as ir::InferTypes>::infer_types))));
    }
    let Some(rules) = &op.derived_results else { return Ok(None) };
    let inferences = rules.iter().map(members::inference).collect::<Modelled<Vec<_>>>()?;
    Ok(Some(quote!(ir::ResultTypes::Derived(&[#(#inferences),*]))))
}

fn result_names(op: &Op) -> Option<TokenStream> {
    let rust = &op.rust;
    if op.traits.names_results() {
        return Some(quote!(|ir, op, namer| text::NameResults::name_results(#rust(op), ir, namer)));
    }
    let has_names = op.places().any(|place| matches!(place, Place::Result(_)) && !op.member(place).name.is_empty());
    (op.results.len() > 1 && has_names && !op.traits.has("OpAsmOpInterface"))
        .then(|| quote!(text::name_results_after_groups))
}
