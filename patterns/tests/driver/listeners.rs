//! The trace, the explanations, the statistics, the list of rules and the limit, on one small program.

use std::sync::{Arc, Mutex};

use foldry::prelude::*;
use foldry::rewrite::observe::{Explanation, RewriteLimit, RuleStatistics, Trace, list_rules};
use foldry::rewrite::{DriverOptions, Listener, Stop};

use crate::rules::*;
use crate::{context, function, parse, rewrite, run_passes};

const BODY: &str = "%two = arith.constant 2 : i32
%four = arith.muli %two, %two : i32
%r = arith.addi %four, %a : i32";

fn turning_context() -> Context {
    let mut context = context();
    context.add_patterns("turn", &[&NEVER, &ADD_TO_SUB, &SUB_TO_MUL]);
    context
}

fn run_with(listener: Arc<dyn Listener>, passes: &str, body: &str) {
    let mut context = turning_context();
    context.add_listener(listener);
    run_passes(&mut parse(&context, &function(body)), passes).unwrap();
}

fn position(rule: &dyn Pattern) -> String {
    format!("{}:{}", rule.info().position.file, rule.info().position.line)
}

#[test]
fn the_trace_shows_each_step() {
    let text = Arc::new(Mutex::new(String::new()));
    let output = text.clone();
    let trace = Trace::new(move |lines| output.lock().unwrap().push_str(lines));
    run_with(Arc::new(trace), "func.func(turn{disable-patterns=SubToMul})", BODY);
    let expected = "in func.func @f:
#1 fold at input.mlir:3:9
  - %four = arith.muli <2 : i32>, <2 : i32> : i32
  + %_1 = arith.constant {value = 4 : i32} : i32
  %four becomes <4 : i32>
erase unused op at input.mlir:2:8
  - %two = arith.constant {value = 2 : i32} : i32
move constants right at input.mlir:4:6
  - %r = arith.addi <4 : i32>, %a : i32
  + %r = arith.addi %a, <4 : i32> : i32
#2 rule AddToSub (POSITION) at input.mlir:4:6
  - %r = arith.addi %a, <4 : i32> : i32
  + %_2 = arith.subi %a, <4 : i32> : i32
  %r becomes %_2
";
    assert_eq!(*text.lock().unwrap(), expected.replace("POSITION", &position(&ADD_TO_SUB)));
}

#[test]
fn statistics_count_attempts_and_hits() {
    let statistics = Arc::new(RuleStatistics::default());
    run_with(statistics.clone(), "turn", BODY);
    let counts: Vec<_> =
        statistics.counts().iter().map(|count| (count.info.name, count.attempts, count.hits)).collect();
    assert_eq!(counts, [("AddToSub", 1, 1), ("Never", 1, 0), ("SubToMul", 1, 1)]);
    let first_row = format!("         1          1  AddToSub ({})", position(&ADD_TO_SUB));
    assert_eq!(statistics.to_string().lines().take(2).collect::<Vec<_>>(), ["  attempts       hits  rule", &first_row]);
}

#[test]
fn the_limit_stops_the_driver_and_names_the_last_step() {
    let limit = RewriteLimit::new(2);
    let mut ir = parse(&context(), &function(BODY));
    let options = DriverOptions { listener: Some(&limit), ..DriverOptions::default() };
    let report = rewrite(&mut ir, &[&ADD_TO_SUB, &SUB_TO_MUL], options).unwrap();
    assert_eq!((report.folds, report.rewrites, report.stop), (1, 1, Stop::Listener));
    assert_eq!(limit.remark().message().text, format!("stopped after #2: rule AddToSub ({})", position(&ADD_TO_SUB)));
}

#[test]
fn the_list_has_a_row_for_each_rule() {
    let mut context = Context::new();
    context.add_patterns("turn", &[&SUB_TO_MUL, &NEVER]);
    let (never, sub) = (position(&NEVER), position(&SUB_TO_MUL));
    let expected = format!(
        "set   rule      root        benefit  position\n\
         turn  Never     arith.addi        1  {never}\n\
         turn  SubToMul  arith.subi        1  {sub}\n"
    );
    assert_eq!(list_rules(&context), expected);
}

fn explain(rule: &str, passes: &str, body: &str) -> Vec<Diagnostic> {
    let remarks = Arc::new(Mutex::new(Vec::new()));
    let output = remarks.clone();
    let explanation = Explanation::new(&turning_context(), rule, move |remark| output.lock().unwrap().push(remark));
    let explanation = Arc::new(explanation.unwrap());
    run_with(explanation.clone(), passes, body);
    remarks.lock().unwrap().iter().cloned().chain(explanation.remark_if_silent()).collect()
}

fn texts(remarks: &[Diagnostic]) -> Vec<&str> {
    remarks.iter().map(|remark| &*remark.message().text).collect()
}

#[test]
fn a_hand_written_rule_is_explained() {
    let body = "%dead = arith.addi %a, %a : i32
        %one = arith.constant 1 : i32
        %two = arith.addi %one, %one : i32
        %r = arith.addi %a, %two : i32";
    assert_eq!(
        texts(&explain("AddToSub", "turn", body)),
        [
            "rule 'AddToSub' is not tried: the op is not needed, and is erased",
            "rule 'AddToSub' is not tried: the op folds",
            "rule 'AddToSub' is applied"
        ]
    );
    let remarks = explain("Never", "turn", BODY);
    assert_eq!(texts(&remarks), ["rule 'Never' does not match: its Rust code declined"]);
    assert_eq!(remarks[0].notes().last().unwrap().text, "rule 'AddToSub' is applied instead");
    assert_eq!(
        texts(&explain("Never", "canonicalize", BODY)),
        ["rule 'Never' was never tried: no pass with its rule set has met any 'arith.addi' op"]
    );
}

#[test]
fn a_generated_rule_is_explained_by_its_first_failed_test() {
    let remarks =
        explain("AddTwoConstants", "canonicalize", "%p = arith.muli %a, %b : i32\n%r = arith.addi %p, %b : i32");
    assert_eq!(
        texts(&remarks),
        [
            "rule 'AddTwoConstants' does not match: operand 0 of 'arith.addi' is %p, a result of 'arith.muli', the rule wants 'arith.addi'"
        ]
    );
    assert!(remarks[0].to_string().contains("Pat<(Arith_AddIOp"), "the test is shown in its source:{:?}", remarks[0]);
}
