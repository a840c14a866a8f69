//! `ub`: poison.

foldry::include_generated!("ub");
