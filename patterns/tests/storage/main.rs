//! The storage of programs, through the library: misuse, threads, use lists, order and dominance.

mod dominance;
mod edits;
mod functions;
mod misuse;
mod model;
#[path = "../random/mod.rs"]
mod random;
mod reverifying;
mod threads;

use foldry::prelude::*;
use proptest::test_runner::{Config, RngSeed};

fn parse(text: &str) -> Ir {
    let mut context = Context::new();
    foldry_patterns::register(&mut context);
    context.allow_unregistered(true);
    foldry::parse(&context, "test.mlir", text).unwrap()
}

fn functions(ir: &Ir) -> Vec<Op> {
    ir.ops(ModuleOp::wrap(ir.root()).body(ir)).collect()
}

fn body(ir: &Ir, function: Op) -> Block {
    ir.entry_block(ir.regions(function)[0]).unwrap()
}

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(2027), failure_persistence: None, ..Config::default() }
}
