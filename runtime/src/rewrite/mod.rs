//! Rewriting: patterns and their index, folding from the meaning of ops, and the greedy driver that applies both.

mod cleanup;
mod constants;
mod driver;
pub(crate) mod equivalence;
mod fold;
mod listener;
pub mod observe;
mod pattern;
mod registry;
mod reify;
mod rewriter;
mod rule_set;
mod sinking;
pub mod vocabulary;
mod worklist;

pub use constants::Constant;
pub use driver::*;
pub use fold::*;
pub use listener::*;
pub use pattern::*;
pub use reify::*;
pub use rewriter::*;
pub use rule_set::*;
pub use sinking::sink;
pub(crate) use sinking::sink_in_scope;

pub use crate::ir::meaning::*;
