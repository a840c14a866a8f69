//! The matching half of a rule: straight-line tests, with a loop for each pair that may be swapped.

use proc_macro2::TokenStream;
use quote::quote;

use super::terms::{Shape, Terms};
use crate::emit::{Emitted, number, snippet};
use crate::model::rule::{Kind, Test};

/// The body of `apply`, which runs `rewrite` if every test holds.
pub(super) fn matcher(terms: &Terms, tests: &[Test], rewrite: TokenStream) -> Emitted {
    let first_loop = tests.iter().position(|test| matches!(test, Test::Either { .. }));
    let mut body = if first_loop.is_some() { quote!(#rewrite return true;) } else { quote!(#rewrite true) };
    for (index, current) in tests.iter().enumerate().rev() {
        let decline =
            if first_loop.is_some_and(|first| first < index) { quote!(continue) } else { quote!(return false) };
        body = test(terms, current, &decline, body)?;
    }
    Ok(if first_loop.is_some() { quote!(#body false) } else { body })
}

/// One test, followed by `rest`.
fn test(terms: &Terms, test: &Test, decline: &TokenStream, rest: TokenStream) -> Emitted {
    let (name, ir) = (|&variable: &_| terms.name(variable), quote!(ir));
    let bind = |into, value: TokenStream| {
        let into = name(into);
        quote!(let #into = #value;)
    };
    let unwrap = |into, value: TokenStream| {
        let into = name(into);
        quote!(let Some(#into) = #value else { #decline };)
    };
    let unless = |holds: TokenStream| quote!(if !#holds { #decline; });
    let statement = match test {
        Test::Operand { into, op, group } => match (name(op), number(*group), terms.kind(*into), terms.kind(*op)) {
            (op, group, Kind::Values, _) => {
                bind(into, quote!(ir.operand_group(#op, #group).collect::<ir::ValueList>()))
            }
            (op, index, _, Kind::Op(kind))
                if kind.operands[..*group].iter().all(|member| member.arity == crate::model::Arity::One) =>
            {
                bind(into, quote!(ir.operand(#op, #index)))
            }
            (op, group, ..) => unwrap(into, quote!(ir.operand_group(#op, #group).next())),
        },
        Test::Attribute { into, op, slot } => {
            let (op, slot) = (name(op), number(*slot));
            bind(into, quote!(ir.attribute_slots(#op)[#slot]))
        }
        Test::Unpack { into, range } => {
            let (into, range) = (into.iter().map(name), name(range));
            quote!(let [#(#into),*] = #range[..] else { #decline };)
        }
        Test::Either { into, values } => {
            let ([first, second], [left, right]) = (into.each_ref().map(name), values.each_ref().map(name));
            return Ok(quote!(for (#first, #second) in [(#left, #right), (#right, #left)] { #rest }));
        }
        Test::DefinedBy { into, value } => {
            let (value, kind) = (name(value), if let Kind::Op(op) = terms.kind(*into) { Some(&op.rust) } else { None });
            unwrap(into, quote!(ir.defined_by::<#kind>(#value).map(ir::OpHandle::op)))
        }
        Test::Constant { into, value } => {
            let value = name(value);
            unwrap(into, quote!(ir.constant(#value)))
        }
        Test::Present { into, optional } => unwrap(into, quote::ToTokens::into_token_stream(name(optional))),
        Test::Omitted { op, slot } => {
            let (op, slot) = (name(op), number(*slot));
            unless(quote!(ir.has_default_attribute(#op, #slot)))
        }
        Test::Equal(left, right) => {
            let is_optional = [left, right].map(|term| terms.shape(term) == Shape::Optional);
            let side = |term, is_this_optional: bool| {
                terms
                    .term(term, &ir)
                    .map(|it| if is_optional.contains(&true) && !is_this_optional { quote!(Some(#it)) } else { it })
            };
            let (left, right) = (side(left, is_optional[0])?, side(right, is_optional[1])?);
            quote!(if #left != #right { #decline; })
        }
        Test::Holds { predicate, subject, arguments } => {
            unless(snippet::predicate(predicate, &terms.placeholders(subject.as_ref(), arguments, &ir)?)?)
        }
        Test::Compute { into, code, arguments } => {
            unwrap(into, snippet::expression(code, &terms.placeholders(None, arguments, &ir)?)?)
        }
        Test::PlanConstant { into, value, ty } => {
            let (value, ty) = (terms.term(value, &ir)?, ty.as_ref().map(|ty| terms.term(ty, &ir)).transpose()?);
            let ty = ty.map_or_else(|| quote!(#value.ty()), |ty| quote!(Some(#ty)));
            unwrap(into, quote!(#ty.and_then(|ty| rewriter.plan_constant(#value, ty, ir.definition(root)))))
        }
        Test::NotFromRoot(term) => {
            let values = terms.values(term, &ir)?;
            quote!(if #values.iter().any(|&value| ir.defining_op(value) == Some(root)) { #decline; })
        }
    };
    Ok(quote!(#statement #rest))
}
