//! The MLIR reader, then the printer and the passes. Threads must change nothing, and what is printed must read back.
#![no_main]

use std::sync::LazyLock;

use foldry::prelude::*;
use foldry::text::PrintOptions;

static CONTEXT: LazyLock<Context> = LazyLock::new(|| context(false));
static THREADED: LazyLock<Context> = LazyLock::new(|| context(true));

fn context(has_threads: bool) -> Context {
    let mut context = Context::new();
    foldry_patterns::register(&mut context);
    context.allow_unregistered(true);
    context.enable_threads(has_threads);
    context
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let [alone, threaded] = [&CONTEXT, &THREADED].map(|context| foldry::parse(context, "fuzz.mlir", text));
    let shown = |result: &Result<Ir, Diagnostic>| result.as_ref().map_or_else(Diagnostic::to_string, Ir::to_string);
    assert_eq!(shown(&alone), shown(&threaded));
    let Ok(ir) = alone else { return };
    let reads_back = |ir: &Ir, options| {
        foldry::parse(&CONTEXT, "printed.mlir", foldry::text::print(ir, ir.root(), options)).unwrap();
    };
    reads_back(&ir, PrintOptions::default());
    reads_back(&ir, PrintOptions { generic: true, locations: true, ..PrintOptions::default() });
    let pipeline = |passes: &str| Pipeline::parse(&CONTEXT, &format!("builtin.module({passes})")).unwrap();
    let mut rewritten = ir.clone();
    pipeline("control-flow-sink, loop-invariant-code-motion, cse, canonicalize{sink=true}").run(&mut rewritten).unwrap();
    reads_back(&rewritten, PrintOptions { locations: true, ..PrintOptions::default() });
    // Bufferization may refuse a valid program.
    _ = pipeline("one-shot-bufferize{bufferize-function-boundaries allow-return-allocs-from-loops}").run(&mut ir.clone());
});
