//! The MLIR reader, then the printer and the passes. What is printed must read back.
#![no_main]

use std::sync::LazyLock;

use foldry::prelude::*;

static CONTEXT: LazyLock<Context> = LazyLock::new(|| {
    let mut context = Context::new();
    foldry_patterns::register(&mut context);
    context.allow_unregistered(true);
    context.enable_threads(false);
    context
});

libfuzzer_sys::fuzz_target!(|text: &str| {
    let ir = match foldry::parse(&CONTEXT, "fuzz.mlir", text) {
        Ok(ir) => ir,
        Err(error) => return drop(error.to_string()),
    };
    foldry::parse(&CONTEXT, "printed.mlir", ir.to_string()).unwrap();
    let pipeline = |passes: &str| Pipeline::parse(&CONTEXT, &format!("builtin.module({passes})")).unwrap();
    pipeline("control-flow-sink, loop-invariant-code-motion, cse, canonicalize{sink=true}").run(&mut ir.clone()).unwrap();
    // Bufferization may refuse a valid program.
    _ = pipeline("one-shot-bufferize{bufferize-function-boundaries allow-return-allocs-from-loops}").run(&mut ir.clone());
});
