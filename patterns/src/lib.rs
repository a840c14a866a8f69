//! The dialects that come with Foldry, with their rules. Each module is one dialect.
//!
//! ```
//! use foldry::prelude::*;
//!
//! let mut context = Context::new();
//! foldry_patterns::register(&mut context);
//! let text = "func.func @f(%x: i32) -> i32 { %0 = arith.subi %x, %x : i32  return %0 : i32 }";
//! let mut ir = foldry::parse(&context, "example.mlir", text)?;
//! Pipeline::parse(&context, "builtin.module(canonicalize)")?.run(&mut ir)?;
//! assert!(ir.to_string().contains("return %c0_i32 : i32"));
//! # Ok::<(), Diagnostic>(())
//! ```

// Generated code names the other dialects as a user's crate would.
extern crate self as foldry_patterns;

pub mod affine;
pub mod arith;
pub mod bufferization;
pub mod cf;
pub mod func;
pub mod linalg;
pub mod math;
pub mod memref;
pub mod scf;
pub mod shape;
pub mod spirv;
pub mod tensor;
pub mod test;
pub mod ub;

/// Registers every bundled dialect with its rules.
pub fn register(context: &mut foldry::Context) {
    affine::register(context);
    arith::register(context);
    bufferization::register(context);
    cf::register(context);
    func::register(context);
    linalg::register(context);
    math::register(context);
    memref::register(context);
    scf::register(context);
    shape::register(context);
    spirv::register(context);
    tensor::register(context);
    test::register(context);
    ub::register(context);
}
