//! `n`: names that mean something else to Rust or to the runtime, and snippets that tell where they stand.

foldry::include_generated!("names");
