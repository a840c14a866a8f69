//! The handle of an op, with everything that belongs to it.

use quote::quote;

use super::docs::docs;
use super::interface::Implementor;
use super::shared::Shared;
use super::{Emitted, accessors, builders, definition, snippet};
use crate::model::{Model, Op};

pub(super) fn op(model: &Model, op: &Op, shared: &mut Shared) -> Emitted {
    let (name, docs) = (&op.rust.ident, docs(&op.name, op.def));
    let (definition, accessors, builders) =
        (definition::table(model, op, shared)?, accessors::accessors(op)?, builders::builders(op)?);
    let extra = snippet::methods(name, op.def.field("extraClassDeclaration"))?;
    let members = op.places().map(|place| &op.member(place).rust);
    let readers = members.chain(op.derived_attributes.iter().map(|attribute| &attribute.rust)).collect();
    let implementations =
        Implementor { def: op.def, rust: name, traits: &op.traits, accessors: readers }.implementations(model)?;
    Ok(quote! {
        #docs
        #[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
        pub struct #name(ir::Op);

        impl ir::OpHandle for #name {
            const DEFINITION: &'static ir::OpDefinition = {
                static DEFINITION: ir::OpDefinition = #definition;
                &DEFINITION
            };
            #[inline]
            fn wrap(op: ir::Op) -> Self { Self(op) }
            #[inline]
            fn op(self) -> ir::Op { self.0 }
        }

        impl #name {
            #builders
            #accessors
        }

        #extra
        #implementations
    })
}
