//! The Rust types of enums, and of dialects' types and attributes.

use proc_macro2::{Literal, TokenStream};
use quote::quote;

use super::spacing::Spacing;
use super::{Emitted, doc_line, docs, number, snippet};
use crate::model::{Enum, EnumCase, ParameterElement, Parametric};

pub(super) fn enumeration(Enum { rust, summary, separator, cases }: &Enum) -> TokenStream {
    let docs = doc_line(&format!("`{rust}`: {}", summary.replace(['\n', '\r'], " ")));
    let cases = cases.iter().map(|EnumCase { rust, keyword, value }| {
        let value = Literal::u64_unsuffixed(*value);
        quote!(#rust = #value as #keyword)
    });
    match separator {
        Some(separator) => quote!(::foldry::bit_set! { #docs #rust joined by #separator { #(#cases),* } }),
        None => quote!(::foldry::enumeration! { #docs #rust { #(#cases),* } }),
    }
}

fn directives(format: &[ParameterElement]) -> Vec<TokenStream> {
    let (mut spacing, mut directives) = (Spacing::default(), Vec::new());
    for element in format {
        let (needs_space, directive) = match *element {
            ParameterElement::Blank(blank) => (spacing.blank(blank), None),
            ParameterElement::Literal(text) => (spacing.literal(text), Some(quote!(Literal(#text)))),
            ParameterElement::Parameter(index) => {
                (spacing.value(), Some(number(index)).map(|index| quote!(Parameter(#index))))
            }
        };
        directives.extend(needs_space.into_iter().chain(directive));
    }
    directives
}

pub(super) fn parametric(parametric: &Parametric) -> Emitted {
    let Parametric { rust, name, parameters, .. } = parametric;
    let (sign, kind, data, unwrap) = match parametric.is_type {
        true => ("!", quote!(ir::Type), quote!(ir::TypeData), quote!(ty)),
        false => ("#", quote!(ir::Attribute), quote!(ir::AttributeData), quote!(attribute)),
    };
    let (docs, directives) = (docs(&format!("{sign}{name}"), parametric.def), directives(&parametric.format));
    let types = parameters.iter().map(|parameter| snippet::ty(&parameter.ty)).collect::<Result<Vec<_>, _>>()?;
    let (idents, names): (Vec<_>, Vec<_>) =
        parameters.iter().map(|parameter| (&parameter.rust, parameter.name)).unzip();
    let (indices, accessor_docs) =
        ((0..parameters.len()).map(number), names.iter().map(|name| doc_line(&format!("The parameter `{name}`."))));
    Ok(quote! {
           #docs
           #[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
           pub struct #rust(#kind, &'static ir::Parametric);

           impl #rust {
               /// Its name, parameters and text.
               pub const DEFINITION: &'static ir::ParametricDefinition = {
                   static DEFINITION: ir::ParametricDefinition = ir::ParametricDefinition {
                       name: #name,
                       parameters: &[#(ir::ParameterDefinition { name: #names, kind: <#types as ir::ParameterValue>::KIND }),*],
                       syntax: text::ParametricSyntax::Format(&[#(text::ParameterDirective::#directives),*]),
                       verify: None,
    markers: &[],
                   };
                   &DEFINITION
               };

               /// The one with these parameters.
               pub fn new(#(#idents: #types),*) -> Self {
                   let parameters = Box::new([#(ir::ParameterValue::into_parameter(#idents)),*]);
                   let erased = #kind::new(#data::Parametric(ir::Parametric { definition: Self::DEFINITION, parameters }));
                   Self::cast(erased).expect("it has this definition")
               }

               /// The typed form, if it is one of these.
               #[inline]
               pub fn cast(erased: #kind) -> Option<Self> {
                   erased.as_parametric().filter(|it| it.definition == Self::DEFINITION).map(|it| Self(erased, it))
               }

               /// The untyped form.
               #[inline]
               pub fn #unwrap(self) -> #kind { self.0 }

               #(
                   #accessor_docs
                   #[inline]
                   pub fn #idents(self) -> #types { self.1.get(#indices) }
               )*
           }
       })
}
