//! Makes rustc's errors and panics name the `.td` file and line of a snippet.
//!
//! Rust has no `#line`. So each of a user's snippets goes into a file whose name ends in that of its `.td` file, at
//! the line and column that it has there, and the generated code includes that file.

use std::cell::RefCell;

use foldry_dsl::{FileId, Sources, Span};
use proc_macro2::TokenStream;
use quote::quote;
use rustc_hash::FxHashMap;

/// A file that the generated code includes from its own directory.
pub(crate) struct SnippetFile {
    pub name: String,
    pub text: String,
}

/// A snippet with its placeholders filled in, and the text that goes around it.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Placed {
    span: Span,
    text: String,
    brackets: [String; 2],
}

struct Collection {
    prefix: String,
    /// The names of the `.td` files that are not in the prelude.
    sources: FxHashMap<FileId, String>,
    names: FxHashMap<Placed, String>,
}

thread_local! {
    /// Snippets are turned into Rust at the leaves of every emitter, which stay plain functions this way.
    static COLLECTION: RefCell<Option<Collection>> = const { RefCell::new(None) };
}

/// Runs `emit`, and gives the files for the snippets that it meets. Their names start with `prefix` and a dot.
pub(crate) fn collect<T>(sources: &Sources, prefix: &str, emit: impl FnOnce() -> T) -> (T, Vec<SnippetFile>) {
    let named = |file| Some((file, sources.path(file).file_name()?.to_string_lossy().replace(char::is_control, "_")));
    let own = sources.files().filter(|&file| !sources.is_embedded(file)).filter_map(named).collect();
    COLLECTION.set(Some(Collection { prefix: prefix.into(), sources: own, names: FxHashMap::default() }));
    let result = emit();
    let names = COLLECTION.take().into_iter().flat_map(|collection| collection.names);
    (result, names.map(|(placed, name)| SnippetFile { name, text: padded(sources, &placed) }).collect())
}

/// The `include!` that stands for a snippet, if files are being collected and it is a user's.
pub(super) fn include(span: Span, text: &str, brackets: [&str; 2]) -> Option<TokenStream> {
    COLLECTION.with_borrow_mut(|collection| {
        let Collection { prefix, sources, names } = collection.as_mut()?;
        let (source, number) = (sources.get(&span.file)?, names.len());
        let placed = Placed { span, text: text.into(), brackets: brackets.map(Into::into) };
        let name = names.entry(placed).or_insert_with(|| format!("{prefix}.{number}.{source}"));
        Some(quote!(include!(#name)))
    })
}

fn padded(sources: &Sources, Placed { span, text, brackets: [open, close] }: &Placed) -> String {
    let (line, column) = sources.line_and_column(*span);
    let (lines, taken) = (line as usize - 1, if line == 1 { open.len() } else { 0 });
    let blanks = (column as usize - 1).saturating_sub(taken);
    format!("{open}{}{}{text}\n{close}", "\n".repeat(lines), " ".repeat(blanks))
}
