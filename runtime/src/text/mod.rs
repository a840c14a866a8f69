//! MLIR 22's text. `read` turns it into a program and `write` turns a program into it; `syntax` holds the tables
//! and hooks through which ops, types and attributes extend both.

pub mod function;
mod read;
mod shapes;
mod stored;
mod syntax;
mod write;

pub use read::*;
pub use syntax::*;
pub use write::*;
