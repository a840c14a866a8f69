//! A dialect that knows no other.

foldry::include_generated!("base");
