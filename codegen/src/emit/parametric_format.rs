//! The text of a dialect's type or attribute: its format as directives, or calls of its own functions.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

use super::spacing::Spacing;
use super::{Emitted, custom, number, snippet};
use crate::model::{Modelled, ParameterArgument, ParameterElement, Parametric};

/// The value of a parameter among `parameters`.
pub(super) fn stored(parametric: &Parametric, index: usize) -> Emitted {
    let (ty, index) = (snippet::ty(&parametric.parameters[index].ty)?, number(index));
    Ok(quote!(parameters[#index].get::<#ty>()))
}

pub(super) fn syntax(parametric: &Parametric) -> Emitted {
    let Parametric { rust, parameters, format, .. } = parametric;
    if let Some(format) = format {
        return Directives { parametric, spacing: Spacing::default() }.list(format, false, None);
    }
    let shown: Vec<usize> = (0..parameters.len()).filter(|&index| !parameters[index].is_self_type).collect();
    let values = shown.iter().map(|&index| stored(parametric, index)).collect::<Modelled<Vec<_>>>()?;
    let (parse, print) = (quote!(#rust::parse(parser)), quote!(#rust::print(writer #(, #values)*)));
    let directive = hooks(parametric, &parse, &print, &shown, false)?;
    Ok(quote!(&[text::ParameterDirective::#directive]))
}

/// The directive that calls `parse`, which gives the parameters at `outputs`, and `print`.
fn hooks(
    parametric: &Parametric,
    parse: &TokenStream,
    print: &TokenStream,
    outputs: &[usize],
    starts_group: bool,
) -> Emitted {
    let locals: Vec<_> = outputs.iter().map(|index| quote::format_ident!("value_{index}").to_token_stream()).collect();
    let types =
        outputs.iter().map(|&index| snippet::ty(&parametric.parameters[index].ty)).collect::<Modelled<Vec<_>>>()?;
    let (bind, indices) = (custom::bind_outputs(parse, &locals, starts_group), outputs.iter().copied().map(number));
    Ok(quote!(Custom {
        parse: |parser, parameters| {
            #bind
            #(parameters[#indices] = <#types as ir::ParameterValue>::into_parameter(#locals);)*
            Ok(true)
        },
        print: |writer, parameters| { #print; },
    }))
}

struct Directives<'a, 'r> {
    parametric: &'a Parametric<'r>,
    spacing: Spacing,
}

fn positions(indices: &[usize]) -> TokenStream {
    let indices = indices.iter().copied().map(number);
    quote!(&[#(#indices),*])
}

impl Directives<'_, '_> {
    /// `anchor` is the position of an element that is there whenever the list is.
    fn list(&mut self, elements: &[ParameterElement], is_optional: bool, anchor: Option<usize>) -> Emitted {
        let first = elements.iter().position(|element| !matches!(element, ParameterElement::Blank(_)));
        let mut directives = Vec::new();
        for (position, element) in elements.iter().enumerate() {
            let (space, directive) = match element {
                &ParameterElement::Blank(blank) => (self.spacing.blank(blank), None),
                ParameterElement::Literal(text) => (self.spacing.literal(text), Some(quote!(Literal(#text)))),
                &ParameterElement::Parameter { index, is_qualified } => {
                    self.parameter(index, is_qualified, anchor == Some(position))
                }
                ParameterElement::List(indices) => {
                    (self.spacing.value(), Some(positions(indices)).map(|indices| quote!(List(#indices))))
                }
                ParameterElement::Struct(indices) => {
                    (self.spacing.value(), Some(positions(indices)).map(|indices| quote!(Struct(#indices))))
                }
                ParameterElement::Optional(group) => {
                    let (anchors, inverted) = (positions(&group.anchor().parameters()), group.is_inverted);
                    let then = self.list(&group.then, true, (!inverted).then_some(group.anchor))?;
                    let otherwise = self.list(&group.otherwise, false, inverted.then_some(group.anchor))?;
                    (
                        None,
                        Some(
                            quote!(Optional { anchors: #anchors, inverted: #inverted, then: #then, otherwise: #otherwise }),
                        ),
                    )
                }
                ParameterElement::Custom(name, span, arguments) => {
                    let (read, written) = self.arguments(arguments)?;
                    let parse = custom::call("parse", name, *span, &quote!(parser #(, #read)*))?;
                    let print = custom::call("print", name, *span, &quote!(writer #(, #written)*))?;
                    let starts_group = is_optional && first == Some(position);
                    (
                        self.spacing.value(),
                        Some(hooks(self.parametric, &parse, &print, &element.parameters(), starts_group)?),
                    )
                }
            };
            directives.extend(space.into_iter().chain(directive));
        }
        Ok(quote!(&[#(text::ParameterDirective::#directives),*]))
    }

    /// A parameter that is left out takes its space with it.
    fn parameter(
        &mut self,
        index: usize,
        is_qualified: bool,
        is_anchor: bool,
    ) -> (Option<TokenStream>, Option<TokenStream>) {
        let (space, has_default, index) =
            (self.spacing.value(), self.parametric.parameters[index].default.is_some(), number(index));
        let directive = if is_qualified { quote!(Qualified(#index)) } else { quote!(Parameter(#index)) };
        if is_anchor || !has_default {
            return (space, Some(directive));
        }
        let then = space.into_iter().chain([directive]);
        (
            None,
            Some(
                quote!(Optional { anchors: &[#index], inverted: false, then: &[#(text::ParameterDirective::#then),*], otherwise: &[] }),
            ),
        )
    }

    /// What the reader of a custom directive gets, and what its writer gets.
    fn arguments(&self, arguments: &[ParameterArgument]) -> Modelled<(Vec<TokenStream>, Vec<TokenStream>)> {
        let (mut read, mut written) = (Vec::new(), Vec::new());
        for argument in arguments {
            let value = match argument {
                &ParameterArgument::Output(index) | &ParameterArgument::Reference(index) => {
                    stored(self.parametric, index)?
                }
                ParameterArgument::Rust(code) => snippet::closed(code)?,
            };
            read.extend((!matches!(argument, ParameterArgument::Output(_))).then(|| value.clone()));
            written.push(value);
        }
        Ok((read, written))
    }
}
