//! `bufferization`: the way from tensors to buffers.

foldry::include_generated!("bufferization");
