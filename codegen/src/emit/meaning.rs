//! The `Meaning` of an op.

use proc_macro2::TokenStream;
use quote::quote;

use super::{number, snippet};
use crate::model::{Modelled, Op, Place, Snippet, identifier};

pub(super) fn meaning(op: &Op) -> Modelled<Option<TokenStream>> {
    let Some(value) = Snippet::optional(op.def.field("meaning")) else { return Ok(None) };
    let (rust, read) = (&op.rust, identifier(op.def.field("meaningReads").text(), op.def.span())?);
    // An operand that is not known ends the snippet, but only once it is reached. So a condition such as
    // `$rhs.is_all_ones() && $lhs.is_signed_min()` is decided by the divisor alone where it can be.
    let fill = |name: &str| match (name, op.find(name, value.span)) {
        ("_inputs", _) => Some(quote!(inputs)),
        ("_format", _) => Some(quote!(inputs.result_type().float_format()?)),
        ("_type", _) => Some(quote!(inputs.result_type())),
        ("_width", _) => Some(quote!(inputs.result_width())),
        (_, Ok(Place::Operand(index))) => Some(number(index)).map(|index| quote!(inputs.#read(#index)?)),
        (_, Ok(Place::Attribute(slot))) => {
            Some(&op.attributes[slot].rust).map(|accessor| quote!(#rust(inputs.op).#accessor(inputs.ir)))
        }
        _ => None,
    };
    let condition = |field| match Snippet::optional(op.def.field(field)) {
        Some(code) => snippet::expression(&code, &fill).map(|holds| quote!(Some(|inputs| Some(#holds)))),
        None => Ok(quote!(None)),
    };
    let (undefined, poison, violates_flags) =
        (condition("undefinedWhen")?, condition("poisonWhen")?, condition("violatesFlagsWhen")?);
    let (approximate, folds) = (condition("approximateWhen")?, condition("foldsWhen")?);
    let (value, propagates_poison) = (snippet::expression(&value, &fill)?, op.def.field("propagatesPoison").is_true());
    let operands = number(op.operands.len());
    Ok(Some(quote!(Some({
        #[inline(always)]
        fn value(inputs: &rewrite::Inputs) -> Option<rewrite::Scalars> {
            rewrite::IntoScalars::into_scalars(#value)
        }
        const SCALARS: rewrite::Meaning = rewrite::Meaning {
            value,
            undefined: #undefined,
            poison: #poison,
            violates_flags: #violates_flags,
            approximate: #approximate,
            folds: #folds,
            fold_batch: None,
            propagates_poison: #propagates_poison,
        };
        rewrite::Meaning { fold_batch: Some(|batch| batch.fold::<#operands>(&SCALARS)), ..SCALARS }
    }))))
}
