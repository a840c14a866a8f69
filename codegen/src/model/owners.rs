//! In which Rust module each record is generated.

use foldry_dsl::{Def, FileId, Sources};
use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};
use rustc_hash::FxHashMap;

use super::{Modelled, identifier};
use crate::Error;
use crate::exports::Export;

/// Which module each file's records are generated in, unless it is the one of this build.
pub(crate) struct Owners {
    modules: FxHashMap<FileId, TokenStream>,
}

impl Owners {
    pub fn new(sources: &Sources, externals: &[Export]) -> Result<Self, Error> {
        let mut directories = Vec::new();
        for Export { directory, module } in externals {
            let path: syn::Path = syn::parse_str(module).map_err(|_| Error::ModulePath(module.clone()))?;
            directories.push((
                directory.canonicalize().map_err(|error| Error::File(directory.clone(), error))?,
                path.into_token_stream(),
            ));
        }
        let owner = |file| {
            let may_be_external = !directories.is_empty() && !sources.is_embedded(file);
            let path = may_be_external.then(|| sources.path(file).canonicalize())?.ok()?;
            let around = directories.iter().filter(|(directory, _)| path.starts_with(directory));
            Some((file, around.max_by_key(|(directory, _)| directory.as_os_str().len())?.1.clone()))
        };
        Ok(Self { modules: sources.files().filter_map(owner).collect() })
    }

    pub fn is_own(&self, def: Def) -> bool {
        !self.modules.contains_key(&def.span().file)
    }

    /// The other modules from which files were read, in the order of their paths.
    pub fn modules(&self) -> Vec<&TokenStream> {
        let by_text: std::collections::BTreeMap<String, _> =
            self.modules.values().map(|module| (module.to_string(), module)).collect();
        by_text.into_values().collect()
    }

    /// The Rust item of this name that is generated for `def`.
    pub fn item(&self, def: Def, name: &str) -> Modelled<RustItem> {
        Ok(RustItem { module: self.modules.get(&def.span().file).cloned(), ident: identifier(name, def.span())? })
    }
}

/// A generated Rust type, here or in another module.
#[derive(Clone)]
pub(crate) struct RustItem {
    pub module: Option<TokenStream>,
    pub ident: Ident,
}

impl ToTokens for RustItem {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let (module, ident) = (self.module.iter(), &self.ident);
        tokens.extend(quote!(#(#module::)* #ident));
    }
}
