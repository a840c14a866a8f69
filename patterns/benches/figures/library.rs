//! The library, on one thread.

use std::hint::black_box;
use std::time::{Duration, Instant};

use foldry::prelude::*;
use foldry_patterns::arith::{AddIOp, XOrIOp};
use foldry_patterns::func::FuncOp;

use crate::measure::{median, show};
use crate::programs::{self, Kind};

const OPS: u32 = 1_000_000;

fn context() -> Context {
    let mut context = Context::new();
    foldry_patterns::register(&mut context);
    context.enable_threads(false);
    context
}

/// A function with a chain of `OPS` ops, each of which also uses one argument.
struct Chain {
    ir: Ir,
    function: Op,
    body: Block,
}

fn chain(context: &Context) -> Chain {
    let mut ir = Ir::new(context);
    let module = InsertionPoint::End(ModuleOp::wrap(ir.root()).body(&ir));
    let function =
        FuncOp::create(&mut Rewriter::new(&mut ir, module), "chain".into(), Type::function([Type::integer(32); 2], []));
    let body = function.add_entry_block(&mut ir);
    let (mut last, other) = (ir.argument(body, 0), ir.argument(body, 1));
    let mut rewriter = Rewriter::new(&mut ir, InsertionPoint::End(body));
    for _ in 0..OPS / 2 {
        let sum = AddIOp::create(&mut rewriter, last, other).result(&rewriter);
        last = XOrIOp::create(&mut rewriter, sum, other).result(&rewriter);
    }
    Chain { ir, function: function.op(), body }
}

/// Prints the time of `work` over `count`, without that of `prepare` or of freeing anything.
fn row<T, R>(name: &str, count: u32, prepare: impl Fn() -> T, work: impl Fn(&mut T) -> R) {
    let time = median(|| {
        let mut input = prepare();
        let start = Instant::now();
        let _output = black_box(work(&mut input));
        Ok(start.elapsed())
    });
    println!("| {name} | {} |", show(time.unwrap_or(Duration::ZERO) / count));
}

pub fn report() {
    let context = context();
    let prepare = || chain(&context);
    println!("| Library | Time |\n|---|--:|");
    row("build an op, of a million", OPS, || (), |()| prepare());
    row("visit an op", OPS, prepare, |Chain { ir, function, .. }| {
        let mut sums = 0;
        ir.walk(*function, |op| sums += u32::from(ir.is::<AddIOp>(op)));
        sums
    });
    row("replace a use", OPS, prepare, |Chain { ir, body, .. }| {
        ir.replace_all_uses(ir.argument(*body, 1), ir.argument(*body, 0))
    });
    row("erase an op", OPS, prepare, |Chain { ir, body, .. }| {
        while let Some(op) = ir.last_op(*body) {
            ir.erase(op);
        }
    });
    row("clone an op, with its function", OPS, prepare, |Chain { ir, function, .. }| {
        ir.clone_op(*function, ir.after(*function), &mut Mapping::default())
    });
    let (text, pipeline) =
        (programs::functions(Kind::Integer, 1, 20), Pipeline::parse(&context, "builtin.module(canonicalize)").unwrap());
    let parse = || foldry::parse(&context, "small.mlir", &*text).unwrap();
    row("read and verify a function of 20 ops", 2000, || (), |()| (0..2000).for_each(|_| drop(black_box(parse()))));
    let copies = || vec![parse(); 2000];
    row("canonicalize and verify it", 2000, copies, |copies| {
        copies.iter_mut().for_each(|ir| pipeline.run(ir).unwrap())
    });
    row(
        "make a `Context` with every dialect",
        500,
        || (),
        |()| (0..500).for_each(|_| drop(black_box(self::context()))),
    );
    println!();
}
