//! How one crate's `.td` files reach the build scripts of its dependents: through cargo's `links` metadata.

use std::collections::BTreeSet;
use std::path::PathBuf;

use proc_macro2::TokenStream;
use quote::quote;

use crate::Error;

const KEY: &str = "FOLDRY_EXPORTS";

/// A directory of `.td` files, and the Rust module in which their records are generated.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub(crate) struct Export {
    pub directory: PathBuf,
    pub module: String,
}

/// What the direct dependencies export, which includes what theirs do.
pub(crate) fn inherited() -> Vec<Export> {
    let variables =
        std::env::vars_os().filter_map(|(name, value)| Some((name.into_string().ok()?, value.into_string().ok()?)));
    let mut exports = Vec::new();
    for (_, list) in variables.filter(|(name, _)| name.starts_with("DEP_") && name.ends_with(KEY)) {
        let pairs = list.split('\t').filter_map(|pair| pair.split_once('='));
        exports.extend(pairs.map(|(module, directory)| Export { directory: directory.into(), module: module.into() }));
    }
    // A directory that arrives by two ways is reached by the shorter.
    exports.sort_by_key(|export| (export.directory.clone(), export.module.len(), export.module.clone()));
    exports.dedup_by(|later, first| later.directory == first.directory);
    exports
}

impl Export {
    /// The same directory for a dependent of `through`, who can only name the crates that it depends on itself.
    pub fn passed_on(&self, through: &Export) -> Self {
        let module = format!("{}::foldry_externals::{}", through.module, self.module.trim_start_matches("::"));
        Self { directory: self.directory.clone(), module }
    }
}

/// The module through which dependents reach the crates of `inherited`.
pub(crate) fn reexports(inherited: &[Export]) -> TokenStream {
    let crates: BTreeSet<&str> =
        inherited.iter().filter_map(|export| export.module.split("::").find(|name| !name.is_empty())).collect();
    let crates = crates.into_iter().filter_map(|name| syn::parse_str::<syn::Ident>(name).ok());
    quote! {
        #[doc(hidden)]
        pub mod foldry_externals {
            #(pub use ::#crates;)*
        }
    }
}

/// Tells cargo what this crate exports.
pub(crate) fn publish<'a>(exports: impl Iterator<Item = &'a Export>) -> Result<(), Error> {
    let pair = |Export { directory, module }: &Export| {
        let refused = |error| Error::File(directory.clone(), error);
        let absolute = std::path::absolute(directory).map_err(refused)?;
        let text = absolute.to_str().filter(|text| !text.contains(char::is_control));
        let reason = "cargo passes on only paths in UTF-8 without tabs or line breaks";
        Ok(format!("{module}={}", text.ok_or_else(|| refused(std::io::Error::other(reason)))?))
    };
    println!("cargo::metadata={KEY}={}", exports.map(pair).collect::<Result<Vec<_>, _>>()?.join("\t"));
    Ok(())
}
