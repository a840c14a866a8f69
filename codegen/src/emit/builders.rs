//! The functions that make an op.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, format_ident, quote};

use super::{Emitted, number, snippet};
use crate::model::{Argument, Arity, Member, Modelled, Op, Place, Snippet, WrittenBuilder};

pub(super) fn builders(op: &Op) -> Emitted {
    let written = op.builders.iter().map(|builder| written_builder(op, builder));
    let standard = (!op.def.field("skipDefaultBuilders").is_true()).then(|| standard_builders(op));
    standard.into_iter().chain(written).collect()
}

/// `state` and `create`, which take every member but the regions and the attributes that may be omitted.
fn standard_builders(op: &Op) -> Emitted {
    let given = |&place: &Place| match place {
        Place::Operand(_) | Place::Successor(_) => true,
        Place::Attribute(slot) => !op.attributes[slot].may_be_omitted(),
        Place::Result(_) => !op.infers_results(),
        Place::Region(_) => false,
    };
    let (results, others): (Vec<Place>, Vec<Place>) =
        op.places().filter(given).partition(|place| matches!(place, Place::Result(_)));
    let (mut names, mut types, mut statements) = (Vec::new(), Vec::new(), Vec::new());
    for place in results.into_iter().chain(others) {
        let member = op.member(place);
        let name = if matches!(place, Place::Result(_)) { type_parameter(op, member) } else { member.rust.clone() };
        let (item, list) = match place {
            Place::Attribute(slot) => {
                let (slot, value) = (number(slot), snippet::make_attribute(member.constraint, &quote!(#name))?);
                statements.push(quote!(state.attributes[#slot] = Some(#value);));
                types.push(snippet::ty(&Snippet::new(member.constraint.field("returnType")))?);
                names.push(name);
                continue;
            }
            Place::Result(_) => (quote!(ir::Type), quote!(result_types)),
            Place::Successor(_) => (quote!(ir::Block), quote!(successors)),
            _ => (quote!(ir::Value), quote!(operands)),
        };
        let (ty, statement) = match member.arity {
            Arity::One => (item, quote!(state.#list.push(#name);)),
            Arity::Optional => (quote!(Option<#item>), quote!(state.#list.extend(#name);)),
            Arity::Variadic => (quote!(&[#item]), quote!(state.#list.extend_from_slice(#name);)),
        };
        types.push(ty);
        statements.push(statement);
        names.push(name);
    }
    let (segments, insert) = (segment_sizes(op), insert(op));
    Ok(quote! {
        /// The parts of such an op, to add optional attributes or regions to.
        #[inline]
        pub fn state(#(#names: #types),*) -> ir::OpState {
            let mut state = ir::OpState::new(Self::DEFINITION);
            #(#statements)*
            #segments
            state
        }

        /// Makes such an op.
        #[inline]
        pub fn create(rewriter: &mut rewrite::Rewriter, #(#names: #types),*) -> Self {
            Self(rewriter.#insert(&mut Self::state(#(#names),*)))
        }
    })
}

/// The name of the parameter for the type of a result, which no other member has.
fn type_parameter(op: &Op, result: &Member) -> Ident {
    let name = format_ident!("{}_type", result.rust);
    if op.places().any(|place| op.member(place).rust == name) { format_ident!("{name}_") } else { name }
}

fn insert(op: &Op) -> TokenStream {
    if op.infers_results() { quote!(insert_inferred) } else { quote!(insert) }
}

fn segment_sizes(op: &Op) -> TokenStream {
    let size = |arity, name| match arity {
        Arity::One => quote!(1),
        Arity::Optional => quote!(usize::from(#name.is_some())),
        Arity::Variadic => quote!(#name.len()),
    };
    let operands = op.operands.iter().map(|member| size(member.arity, member.rust.clone()));
    let results = op.results.iter().map(|member| size(member.arity, type_parameter(op, member)));
    let operands =
        op.traits.has("AttrSizedOperandSegments").then(|| quote!(state.set_operand_segments([#(#operands),*]);));
    let results = (op.traits.has("AttrSizedResultSegments") && !op.infers_results())
        .then(|| quote!(state.set_result_segments([#(#results),*]);));
    quote!(#operands #results)
}

/// The parameters of a builder, each with its type.
pub(super) fn parameters(builder: &WrittenBuilder) -> Modelled<Vec<TokenStream>> {
    let parameter = |Argument { rust, ty, .. }: &Argument| snippet::ty(ty).map(|ty| quote!(#rust: #ty));
    builder.parameters.iter().map(parameter).collect()
}

fn written_builder(op: &Op, builder: &WrittenBuilder) -> Emitted {
    let body = snippet::expression(&builder.body, &|name| match name {
        "_state" => Some(quote!(state)),
        "_builder" => Some(quote!(rewriter)),
        "_ir" => Some(quote!(rewriter.ir())),
        _ => builder.parameters.iter().find(|it| it.name == name).map(|it| it.rust.to_token_stream()),
    })?;
    let (name, parameters) = (&builder.rust, parameters(builder)?);
    let infer = op.infers_results().then(|| {
        quote!(if state.result_types.is_empty() {
            state.infer_result_types(rewriter);
        })
    });
    Ok(quote! {
        /// Makes such an op, with a builder of its definition.
        pub fn #name(rewriter: &mut rewrite::Rewriter, #(#parameters),*) -> Self {
            let mut state = ir::OpState::new(Self::DEFINITION);
            #body;
            #infer
            Self(rewriter.insert(&mut state))
        }
    })
}
