//! The greedy driver as a library, with hand-written rules: its options, its errors and its listeners.
//! And the passes on random programs.

mod blocks;
mod faults;
mod listeners;
mod machine;
mod options;
mod programs;
#[path = "../random/mod.rs"]
mod random;
mod values;

use foldry::prelude::*;
use foldry::rewrite::{DriverOptions, Report, rewrite_greedily};

fn context() -> Context {
    let mut context = Context::new();
    foldry_patterns::register(&mut context);
    context.allow_unregistered(true);
    context
}

fn parse(context: &Context, text: &str) -> Ir {
    foldry::parse(context, "input.mlir", text).unwrap()
}

/// A function of `%a` and `%b` that returns `%r`.
fn function(body: &str) -> String {
    format!("func.func @f(%a: i32, %b: i32) -> i32 {{\n{body}\nreturn %r : i32\n}}\n")
}

fn rewrite(ir: &mut Ir, rules: &[&'static dyn Pattern], options: DriverOptions) -> Result<Report, Diagnostic> {
    let root = ir.root();
    rewrite_greedily(ir, root, &RuleSet::new(rules.iter().copied()), options)
}

fn run_passes(ir: &mut Ir, passes: &str) -> Result<(), Diagnostic> {
    Pipeline::parse(&ir.context().clone(), &format!("builtin.module({passes})"))?.run(ir)
}

/// Replaces an op with one of another kind, on the same operands.
fn turn_into<T: OpHandle>(rewriter: &mut Rewriter, root: Op) -> bool {
    let mut state = OpState::new(T::DEFINITION);
    state.operands.extend(rewriter.operands(root));
    state.result_types.extend(rewriter.result_types(root));
    let new = rewriter.insert(&mut state);
    let value = rewriter.result(new, 0);
    rewriter.replace(root, &[value]);
    true
}

mod rules {
    use foldry::prelude::*;
    use foldry::rewrite::FnPattern;
    use foldry_patterns::arith::{AddIOp, MulIOp, SubIOp};

    use super::turn_into;

    pub static ADD_TO_SUB: FnPattern = FnPattern::new("AddToSub", AddIOp::DEFINITION, turn_into::<SubIOp>);
    pub static SUB_TO_MUL: FnPattern = FnPattern::new("SubToMul", SubIOp::DEFINITION, turn_into::<MulIOp>);
    pub static MUL_TO_SUB: FnPattern = FnPattern::new("MulToSub", MulIOp::DEFINITION, turn_into::<SubIOp>);
    pub static NEVER: FnPattern = FnPattern::new("Never", AddIOp::DEFINITION, |_, _| false);
}
