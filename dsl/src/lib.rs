//! A TableGen front end. It turns `.td` text into evaluated records in which every value knows where it was written.
//!
//! The stages are `lexer` (with includes and the preprocessor), `parser`, `resolve`, `evaluate` and `output`.
//! What they pass on lies in `store`.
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
        let given = sources.files().count();
        stack::with_room(|| {
            sources.truncate(given);
            let (mut records, mut statements) = (Records::default(), store::pool::roomy());
            let parse = &mut |tokens: &_| parser::parse(tokens, &mut statements);
            let token_count = lexer::tokenize(self, sources, &mut records.heap, files, parse)?;
            records.sources = sources.clone();
            let mut records = resolve::run(&mut statements, evaluate::Evaluator::new(records, token_count))?;
            records.spent = Some(Box::new(statements));
            Ok(records)
        })
    }
}
