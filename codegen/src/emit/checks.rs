//! The checks in the definition of an op: those of its traits and constraints, and its own.

use foldry_dsl::{Def, Diagnostic, View};
use proc_macro2::TokenStream;
use quote::quote;

use super::members::{placeholder, types_at};
use super::{Emitted, number, snippet};
use crate::model::{Arity, Model, Modelled, Op, Place, Predicate, Snippet, matched_lists, summary};

fn written_checks(op: &Op, def: Def, field: &str) -> Option<Emitted> {
    Snippet::optional(def.field(field)).map(|check| snippet::expression(&check, &|name| placeholder(op, name)))
}

fn require(holds: &TokenStream, message: &str) -> TokenStream {
    quote!(verify::traits::require(ir, op, #holds, #message))
}

fn types_of(op: &Op, name: View) -> Emitted {
    types_at(op.find(name.text(), name.span())?).ok_or_else(|| Diagnostic::error(name.span(), "this has no type"))
}

fn types_match(op: &Op, def: Def) -> Emitted {
    let (sources, targets) = (types_of(op, def.field("lhs"))?, types_of(op, def.field("rhs"))?);
    let expected = snippet::applied(&Snippet::new(def.field("transformer")), "_self", &quote!(source))?;
    let comparator = Snippet::optional(def.field("rustComparator")).filter(|code| code.text != "std::equal_to<>()");
    let holds = match comparator.map(|code| snippet::closed(&code)).transpose()? {
        _ if def.is_a("RangedTypesMatchWith") => quote!(#targets.eq(verify::traits::type_list(#expected))),
        Some(compare) => quote!(#targets.all(|target| #compare(#expected, target))),
        None => quote!(#targets.all(|target| target == #expected)),
    };
    Ok(quote!(#sources.all(|source| #holds)))
}

fn trait_check(model: &Model, op: &Op, def: Def) -> Modelled<Option<TokenStream>> {
    let full_name = |name: &str, span| match model.op_named(name, span, op) {
        _ if name.contains('.') => Ok(name.to_owned()),
        Err(_) if name.rsplit("::").next() == Some("ModuleOp") => Ok("builtin.module".to_owned()),
        found => found.map(|op| op.name.clone()),
    };
    Ok(Some(if let Some(lists) = matched_lists(op, def) {
        let lists = lists.into_iter().filter_map(types_at);
        let holds = quote!(verify::traits::all_equal([#(verify::traits::type_list(#lists)),*]));
        require(&holds, &format!("failed to verify that {}", summary(def)))
    } else if def.is_a("PredOpTrait") {
        def.field("values").items().try_for_each(|name| types_of(op, name).map(drop))?;
        let holds = snippet::predicate(&Predicate::of(def)?, &|name| placeholder(op, name))?;
        require(&holds, &format!("failed to verify that {}", summary(def)))
    } else if def.is_a("TypesMatchWith") {
        require(&types_match(op, def)?, &format!("failed to verify that {}", summary(def)))
    } else if def.name() == "FirstAttrDerivedResultType" {
        let types = types_at(Place::Attribute(0)).filter(|_| !op.attributes.is_empty());
        let types = types
            .ok_or_else(|| Diagnostic::error(op.def.span(), "this op needs an attribute to take its type from"))?;
        let holds = quote!(verify::traits::all_equal(#types.chain(ir.result_types(op))));
        require(&holds, "failed to verify that each result has the type of the first attribute")
    } else if def.is_a("ParentOneOf") {
        let names =
            def.field("parentOps").items().flat_map(|list| list.text().split(',').map(move |name| (name, list)));
        let names = names.map(|(name, list)| full_name(name.trim(), list.span())).collect::<Modelled<Vec<_>>>()?;
        quote!(verify::traits::has_parent(ir, op, &[#(#names),*]))
    } else if def.is_a("SingleBlockImplicitTerminator") {
        let name = full_name(def.field("terminatorOp").text(), def.field("terminatorOp").span())?;
        quote!(verify::traits::ends_with(ir, op, #name))
    } else if def.is_a("FoldryVerifiedTrait") && !def.field("verifyWithRegions").is_true() {
        return written_checks(op, def, "verify").or_else(|| written_checks(op, def, "rustCheck")).transpose();
    } else {
        return written_checks(op, def, "rustCheck").transpose();
    }))
}

/// The check of the constraint on a region or a successor.
fn part_constraint(op: &Op, place: Place) -> Modelled<Option<TokenStream>> {
    let (member, kind, index) = (op.member(place), place.in_words(), number(place.index()));
    let fill = |name: &str| if name == "_self" { Some(quote!(part)) } else { placeholder(op, name) };
    let holds = snippet::predicate(&Predicate::of(member.constraint)?, &fill)?;
    let parts = match place {
        Place::Region(_) => quote!(ir.regions(op).iter().copied()),
        _ => quote!(ir.successors(op)),
    };
    let only = (member.arity == Arity::One).then(|| quote!(.take(1)));
    let message =
        format!("{kind} #{index} ('{}') failed to verify constraint: {}", member.name, summary(member.constraint));
    Ok((holds.to_string() != "true").then(|| require(&quote!(#parts.skip(#index)#only.all(|part| #holds)), &message)))
}

fn closures(checks: impl Iterator<Item = Emitted>) -> Modelled<Vec<TokenStream>> {
    checks.map(|check| check.map(|check| quote!(|ir, op| #check))).collect()
}

pub(super) fn signature_checks(model: &Model, op: &Op) -> Modelled<Vec<TokenStream>> {
    let traits = op.traits.iter().filter(|def| def.field("rustSeesOnlySignature").is_true());
    closures(traits.filter_map(|def| trait_check(model, op, def).transpose()))
}

pub(super) fn checks(model: &Model, op: &Op) -> Modelled<Vec<TokenStream>> {
    let rust = &op.rust;
    let regions = (0..op.regions.len()).filter_map(|index| part_constraint(op, Place::Region(index)).transpose());
    let nested = (0..op.operands.len()).filter_map(|group| {
        let (group, slot) = (number(group), number(op.nested_sizes_slot(Place::Operand(group))?));
        Some(Ok(quote!(verify::traits::nested_sizes(ir, op, #group, #slot))))
    });
    let successors =
        (0..op.successors.len()).filter_map(|index| part_constraint(op, Place::Successor(index)).transpose());
    let traits = op.traits.iter().filter(|def| !def.field("rustSeesOnlySignature").is_true());
    let traits = traits.filter_map(|def| trait_check(model, op, def).transpose());
    let own = op.def.field("hasVerifier").is_true().then(|| Ok(quote!(verify::Verify::verify(#rust(op), ir))));
    closures(nested.chain(regions).chain(successors).chain(traits).chain(own))
}

pub(super) fn region_checks(op: &Op) -> Modelled<Vec<TokenStream>> {
    let rust = &op.rust;
    let traits = op.traits.iter().filter_map(|def| {
        written_checks(op, def, if def.field("verifyWithRegions").is_true() { "verify" } else { "rustRegionCheck" })
    });
    let inferred = op.traits.computes_result_types().then(|| Ok(quote!(verify::traits::inferred_result_types(ir, op))));
    let own = op
        .def
        .field("hasRegionVerifier")
        .is_true()
        .then(|| Ok(quote!(verify::VerifyRegions::verify_regions(#rust(op), ir))));
    closures(traits.chain(inferred).chain(own))
}
