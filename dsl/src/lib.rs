//! A TableGen front end. It turns `.td` text into evaluated records in which every value knows where it was written.
//!
//! The stages are `lexer` (with includes and the preprocessor), `parser`, `resolve`, `evaluate` and `output`.
//!
//! ```
//! use foldry_dsl::{Loader, Sources};
//!
//! let mut sources = Sources::default();
//! let file = sources.add("example.td", "class Twice<int n> { int value = !add(n, n); } def Four : Twice<2>;");
//! let records = Loader::default().load(&mut sources, &[file]).unwrap();
//! assert_eq!(records.def("Four").unwrap().field("value").as_int(), Some(4));
//! ```

mod ast;
mod diagnostic;
mod evaluate;
mod lexer;
mod limits;
mod operator;
mod output;
mod parser;
mod records;
mod resolve;
mod sources;
mod stack;
mod symbols;
mod table;
mod types;
mod value;

use std::path::PathBuf;

pub use diagnostic::{Diagnostic, Severity, nearest};
pub use records::{DagView, Def, Records, View};
pub use sources::{FileId, Sources, Span};
pub use value::RecordId;

/// Where includes are found, and what the preprocessor starts with.
#[derive(Clone, Default, Debug)]
pub struct Loader {
    /// Searched after the directory of the including file.
    pub include_directories: Vec<PathBuf>,
    /// The paths and texts of files that are not on disk, searched last.
    pub embedded_files: &'static [(&'static str, &'static str)],
    /// The macros that are defined from the start.
    pub macros: Vec<String>,
}

impl Loader {
    /// Evaluates files as if one included them in order. The files that they include are added to `sources`.
    pub fn load(&self, sources: &mut Sources, files: &[FileId]) -> Result<Records, Diagnostic> {
        let given = sources.files().count();
        stack::with_room(|| {
            sources.truncate(given);
            let mut symbols = symbols::Symbols::new();
            let tokens = lexer::tokenize(self, sources, &mut symbols, files)?;
            let mut statements = parser::parse(&tokens)?;
            let evaluator = evaluate::Evaluator::new(sources.clone(), symbols, tokens.len());
            drop(tokens);
            resolve::run(&mut statements, evaluator)
        })
    }
}
