//! `test`: small ops with regions, to try passes on.

foldry::include_generated!("test");
