//! `memref`: buffers.

foldry::include_generated!("memref");
