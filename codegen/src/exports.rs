//! How one crate's `.td` files reach the build scripts of its dependents: through cargo's `links` metadata.

use std::path::PathBuf;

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
    exports.sort();
    exports.dedup();
    exports
}

/// Tells cargo what this crate exports.
pub(crate) fn publish<'a>(exports: impl Iterator<Item = &'a Export>) {
    let absolute =
        |export: &Export| std::path::absolute(&export.directory).unwrap_or_else(|_| export.directory.clone());
    let pairs: Vec<String> =
        exports.map(|export| format!("{}={}", export.module, absolute(export).display())).collect();
    println!("cargo::metadata={KEY}={}", pairs.join("\t"));
}
