//! A TableGen front end. It turns `.td` text into evaluated records in which every value knows where it was written.
//!
//! The stages are `lexer` (with includes and the preprocessor), `parser`, `resolve`, `evaluate` and `output`.
//! `pipeline` joins them, and what they pass on lies in `store`.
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
mod pipeline;
mod resolve;
mod sources;
mod stack;
mod store;

pub use diagnostic::{Diagnostic, Severity, nearest};
pub use lexer::Loader;
pub use output::{DagView, Def, View};
pub use sources::{FileId, Sources, Span};
pub use store::records::{RecordId, Records};

impl Loader {
    /// Evaluates files as if one included them in order. The files that they include are added to `sources`.
    pub fn load(&self, sources: &mut Sources, files: &[FileId]) -> Result<Records, Diagnostic> {
        let given = sources.clone();
        stack::with_room(move || {
            let (outcome, read) = pipeline::run(self, given.clone(), files);
            *sources = read;
            outcome
        })
    }
}
