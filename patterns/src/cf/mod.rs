//! `cf`: branches between blocks.

mod branch;
mod switch;

pub use self::branch::Target;
pub use self::switch::Case;

foldry::include_generated!("cf");
