//! The Rust traits of interfaces, and their implementations for the definitions that only list them.

use foldry_dsl::Def;
use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, format_ident, quote};

use super::docs::docs;
use super::{Emitted, snippet};
use crate::model::{Interface, Method, Model, Modelled, Snippet, Subject, Traits};

fn signature(method: &Method) -> Emitted {
    let (name, result) = (&method.rust, snippet::ty(&method.result)?);
    let program = method.takes_program.then(|| quote!(, ir: &ir::Ir));
    let names = method.parameters.iter().map(|parameter| &parameter.rust);
    let types = method.parameters.iter().map(|parameter| snippet::ty(&parameter.ty)).collect::<Modelled<Vec<_>>>()?;
    let result = (method.result.text != "()").then(|| quote!(-> #result));
    Ok(quote!(fn #name(self #program #(, #names: #types)*) #result))
}

fn body(method: &Method, code: &Snippet) -> Emitted {
    snippet::expression(code, &|name| match name {
        "_op" | "_type" | "_attr" | "_self" => Some(quote!(self)),
        "_ir" => method.takes_program.then(|| quote!(ir)),
        _ => method.parameters.iter().find(|it| it.name == name).map(|it| &it.rust).map(|rust| quote!(#rust)),
    })
}

pub(super) fn interface(interface: &Interface) -> Emitted {
    let (rust, handle, def) = (&interface.rust.ident, &interface.handle.ident, interface.def);
    let method = |method: &Method| {
        let (docs, signature) = (docs(&method.rust.to_string(), method.def), signature(method)?);
        Ok(match &method.default {
            Some(code) => body(method, code).map(|body| quote!(#docs #signature { #body }))?,
            None => quote!(#docs #signature;),
        })
    };
    let (docs, methods) = (docs(&rust.to_string(), def), interface.methods.iter().map(method).collect::<Emitted>()?);
    let extra = snippet::methods(handle, def.field("extraClassDeclaration"))?;
    let declare = match interface.subject {
        Subject::Op => quote!(op_interface),
        Subject::Type => quote!(type_interface),
        Subject::Attribute => quote!(attribute_interface),
    };
    Ok(quote! {
        ::foldry::#declare! { #docs pub trait #rust for #handle { #methods } }
        #extra
    })
}

/// The `Any…` types of the interfaces among `traits` that have one.
pub(super) fn handles(model: &Model, traits: &Traits) -> Modelled<Vec<TokenStream>> {
    let written = traits.iter().filter_map(|def| Snippet::optional(def.field("rustHandle")));
    let declared = model.declared_interfaces(traits).map(|interface| Ok(interface.handle.to_token_stream()));
    written.map(|handle| snippet::ty(&handle)).chain(declared).collect()
}

/// An op, a type or an attribute, as its interfaces see it.
pub(super) struct Implementor<'a, 'r> {
    pub def: Def<'r>,
    pub rust: &'a Ident,
    pub traits: &'a Traits<'r>,
    pub accessors: Vec<&'a Ident>,
}

impl Implementor<'_, '_> {
    /// A call of its own method, if it has one that goes by the name of an interface's method.
    fn forward(&self, method: &Method, subject: Subject) -> Option<TokenStream> {
        let (name, extra) = (method.rust.to_string(), self.def.field("extraClassDeclaration").text());
        let arguments = method.parameters.iter().map(|parameter| &parameter.rust);
        let program = method.takes_program.then(|| quote!(, ir));
        if extra.contains(&format!("fn {name}(")) {
            let name = &method.rust;
            return Some(quote!(Self::#name(self #program #(, #arguments)*)));
        }
        let is_named = |accessor: &&&Ident| ***accessor == name || format_ident!("get_{}", accessor) == name;
        let accessor = self.accessors.iter().find(is_named)?;
        let fits = method.takes_program == (subject == Subject::Op) && method.parameters.is_empty();
        fits.then(|| quote!(Self::#accessor(self #program)))
    }

    /// Nothing, unless every method has a body.
    fn implementation(&self, interface: &Interface) -> Emitted {
        let mut methods = Vec::new();
        for method in &interface.methods {
            let written = method.body.as_ref().map(|code| body(method, code)).transpose()?;
            match written.or_else(|| self.forward(method, interface.subject)) {
                Some(body) => methods.push(signature(method).map(|signature| quote!(#signature { #body }))?),
                None if method.default.is_some() => {}
                None => return Ok(TokenStream::new()),
            }
        }
        let (interface, rust) = (&interface.rust, self.rust);
        Ok(quote!(impl #interface for #rust { #(#methods)* }))
    }

    /// The `impl` of each interface that it lists without declaring its methods.
    pub fn implementations(&self, model: &Model) -> Emitted {
        let (rust, is_listed) = (self.rust, |def: &Def| !self.traits.declares_methods(def.name()));
        let with_defaults = self.traits.iter().filter_map(|def| {
            let name = Snippet::optional(def.field("rustTrait")).filter(|_| is_listed(&def))?;
            Some(snippet::ty(&name).map(|name| quote!(impl #name for #rust {})))
        });
        // One without methods has nothing to declare.
        let declared = model.declared_interfaces(self.traits);
        let declared = declared.filter(|it| is_listed(&it.def) || it.subject != Subject::Op && it.methods.is_empty());
        declared.map(|interface| self.implementation(interface)).chain(with_defaults).collect()
    }
}
