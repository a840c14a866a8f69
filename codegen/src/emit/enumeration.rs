//! The Rust types of enums and of sets of bits.

use proc_macro2::{Literal, TokenStream};
use quote::quote;

use super::docs::docs;
use crate::model::{Enum, EnumCase};

pub(super) fn enumeration(Enum { def, rust, separator, cases }: &Enum) -> TokenStream {
    let (docs, prefers_groups) = (docs(&rust.to_string(), *def), def.field("printBitEnumPrimaryGroups").is_true());
    let cases = cases.iter().map(|EnumCase { rust, keyword, value, .. }| {
        let value = Literal::u64_unsuffixed(*value);
        quote!(#rust = #value as #keyword)
    });
    match separator {
        Some(separator) => {
            quote!(
                ::foldry::bit_set! { #docs #rust joined by #separator preferring groups #prefers_groups { #(#cases),* } }
            )
        }
        None => quote!(::foldry::enumeration! { #docs #rust { #(#cases),* } }),
    }
}
