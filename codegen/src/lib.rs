//! Turns op definitions and rewrite rules in TableGen into Rust for the `foldry` crate. Call it from `build.rs`:
//!
//! ```no_run
//! fn main() -> Result<(), foldry_codegen::Error> {
//!     foldry_codegen::Builder::new().file("src/rules.td").generate("poly")
//! }
//! ```
//!
//! The records go through `model`, `check`, `emit` and `layout`, once.
#![allow(clippy::needless_doctest_main)]

mod builder;
mod check;
mod emit;
mod error;
mod exports;
mod layout;
mod markdown;
mod model;
mod prelude;
mod reference;

pub use builder::{Builder, Compilation};
pub use error::Error;
