//! Rules that break their contract or never settle end in an error that names them, and correct ones do not.

use foldry::prelude::*;
use foldry::rewrite::{DriverOptions, FnPattern, Stop};
use foldry_patterns::arith::AddIOp;

use crate::rules::*;
use crate::{context, function, parse, rewrite};

/// The messages of the error that the rules give on one addition. Each note must point at a rule in these files.
fn messages(rules: &[&'static dyn Pattern]) -> Vec<String> {
    let text = "func.func @f(%a: i32, %wide: i64) -> i32 {\n%r = arith.addi %a, %a : i32\nreturn %r : i32\n}";
    let error = rewrite(&mut parse(&context(), text), rules, DriverOptions::default()).unwrap_err();
    assert_eq!(error.message().place.position(), Some(("input.mlir", [2, 6])));
    assert!(error.notes().iter().all(|note| note.place.position().unwrap().0.ends_with(".rs")));
    std::iter::once(error.message()).chain(error.notes()).map(|message| message.text.clone()).collect()
}

#[test]
fn a_replacement_of_the_wrong_type() {
    static RULE: FnPattern = FnPattern::new("Widen", AddIOp::DEFINITION, |rewriter, root| {
        let wide = rewriter.argument(rewriter.block_of(root), 1);
        rewriter.replace(root, &[wide]);
        true
    });
    assert_eq!(
        messages(&[&RULE]),
        ["rule 'Widen' replaced a value of type 'i32' with one of type 'i64'", "rule 'Widen' is written here"]
    );
}

#[test]
fn success_without_a_change() {
    static RULE: FnPattern = FnPattern::new("Boast", AddIOp::DEFINITION, |_, _| true);
    assert_eq!(messages(&[&RULE])[0], "rule 'Boast' reported success but changed nothing");
}

#[test]
fn a_change_without_success() {
    static RULE: FnPattern = FnPattern::new("Sneak", AddIOp::DEFINITION, |rewriter, root| {
        let mut copy = rewriter.state_of(root);
        rewriter.insert(&mut copy);
        false
    });
    assert_eq!(messages(&[&RULE])[0], "rule 'Sneak' changed the program but reported no match");
}

#[test]
fn rules_that_undo_each_other_are_named_and_no_others() {
    assert_eq!(
        messages(&[&ADD_TO_SUB, &SUB_TO_MUL, &MUL_TO_SUB]),
        [
            "the rules do not settle: stopped after 20010 rewrites without progress",
            "rule 'SubToMul' keeps being applied",
            "rule 'MulToSub' keeps being applied"
        ]
    );
}

#[test]
fn a_rule_that_grows_the_program() {
    static RULE: FnPattern = FnPattern::new("Grow", AddIOp::DEFINITION, |rewriter, root| {
        let mut copy = rewriter.state_of(root);
        let copy = rewriter.insert(&mut copy);
        let value = rewriter.result(copy, 0);
        rewriter.set_operand(Use { op: root, index: 0 }, value);
        true
    });
    assert_eq!(
        messages(&[&RULE]),
        [
            "the rules grow the program without bound: stopped after 20010 rewrites without progress",
            "rule 'Grow' keeps being applied"
        ]
    );
}

#[test]
fn a_rule_that_doubles_an_op_is_stopped_early() {
    static RULE: FnPattern = FnPattern::new("Double", AddIOp::DEFINITION, |rewriter, root| {
        let operands: Vec<Value> = rewriter.operands(root).chain(rewriter.operands(root)).collect();
        rewriter.set_operands(root, &operands);
        true
    });
    assert_eq!(messages(&[&RULE])[0], "the rules do not settle: stopped after 18 rewrites without progress");
}

#[test]
fn rules_may_take_long_while_they_use_up_the_input() {
    // Each op is rewritten 200 times, which in all is more than a single stall may take.
    static RULE: FnPattern = FnPattern::new("CountDown", AddIOp::DEFINITION, |rewriter, root| {
        let Some(left) = rewriter.attribute(root, "left").and_then(Attribute::as_str) else { return false };
        let rest = left.strip_prefix('.').map(Attribute::string);
        let mut copy = rewriter.state_of(root);
        let copy = rewriter.insert(&mut copy);
        rewriter.set_attribute(copy, "left", rest);
        let value = rewriter.result(copy, 0);
        rewriter.replace(root, &[value]);
        true
    });
    let link = |index| format!("%v{} = arith.addi %v{index}, %a {{left = \"{}\"}} : i32\n", index + 1, ".".repeat(199));
    let links: String = (0..150).map(link).collect();
    let text = function(&format!("%v0 = arith.muli %a, %b : i32\n{links}%r = arith.muli %v150, %b : i32"));
    let report = rewrite(&mut parse(&context(), &text), &[&RULE], DriverOptions::default()).unwrap();
    assert_eq!((report.rewrites, report.stop), (30_000, Stop::FixedPoint));
}

#[test]
fn only_the_first_few_functions_that_fail_are_reported() {
    static RULE: FnPattern = FnPattern::new("Boast", AddIOp::DEFINITION, |_, _| true);
    let numbered = |index| function("%r = arith.addi %a, %b : i32").replace("@f", &format!("@f{index}"));
    let text: String = (0..2000).map(numbered).collect();
    let error = rewrite(&mut parse(&context(), &text), &[&RULE], DriverOptions::default()).unwrap_err();
    let lines: Vec<u32> = error.each().map(|error| error.message().place.position().unwrap().1[0]).collect();
    assert_eq!(lines, [2, 6, 10, 14, 18, 22, 26, 30, 34, 38]);
}

#[test]
fn a_rule_that_nests_regions_is_stopped_before_their_limit() {
    static RULE: FnPattern = FnPattern::new("Wrap", AddIOp::DEFINITION, |rewriter, root| {
        let (mut wrapper, host) = (OpState::new(OpDefinition::unknown("demo.wrap")), rewriter.block_of(root));
        let region = rewriter.create_region(host, wrapper.definition);
        let block = rewriter.append_block(region, &[]);
        wrapper.regions.push(region);
        rewriter.insert(&mut wrapper);
        rewriter.move_op(root, InsertionPoint::End(block));
        true
    });
    let messages = messages(&[&RULE]);
    assert!(messages[0].starts_with("the rules grow the program without bound"), "{messages:?}");
    assert_eq!(messages[1..], ["rule 'Wrap' keeps being applied"]);
}
