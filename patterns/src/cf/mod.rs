//! `cf`: branches between blocks.

foldry::include_generated!("cf");
