//! `affine`: loops and memory accesses with affine bounds and indices.

foldry::include_generated!("affine");
