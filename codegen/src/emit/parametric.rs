//! The Rust types of dialects' types and attributes.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

use super::docs::{docs, member_docs};
use super::interface::{self, Implementor};
use super::parametric_format::{stored, syntax};
use super::{Emitted, builders, number, snippet};
use crate::model::{Model, Modelled, Parameter, Parametric, Predicate, WrittenBuilder, summary};

pub(super) fn parametric(model: &Model, parametric: &Parametric) -> Emitted {
    let Parametric { def, rust, name, parameters, .. } = parametric;
    let (sign, kind, unwrap) = match parametric.is_type {
        true => ("!", quote!(Type), quote!(ty)),
        false => ("#", quote!(Attribute), quote!(attribute)),
    };
    let (docs, definition) = (docs(&format!("{sign}{name}"), *def), definition(model, parametric)?);
    let types = parameters.iter().map(|parameter| snippet::ty(&parameter.ty)).collect::<Modelled<Vec<_>>>()?;
    let (idents, indices): (Vec<_>, Vec<_>) = parameters.iter().map(|it| &it.rust).zip((0..).map(number)).unzip();
    let accessor_docs = parameters.iter().map(|it| member_docs("parameter", it.name, it.summary));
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
        format: || &const { text::ParameterFormat(#syntax) },
        verify: #verify,
        self_type: #self_type,
        markers: &[#(#markers),*],
        interfaces: || &[#(&(#handles::foldry_view::<#rust> as fn(#erased) -> #handles)),*],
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
    if parser.is_some() || printer.is_some() {
        let [read, write] = [parser, printer].map(|code| code.as_ref().map(|code| snippet::expression(code, &fill)));
        let parse = read.transpose()?.map_or(quote!(None), |read| quote!(Some(|parser| #read.map(#store))));
        let print = write.transpose()?.map_or(quote!(None), |write| quote!(Some(|writer, value| { #write; })));
        fields.push(quote!(syntax: Some(|| &text::ParameterSyntax { parse: #parse, print: #print })));
    }
    Ok(if fields.is_empty() { base } else { quote!(ir::ParameterDefinition { #(#fields,)* ..#base }) })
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
