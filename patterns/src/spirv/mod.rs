//! `spirv`: the integer and logical ops of SPIR-V.

foldry::include_generated!("spirv");
