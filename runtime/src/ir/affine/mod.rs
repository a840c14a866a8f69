//! Affine expressions, and the maps and integer sets that are made of them.

mod expression;
mod map;
mod simplify;

pub use expression::*;
pub use map::*;
