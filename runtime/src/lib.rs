//! The runtime of Foldry: programs in MLIR's language, their text, the verifier, the greedy driver and passes.
//!
//! ```
//! use foldry::prelude::*;
//!
//! let mut context = Context::new();
//! context.allow_unregistered(true);
//! let ir = foldry::parse(&context, "example.mlir", r#"%0 = "demo.make"() : () -> i32"#)?;
//! assert_eq!(ir.to_string(), "module {\n  %0 = \"demo.make\"() : () -> i32\n}\n");
//! # Ok::<(), Diagnostic>(())
//! ```

pub mod builtin;
pub mod checker;
pub mod diagnostic;
pub mod ir;
pub mod passes;
pub mod rewrite;
pub mod text;
#[cfg(feature = "tool")]
pub mod tool;
pub mod verify;

pub use diagnostic::Diagnostic;
pub use ir::{Context, Ir};

/// Reads and verifies a program. `name` is what diagnostics call the text.
pub fn parse(context: &Context, name: &str, text: impl Into<String>) -> Result<Ir, Diagnostic> {
    let mut ir = text::parse_unverified(context, diagnostic::Source::new(name, text))?;
    let root = ir.root();
    verify::verify_and_remember(&mut ir, &[root]).map(|()| ir)
}

/// What dialects, rules and passes usually need. Snippets in `.td` files see all of it.
pub mod prelude {
    pub use crate::builtin::*;
    pub use crate::diagnostic::Diagnostic;
    pub use crate::ir::*;
    pub use crate::passes::{Pass, PassDefinition, PassOptions, Pipeline, Progress};
    pub use crate::rewrite::{
        AnyReifyShapes, Canonicalize, Fold, FoldResult, Folded, Need, Pattern, PatternInfo, ReifyShapes, Rewriter,
        RuleSet,
    };
    pub use crate::text::{CustomSyntax, NameResults, Namer, ParseResult, Parser, Printer};
    pub use crate::verify::{Verify, VerifyRegions};
}

/// Includes what `foldry_codegen::Builder::generate` wrote under this name: the op types, the rules, and
/// `register(&mut Context)`. Snippets see the items of the module in which this stands.
#[macro_export]
macro_rules! include_generated {
    ($name:literal) => {
        include!(concat!(env!("OUT_DIR"), "/", $name, ".rs"));
    };
}
