//! `tensor`: tensors as values.

foldry::include_generated!("tensor");
