//! Rewriting: patterns and their index, folding from the meaning of ops, and the greedy driver that applies both.

mod constants;
mod driver;
mod fold;
mod meaning;
mod pattern;
mod rewriter;
mod rule_set;
pub mod vocabulary;
mod worklist;

pub use constants::Constant;
pub use driver::*;
pub use fold::*;
pub use meaning::*;
pub use pattern::*;
pub use rewriter::*;
pub use rule_set::*;
