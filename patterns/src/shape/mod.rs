//! `shape`: sizes and shapes.

foldry::include_generated!("shape");
