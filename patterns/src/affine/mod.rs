//! `affine`: loops and memory accesses with affine bounds and indices.

mod accesses;
mod condition;
mod for_loop;
mod maps;
mod parallel;
mod roles;
mod validity;

pub use self::roles::{is_valid_dimension, is_valid_symbol};

foldry::include_generated!("affine");
