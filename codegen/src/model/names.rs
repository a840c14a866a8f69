//! What records are called in Rust, and in which module they are generated.

use foldry_dsl::{Def, Diagnostic, FileId, Sources, Span};
use heck::{ToSnakeCase, ToUpperCamelCase};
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

#[rustfmt::skip]
const KEYWORDS: &[&str] = &[
    "abstract", "as", "async", "await", "become", "box", "break", "const", "continue", "do", "dyn", "else",
    "enum", "extern", "false", "final", "fn", "for", "gen", "if", "impl", "in", "let", "loop",
    "macro", "match", "mod", "move", "mut", "override", "priv", "pub", "ref", "return", "static", "struct",
    "trait", "true", "try", "type", "typeof", "unsafe", "unsized", "use", "virtual", "where", "while", "yield",
];

/// A Rust identifier. A keyword is written raw, or with an underscore after it where Rust does not allow that.
pub(crate) fn identifier(name: &str, span: Span) -> Modelled<Ident> {
    let is_word = name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_');
    match name {
        "" => Err(Diagnostic::error(span, "this needs a name")),
        _ if !is_word => Err(Diagnostic::error(span, format!("'{name}' cannot be a name in Rust"))),
        "self" | "Self" | "super" | "crate" | "_" => Ok(format_ident!("{name}_")),
        _ if name.starts_with(|first: char| first.is_ascii_digit()) => Ok(format_ident!("_{name}")),
        _ if KEYWORDS.contains(&name) => Ok(format_ident!("r#{name}")),
        _ => Ok(format_ident!("{name}")),
    }
}

/// The name of an op's Rust type. It starts with a capital, so that no local variable clashes with it, and it does not
/// hide a name that snippets are likely to use.
pub(super) fn op_type_name(def: Def) -> String {
    const COMMON: &[&str] = &[
        "Attribute",
        "Block",
        "Box",
        "Default",
        "Diagnostic",
        "Err",
        "Float",
        "Int",
        "Ir",
        "Name",
        "None",
        "Ok",
        "Op",
        "Option",
        "Region",
        "Result",
        "Some",
        "String",
        "Type",
        "Value",
        "Vec",
    ];
    let after_prefix = def.name().split_once('_').filter(|(prefix, rest)| !prefix.is_empty() && !rest.is_empty());
    let mut name = match def.field("rustName").text() {
        "" if def.is_anonymous() => def.field("opName").text().to_upper_camel_case() + "Op",
        "" => after_prefix.map_or(def.name(), |(_, rest)| rest).to_owned(),
        given => given.to_owned(),
    };
    name.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
    if COMMON.contains(&&*name) { name + "Op" } else { name }
}

/// The name of an accessor or a parameter. It stays clear of the names that generated code has for itself.
pub(crate) fn method_name(name: &str, span: Span) -> Modelled<Ident> {
    const TAKEN: &[&str] = &[
        "op",
        "wrap",
        "state",
        "create",
        "ir",
        "rewriter",
        "new",
        "cast",
        "ty",
        "attribute",
        "try_new",
        "from_parameters",
    ];
    let name = Some(name.to_snake_case()).filter(|snake| !snake.is_empty()).unwrap_or_else(|| format!("member{name}"));
    identifier(&if TAKEN.contains(&&*name) { name + "_" } else { name }, span)
}
