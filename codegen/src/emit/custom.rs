//! `custom<Name>( … )` in an op's format: calls of the functions `parse_name` and `print_name`.

use foldry_dsl::Span;
use heck::ToSnakeCase;
use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::{Emitted, number, snippet};
use crate::model::{Arity, Element, ElementKind, Modelled, Op, Place, Snippet};

/// A call of one of a directive's two functions. If it does not fit the function, rustc points at the directive.
pub(super) fn call(verb: &str, name: &str, span: Span, arguments: &TokenStream) -> Emitted {
    snippet::applied(&Snippet { text: format!("{verb}_{}($0)", name.to_snake_case()), span }, "0", arguments)
}

/// Statements that run `call` and bind what it has read. At the start of an optional group it may have read nothing.
pub(super) fn bind_outputs(call: &TokenStream, outputs: &[TokenStream], starts_group: bool) -> TokenStream {
    let pattern = if let [only] = outputs { only.clone() } else { quote!((#(#outputs),*)) };
    if starts_group {
        quote!(let Some(#pattern) = #call? else { return Ok(false) };)
    } else {
        quote!(let #pattern = #call?;)
    }
}

pub(super) fn directive(op: &Op, element: &Element, starts_group: bool, elided: &[&str]) -> Emitted {
    let ElementKind::Custom(name, arguments) = &element.kind else { return Ok(TokenStream::new()) };
    let (mut inputs, mut outputs, mut stores, mut printed) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for (index, argument) in arguments.iter().enumerate() {
        let local = format_ident!("argument_{index}");
        match &argument.kind {
            ElementKind::Rust(code) => {
                let value = snippet::closed(code)?;
                inputs.push((local, value.clone()));
                printed.push(value);
            }
            ElementKind::Dictionary { .. } => printed.push(quote!(&[#(#elided),*])),
            ElementKind::Reference(inner) => {
                inputs.push((local, so_far(op, inner)?));
                printed.push(in_program(op, inner)?);
            }
            _ => {
                stores.push(store(op, argument, &quote!(#local))?);
                outputs.push(quote!(#local));
                printed.push(in_program(op, argument)?);
            }
        }
    }
    let (locals, values): (Vec<_>, Vec<_>) = inputs.into_iter().unzip();
    let parse = call("parse", name, element.span, &quote!(parser, state #(, #locals)*))?;
    let print = call("print", name, element.span, &quote!(printer, op #(, #printed)*))?;
    let bind = bind_outputs(&parse, &outputs, starts_group);
    Ok(quote!(Custom {
        parse: |parser, pieces, state| {
            #(let #locals = #values;)*
            #bind
            #(#stores)*
            Ok(true)
        },
        print: |printer, op| {
            let ir = printer.ir();
            #print;
        },
    }))
}

/// The member that an argument is about, and whether it stands for the types of that.
fn subject(argument: &Element) -> Modelled<(Place, bool)> {
    let place =
        argument.subject().ok_or_else(|| foldry_dsl::Diagnostic::error(argument.span, "expected a variable"))?;
    Ok((place, matches!(argument.kind, ElementKind::Type { .. })))
}

/// Hands what a function has read to the reader.
fn store(op: &Op, argument: &Element, local: &TokenStream) -> Emitted {
    let (place, is_type) = subject(argument)?;
    let index = number(place.index());
    let add = match place {
        Place::Attribute(_) => return Ok(quote!(state.attributes[#index] = #local.into();)),
        Place::Operand(_) if is_type => quote!(add_operand_type),
        Place::Operand(_) => quote!(add_operand),
        Place::Result(_) => quote!(add_result_type),
        Place::Region(_) => quote!(add_region),
        Place::Successor(_) => quote!(add_successor),
    };
    Ok(match op.member(place).arity {
        Arity::One => quote!(pieces.#add(#index, #local);),
        _ => quote!(for item in #local { pieces.#add(#index, item); }),
    })
}

/// What the reader has got for a member.
fn so_far(op: &Op, argument: &Element) -> Emitted {
    let (place, is_type) = subject(argument)?;
    let (member, index) = (op.member(place), number(place.index()));
    let items = match place {
        Place::Attribute(_) => {
            let value = quote!(state.attribute_or_default(#index));
            return Ok(if is_optional_attribute(op, place) { value } else { quote!(parser.referred(#value)?) });
        }
        Place::Operand(_) if is_type => quote!(pieces.operand_types(#index)),
        Place::Operand(_) => quote!(pieces.operands(#index)),
        Place::Result(_) => quote!(pieces.result_types(#index)),
        Place::Region(_) => quote!(&pieces.regions(#index)),
        Place::Successor(_) => quote!(&pieces.successors(#index)),
    };
    Ok(match member.arity {
        Arity::One => quote!(parser.referred((#items).first().copied())?),
        Arity::Optional => quote!(#items.first().copied()),
        Arity::Variadic => items,
    })
}

fn is_optional_attribute(op: &Op, place: Place) -> bool {
    op.member(place).arity == Arity::Optional && op.member(place).default().is_none()
}

/// What the op that is being printed has for a member.
fn in_program(op: &Op, argument: &Element) -> Emitted {
    let (place, is_type) = subject(argument)?;
    let (rust, member, index) = (&op.rust, op.member(place), number(place.index()));
    let accessor = &member.rust;
    let value = quote!(#rust(op).#accessor(ir));
    Ok(match (place, member.arity) {
        (Place::Attribute(_), _) if is_optional_attribute(op, place) => quote!(ir.attribute_slots(op)[#index]),
        (Place::Attribute(_), _) => quote!(ir.attribute_slots(op)[#index].expect("the op is valid")),
        (Place::Successor(_), Arity::Variadic) => quote!(&#value.collect::<Vec<_>>()),
        _ if !is_type => value,
        (_, Arity::One) => quote!(ir.type_of(#value)),
        (_, Arity::Optional) => quote!(#value.map(|value| ir.type_of(value))),
        (_, Arity::Variadic) => quote!(&#value.map(|value| ir.type_of(value)).collect::<ir::TypeList>()),
    })
}
