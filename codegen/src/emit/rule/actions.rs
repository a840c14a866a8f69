//! The rewriting half of a rule.

use proc_macro2::TokenStream;
use quote::quote;

use super::terms::{Shape, Terms};
use crate::emit::{Emitted, number, snippet};
use crate::model::rule::{Action, ResultTypes, Term};
use crate::model::{Arity, Modelled, Op, Place};

pub(super) fn rewrite(terms: &Terms) -> Emitted {
    let (rule, ir) = (terms.rule, quote!(rewriter.ir()));
    let fused = rule.matched.iter().filter(|_| !rule.actions.is_empty()).map(|&op| terms.name(op));
    let actions = rule.actions.iter().map(|each| action(terms, each, &ir)).collect::<Modelled<Vec<_>>>()?;
    let values = if rule.replacement.iter().all(|term| terms.shape(term) == Shape::One) {
        let values = rule.replacement.iter().map(|term| terms.term(term, &ir)).collect::<Modelled<Vec<_>>>()?;
        quote!([#(#values),*])
    } else {
        terms.term(&Term::List(rule.replacement.clone()), &ir)?
    };
    Ok(quote! {
        #(rewriter.fuse_location(#fused);)*
        #(#actions)*
        let values = #values;
        rewriter.replace(root, &values);
    })
}

fn action(terms: &Terms, action: &Action, ir: &TokenStream) -> Emitted {
    let (into, value) = match action {
        Action::Create { into, op, arguments, types } => (into, create(terms, op, arguments, types, ir)?),
        Action::Call { into, code, arguments } => {
            (into, snippet::expression(code, &terms.placeholders(None, arguments, ir)?)?)
        }
        Action::Constant { into, plan } => {
            let plan = terms.name(*plan);
            (into, quote!(rewriter.constant(#plan)))
        }
    };
    let into = terms.name(*into);
    Ok(quote!(let #into = #value;))
}

fn create(terms: &Terms, op: &Op, arguments: &[Term], types: &ResultTypes, ir: &TokenStream) -> Emitted {
    let (rust, mut statements, mut sizes) = (&op.rust, Vec::new(), Vec::new());
    for (&place, argument) in op.arguments.iter().zip(arguments) {
        let (value, is_one) = (terms.term(argument, ir)?, terms.shape(argument) == Shape::One);
        statements.push(match place {
            Place::Attribute(slot) => {
                let slot = number(slot);
                quote!(state.attributes[#slot] = #value.into();)
            }
            _ if is_one => quote!(state.operands.push(#value);),
            _ => quote!(state.operands.extend(#value);),
        });
        if let Place::Operand(_) = place {
            sizes.push(if is_one { quote!(1) } else { quote!(#value.len()) });
        }
    }
    if op.traits.has("AttrSizedOperandSegments") {
        statements.push(quote!(state.set_operand_segments([#(#sizes),*]);));
    }
    let types = match types {
        ResultTypes::Inferred => None,
        ResultTypes::Given(types) => {
            let types = types.iter().map(|ty| terms.term(ty, ir)).collect::<Modelled<Vec<_>>>()?;
            Some(quote!([#(#types),*]))
        }
        ResultTypes::OfRoot(first) => {
            let (first, count) = (
                number(*first),
                op.results.iter().all(|member| member.arity == Arity::One).then(|| number(op.results.len())),
            );
            let count = count.iter();
            Some(quote!(#ir.result_types(root).skip(#first)#(.take(#count))*))
        }
    };
    let insert = types.map_or_else(
        || quote!(rewriter.insert_inferred(&mut state)),
        |types| quote!(state.result_types.extend(#types); rewriter.insert(&mut state)),
    );
    Ok(quote!({
        let mut state = ir::OpState::new(#rust::DEFINITION);
        #(#statements)*
        #insert
    }))
}
