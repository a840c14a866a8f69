//! Each option of the driver and of `--canonicalize` has its effect, and the report says why the driver stopped.

use foldry::rewrite::{DriverOptions, Report, Stop};

use crate::rules::*;
use crate::{context, function, parse, rewrite, run_passes};

const TWO_SUMS: &str = "%s = arith.addi %a, %b : i32\n%r = arith.addi %s, %b : i32";

/// The `arith` ops that are left, in order.
fn mnemonics(ir: &foldry::Ir) -> String {
    let mut names = Vec::new();
    ir.walk(ir.root(), |op| names.extend(ir.name(op).strip_prefix("arith.")));
    names.join(" ")
}

fn outcome(text: &str, options: DriverOptions) -> (String, Report) {
    let mut ir = parse(&context(), text);
    let report = rewrite(&mut ir, &[&ADD_TO_SUB, &SUB_TO_MUL], options).unwrap();
    (mnemonics(&ir), report)
}

#[test]
fn the_report_counts_what_was_done() {
    let text =
        function("%two = arith.constant 2 : i32\n%four = arith.addi %two, %two : i32\n%r = arith.addi %a, %four : i32");
    let report = Report { rewrites: 2, folds: 1, erasures: 1, changed: true, stop: Stop::FixedPoint };
    assert_eq!(outcome(&text, DriverOptions::default()), ("constant muli".into(), report));
    assert_eq!(outcome(&text, DriverOptions { fold: false, ..DriverOptions::default() }).0, "constant muli muli");
    assert_eq!(outcome(&function("%r = arith.muli %a, %b : i32"), DriverOptions::default()).1, Report::default());
}

#[test]
fn a_single_walk_leaves_new_ops_alone() {
    let (ops, report) = outcome(&function(TWO_SUMS), DriverOptions { single_walk: true, ..DriverOptions::default() });
    assert_eq!((&*ops, report.stop), ("subi subi", Stop::WalkedOnce));
}

#[test]
fn the_direction_decides_which_op_comes_first() {
    for (top_down, expected) in [(true, "subi addi"), (false, "addi subi")] {
        let options = DriverOptions { top_down, max_rewrites: Some(1), ..DriverOptions::default() };
        let (ops, report) = outcome(&function(TWO_SUMS), options);
        assert_eq!((&*ops, report.stop), (expected, Stop::RewriteLimit));
    }
}

#[test]
fn the_limit_on_rewrites_spans_functions() {
    let text = function(TWO_SUMS) + &function(TWO_SUMS).replace("@f", "@g");
    let (ops, report) = outcome(&text, DriverOptions { max_rewrites: Some(5), ..DriverOptions::default() });
    assert_eq!((&*ops, report.rewrites), ("muli muli subi addi", 5));
}

#[test]
fn the_options_of_a_pass() {
    let mut context = context();
    context.add_patterns("turn", &[&ADD_TO_SUB, &SUB_TO_MUL]);
    for (options, expected) in [
        ("", "muli muli"),
        ("max-iterations=-1 max-num-rewrites=-1 test-convergence", "muli muli"),
        ("max-num-rewrites=1", "muli muli"),
        ("max-num-rewrites=1 max-iterations=1", "subi addi"),
        ("max-num-rewrites=0", "addi addi"),
        ("max-num-rewrites=0 test-convergence", "pass 'turn' was stopped before it reached a fixed point"),
        ("disable-patterns=SubToMul", "subi subi"),
        ("disable-patterns=SubToMul,AddToSub", "addi addi"),
        ("enable-patterns=AddToSub", "subi subi"),
        ("enable-patterns=AddToSup", "pass 'turn': no rule is named 'AddToSup'; did you mean 'AddToSub'?"),
        ("region-simplify=true", "pass 'turn': 'region-simplify' is disabled, normal or aggressive, not 'true'"),
    ] {
        let mut ir = parse(&context, &function(TWO_SUMS));
        let result = run_passes(&mut ir, &format!("turn{{{options}}}"));
        assert_eq!(
            result.map_or_else(|error| error.message().text.clone(), |()| mnemonics(&ir)),
            expected,
            "{options}"
        );
    }
}
