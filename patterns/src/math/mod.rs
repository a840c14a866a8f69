//! `math`: mathematical functions.

foldry::include_generated!("math");
