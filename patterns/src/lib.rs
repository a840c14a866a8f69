//! The dialects that come with Foldry, with their rules. Each module is one dialect, and a cargo feature.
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

#[cfg(feature = "affine")]
pub mod affine;
#[cfg(feature = "arith")]
pub mod arith;
#[cfg(feature = "bufferization")]
pub mod bufferization;
#[cfg(feature = "cf")]
pub mod cf;
#[cfg(feature = "func")]
pub mod func;
#[cfg(feature = "linalg")]
pub mod linalg;
#[cfg(feature = "math")]
pub mod math;
#[cfg(feature = "memref")]
pub mod memref;
#[cfg(feature = "scf")]
pub mod scf;
#[cfg(feature = "shape")]
pub mod shape;
#[cfg(feature = "spirv")]
pub mod spirv;
#[cfg(feature = "tensor")]
pub mod tensor;
#[cfg(feature = "test")]
pub mod test;
#[cfg(feature = "ub")]
pub mod ub;

/// Registers each dialect whose feature is on, with its rules.
pub fn register(context: &mut foldry::Context) {
    let dialects: &[fn(&mut foldry::Context)] = &[
        #[cfg(feature = "affine")]
        affine::register,
        #[cfg(feature = "arith")]
        arith::register,
        #[cfg(feature = "bufferization")]
        bufferization::register,
        #[cfg(feature = "cf")]
        cf::register,
        #[cfg(feature = "func")]
        func::register,
        #[cfg(feature = "linalg")]
        linalg::register,
        #[cfg(feature = "math")]
        math::register,
        #[cfg(feature = "memref")]
        memref::register,
        #[cfg(feature = "scf")]
        scf::register,
        #[cfg(feature = "shape")]
        shape::register,
        #[cfg(feature = "spirv")]
        spirv::register,
        #[cfg(feature = "tensor")]
        tensor::register,
        #[cfg(feature = "test")]
        test::register,
        #[cfg(feature = "ub")]
        ub::register,
    ];
    dialects.iter().for_each(|register| register(context));
}

/// Runs the example of the manual's page on the library.
#[cfg(doctest)]
#[doc = include_str!("../../docs/library.md")]
struct Manual;
