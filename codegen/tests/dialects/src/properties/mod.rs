//! `p`: properties and derived attributes.

foldry::include_generated!("properties");
