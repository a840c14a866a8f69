//! What records are called in Rust, and in which module they are generated.

use foldry_dsl::{Def, Diagnostic, FileId, Sources, Span};
use heck::ToSnakeCase;
use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, format_ident, quote};
use rustc_hash::FxHashMap;

use super::Modelled;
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
            let path = sources.path(file).canonicalize().ok().filter(|_| !sources.is_embedded(file))?;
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

/// A Rust identifier. A keyword is written raw, or with an underscore after it where Rust does not allow that.
pub(crate) fn identifier(name: &str, span: Span) -> Modelled<Ident> {
    let is_word = name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_');
    match name {
        "" => Err(Diagnostic::error(span, "this needs a name")),
        _ if !is_word => Err(Diagnostic::error(span, format!("'{name}' cannot be a name in Rust"))),
        "self" | "Self" | "super" | "crate" | "_" => Ok(format_ident!("{name}_")),
        _ if name.starts_with(|first: char| first.is_ascii_digit()) => Ok(format_ident!("_{name}")),
        _ if name == "gen" || syn::parse_str::<Ident>(name).is_err() => Ok(format_ident!("r#{name}")),
        _ => Ok(format_ident!("{name}")),
    }
}

/// The name of an accessor or a parameter. It stays clear of the names that generated code has for itself.
pub(crate) fn method_name(name: &str, span: Span) -> Modelled<Ident> {
    const TAKEN: &[&str] = &["op", "wrap", "state", "create", "ir", "rewriter", "new", "cast", "ty", "attribute"];
    let name = name.to_snake_case();
    identifier(&if TAKEN.contains(&&*name) { name + "_" } else { name }, span)
}
