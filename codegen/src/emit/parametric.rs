//! The Rust types of dialects' types and attributes.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

use super::docs::{doc_line, docs};
use super::interface::{self, Implementor};
use super::spacing::Spacing;
use super::{Emitted, builders, custom, number, snippet};
use crate::markdown::escaped;
use crate::model::{
    Model, Modelled, Parameter, ParameterArgument, ParameterElement, Parametric, Predicate, WrittenBuilder, summary,
};

pub(super) fn parametric(model: &Model, parametric: &Parametric) -> Emitted {
    let Parametric { def, rust, name, parameters, .. } = parametric;
    let (sign, kind, unwrap) = match parametric.is_type {
        true => ("!", quote!(Type), quote!(ty)),
        false => ("#", quote!(Attribute), quote!(attribute)),
    };
    let (docs, definition) = (docs(&format!("{sign}{name}"), *def), definition(model, parametric)?);
    let types = parameters.iter().map(|parameter| snippet::ty(&parameter.ty)).collect::<Modelled<Vec<_>>>()?;
    let (idents, indices): (Vec<_>, Vec<_>) = parameters.iter().map(|it| &it.rust).zip((0..).map(number)).unzip();
    let accessor_docs = parameters.iter().map(|Parameter { name, summary, .. }| {
        doc_line(format!("The parameter `{name}`. {}", escaped(summary)).trim_end())
    });
    let builders = parametric.builders.iter().map(builder).collect::<Emitted>()?;
    let extra = snippet::methods(rust, def.field("extraClassDeclaration"))?;
    let implementor = Implementor { def: *def, rust, traits: &parametric.traits, accessors: idents.clone() };
    let implementations = implementor.implementations(model)?;
    Ok(quote! {
        ::foldry::parametric! { #docs #rust: #kind as #unwrap }

        impl #rust {
            /// Its name, parameters and text.
            pub const DEFINITION: &'static ir::ParametricDefinition = {
                static DEFINITION: ir::ParametricDefinition = #definition;
                &DEFINITION
            };

            /// The one with these parameters.
            ///
            /// # Panics
            /// If they are not valid.
            #[track_caller]
            pub fn new(#(#idents: #types),*) -> Self {
                ir::Parametric::expect_valid(Self::DEFINITION, Self::try_new(#(#idents),*))
            }

            /// The one with these parameters, or what is wrong with them.
            pub fn try_new(#(#idents: #types),*) -> ::std::result::Result<Self, ::std::string::String> {
                Self::from_parameters([#(ir::ParameterValue::into_parameter(#idents)),*].into())
            }

            #builders

            #(
                #accessor_docs
                #[inline]
                pub fn #idents(self) -> #types { self.1.get(#indices) }
            )*
        }

        #extra
        #implementations
    })
}

fn builder(builder: &WrittenBuilder) -> Emitted {
    let body = snippet::expression(&builder.body, &|name| match name {
        "_get" => Some(quote!(Self::new)),
        _ => builder.parameters.iter().find(|it| it.name == name).map(|it| it.rust.to_token_stream()),
    })?;
    let (name, parameters) = (&builder.rust, builders::parameters(builder)?);
    Ok(quote! {
        /// Makes one with a builder of its definition.
        pub fn #name(#(#parameters),*) -> Self { #body }
    })
}

fn definition(model: &Model, parametric: &Parametric) -> Emitted {
    let Parametric { name, rust, parameters, traits, .. } = parametric;
    let erased = if parametric.is_type { quote!(ir::Type) } else { quote!(ir::Attribute) };
    let handles = interface::handles(model, traits)?;
    let (syntax, verify) = (syntax(parametric)?, verifier(parametric)?);
    let self_type = match parameters.iter().position(|parameter| parameter.is_self_type).map(number) {
        Some(index) => quote!(Some(#index)),
        None => quote!(None),
    };
    let markers =
        traits.iter().filter_map(|def| def.field("cppInterfaceName").as_str().or(def.field("trait").as_str()));
    let parameters = parameters.iter().map(parameter).collect::<Modelled<Vec<_>>>()?;
    Ok(quote!(ir::ParametricDefinition {
        name: #name,
        parameters: &[#(#parameters),*],
        format: #syntax,
        verify: #verify,
        self_type: #self_type,
        markers: &[#(#markers),*],
        interfaces: &[#(&(#handles::foldry_view::<#rust> as fn(#erased) -> #handles)),*],
    }))
}

fn parameter(Parameter { name, ty, default, parser, printer, .. }: &Parameter) -> Emitted {
    let ty = snippet::ty(ty)?;
    let (base, store) =
        (quote!(ir::ParameterDefinition::of::<#ty>(#name)), quote!(<#ty as ir::ParameterValue>::into_parameter));
    let fill = |name: &str| match name {
        "_parser" => Some(quote!(parser)),
        "_printer" => Some(quote!(writer)),
        "_self" => Some(quote!(value.get::<#ty>())),
        _ => None,
    };
    let mut fields = Vec::new();
    if let Some(value) = default.as_ref().map(snippet::closed).transpose()? {
        fields.push(quote!(default: Some(|| #store(#value))));
    }
    if let Some(read) = parser.as_ref().map(|code| snippet::expression(code, &fill)).transpose()? {
        fields.push(quote!(parse: Some(|parser| #read.map(#store))));
    }
    if let Some(write) = printer.as_ref().map(|code| snippet::expression(code, &fill)).transpose()? {
        fields.push(quote!(print: Some(|writer, value| { #write; })));
    }
    Ok(if fields.is_empty() { base } else { quote!(ir::ParameterDefinition { #(#fields,)* ..#base }) })
}

/// The value of a parameter among `parameters`.
fn stored(parametric: &Parametric, index: usize) -> Emitted {
    let (ty, index) = (snippet::ty(&parametric.parameters[index].ty)?, number(index));
    Ok(quote!(parameters[#index].get::<#ty>()))
}

fn all_stored(parametric: &Parametric) -> Modelled<Vec<TokenStream>> {
    (0..parametric.parameters.len()).map(|index| stored(parametric, index)).collect()
}

fn verifier(parametric: &Parametric) -> Emitted {
    let (rust, values) = (&parametric.rust, all_stored(parametric)?);
    let mut checks = Vec::new();
    let mut require = |holds, message: String| checks.push(quote!(if !#holds { return Err(#message.into()); }));
    for (index, Parameter { name, constraint, .. }) in parametric.parameters.iter().enumerate() {
        let Some(constraint) = *constraint else { continue };
        let holds =
            snippet::predicate(&Predicate::of(constraint)?, &|name| (name == "_self").then(|| quote!(subject)))?;
        let (index, kind) =
            (number(index), if constraint.is_a("TypeConstraint") { quote!(Type) } else { quote!(Attribute) });
        require(
            quote!(parameters[#index].get::<Option<ir::#kind>>().is_none_or(|subject| #holds)),
            format!("failed to verify '{name}': {}", summary(constraint)),
        );
    }
    let fill = |name: &str| Some(values[parametric.parameters.iter().position(|it| it.name == name)?].clone());
    for def in parametric.traits.of_class("PredTrait") {
        require(snippet::predicate(&Predicate::of(def)?, &fill)?, format!("failed to verify that {}", summary(def)));
    }
    Ok(match parametric.def.field("genVerifyDecl").is_true() {
        true => quote!(Some(|parameters| { #(#checks)* #rust::verify(#(#values),*) })),
        false if checks.is_empty() => quote!(None),
        false => quote!(Some(|parameters| { #(#checks)* Ok(()) })),
    })
}

fn syntax(parametric: &Parametric) -> Emitted {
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
