//! `scf`: structured control flow.
//!
//! A builder such as [`IfOp::with_blocks`] makes an op with empty blocks, which the caller fills and ends.

mod canonicalize;
mod choices;
mod for_loop;
mod forall;
mod parallel;
pub(crate) mod regions;
mod while_loop;

pub use self::forall::Dimension;

foldry::include_generated!("scf");
