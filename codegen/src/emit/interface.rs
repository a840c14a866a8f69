//! The Rust traits of op interfaces, and their implementations for the ops that only list them.

use foldry_dsl::Def;
use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::{Emitted, docs, snippet};
use crate::model::{Interface, Method, Model, Modelled, Op, Snippet};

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
        "_op" | "_self" => Some(quote!(self)),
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
    Ok(quote! {
        ::foldry::op_interface! { #docs pub trait #rust for #handle { #methods } }
        #extra
    })
}

/// The interfaces of an op that `.td` files declare.
pub(super) fn of_op<'a, 'r>(model: &'a Model<'r>, op: &Op) -> impl Iterator<Item = &'a Interface<'r>> {
    op.traits.of_class("OpInterface").filter_map(|def| model.interfaces.iter().find(|known| known.def == def))
}

/// A call of the op's own method, if it has one that goes by the name of an interface's method.
fn forward(op: &Op, method: &Method) -> Option<TokenStream> {
    let (name, extra) = (method.rust.to_string(), op.def.field("extraClassDeclaration").text());
    let arguments = method.parameters.iter().map(|parameter| &parameter.rust);
    let program = method.takes_program.then(|| quote!(, ir));
    if extra.contains(&format!("fn {name}(")) {
        let name = &method.rust;
        return Some(quote!(Self::#name(self #program #(, #arguments)*)));
    }
    let is_named = |accessor: &&proc_macro2::Ident| **accessor == name || format_ident!("get_{accessor}") == name;
    let accessor = op.places().map(|place| &op.member(place).rust).find(is_named)?;
    (method.takes_program && method.parameters.is_empty()).then(|| quote!(Self::#accessor(self, ir)))
}

/// The `impl` of each interface that the op lists without declaring its methods, if every method has a body.
pub(super) fn implementations(model: &Model, op: &Op) -> Emitted {
    let implementation = |interface: &Interface| {
        let mut methods = Vec::new();
        for method in &interface.methods {
            let written = method.body.as_ref().map(|code| body(method, code)).transpose()?;
            match written.or_else(|| forward(op, method)) {
                Some(body) => methods.push(signature(method).map(|signature| quote!(#signature { #body }))?),
                None if method.default.is_some() => {}
                None => return Ok(TokenStream::new()),
            }
        }
        let (interface, op) = (&interface.rust, &op.rust);
        Ok(quote!(impl #interface for #op { #(#methods)* }))
    };
    let is_listed = |def: &Def| !op.traits.declares_methods(def.name());
    let with_defaults = op.traits.iter().filter(is_listed).filter_map(|def| Snippet::optional(def.field("rustTrait")));
    let rust = &op.rust;
    let with_defaults = with_defaults.map(|name| snippet::ty(&name).map(|name| quote!(impl #name for #rust {})));
    of_op(model, op).filter(|interface| is_listed(&interface.def)).map(implementation).chain(with_defaults).collect()
}
