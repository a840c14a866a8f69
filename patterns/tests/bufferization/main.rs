//! Bufferization keeps the values of random programs, and leaves alone what may not be written.

mod machine;
mod programs;
#[path = "../random/mod.rs"]
mod random;

use foldry::prelude::*;

fn context() -> Context {
    let mut context = Context::new();
    foldry_patterns::register(&mut context);
    context
}

fn keeps_values(first_seed: u64, options: &str) {
    let context = context();
    let passes = format!(
        "builtin.module(one-shot-bufferize{{bufferize-function-boundaries allow-return-allocs-from-loops {options}}})"
    );
    let pipeline = Pipeline::parse(&context, &passes).unwrap();
    for seed in random::seeds(first_seed, 40) {
        let text = programs::module(seed);
        let mut ir = foldry::parse(&context, "random.mlir", &text).unwrap_or_else(|error| panic!("{error}\n{text}"));
        let wanted = machine::run(&ir);
        pipeline.run(&mut ir).unwrap_or_else(|error| panic!("seed {seed}: {error}\n{text}"));
        assert!(wanted.is_ok() && !ir.to_string().contains("tensor<"), "seed {seed}:\n{text}\n{ir}");
        assert_eq!(machine::run(&ir), wanted, "seed {seed}:\n{text}\n{ir}");
    }
}

#[test]
fn values_are_kept_by_default() {
    keeps_values(0, "");
}

#[test]
fn values_are_kept_when_results_take_inputs() {
    keeps_values(1000, "always-aliasing-with-dest=0");
}

#[test]
fn values_are_kept_with_row_major_boundaries() {
    keeps_values(2000, "function-boundary-type-conversion=identity-layout-map");
}

#[test]
fn values_are_kept_when_each_write_copies() {
    keeps_values(3000, "copy-before-write function-boundary-type-conversion=fully-dynamic-layout-map");
}

#[test]
fn bad_options_are_named() {
    let error = |options: &str| {
        let parsed = Pipeline::parse(&context(), &format!("builtin.module(one-shot-bufferize{{{options}}})"));
        parsed.err().map(|error| error.message().text.to_string()).unwrap_or_default()
    };
    assert_eq!(error("buffer-alignment=3"), "pass 'one-shot-bufferize': 'buffer-alignment' is a power of two, or 0");
    assert_eq!(error("print-conflicts"), "pass 'one-shot-bufferize': 'print-conflicts' requires 'test-analysis-only'");
}
