//! `cf`: branches between blocks.

mod branch;
pub(crate) mod canonicalize;
mod switch;

pub use self::branch::Target;
pub use self::switch::Case;

foldry::include_generated!("cf");
