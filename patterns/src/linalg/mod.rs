//! `linalg`: loop nests over tensors and buffers.

foldry::include_generated!("linalg");
