use foldry::prelude::*;
use foldry_test_dialects::context;

use crate::{last_op, read, refuses, text};

#[test]
fn each_constraint_admits_one_example_and_refuses_the_other() {
    let context = context();
    let ops = context.dialects().iter().filter(|dialect| dialect.name == "c").flat_map(|dialect| dialect.ops);
    let rows: Vec<_> = ops.filter(|op| op.attribute_slot("admitted").is_some()).collect();
    assert!(rows.len() > 50);
    for row in rows {
        let [admitted, refused] = [0, 1].map(|slot| {
            let example = row.attributes[slot].default.unwrap()().as_str().unwrap();
            read(&match row.results.groups {
                [] => format!("\"{}\"() <{{subject = {example}}}> : () -> ()", row.name),
                _ => format!("\"{}\"() : () -> {example}", row.name),
            })
        });
        admitted.unwrap();
        let message = refused.unwrap_err().message().text.clone();
        let starts =
            ["result #0 must be", "attribute 'subject' failed"].map(|fault| format!("'{}' op {fault}", row.name));
        assert!(starts.iter().any(|start| message.starts_with(start)), "{message}");
    }
}

#[test]
fn each_trait_is_enforced() {
    // The op, the result type that it takes for a tensor<2x3xf32>, one that it does not take, and why.
    for (op, good, bad, message) in [
        ("elements", "f32", "f16", "failed to verify that all of {inputs, outputs} have same element type"),
        (
            "counts",
            "vector<6xi8>",
            "vector<5xi8>",
            "failed to verify that all of {inputs, outputs} have same element count",
        ),
        (
            "shapes",
            "memref<2x3xi8>",
            "tensor<3x2xf32>",
            "failed to verify that all of {inputs, outputs} have same shape",
        ),
        ("ranks", "tensor<?x?xi8>", "tensor<6xf32>", "failed to verify that the ranks match"),
        ("same_rank", "tensor<*xi8>", "tensor<6xf32>", "requires the same rank for all operands and results"),
        ("broadcast", "tensor<?x3xf16>", "tensor<2x3xi8>", "requires a floating point type"),
        (
            "broadcast",
            "tensor<*xf32>",
            "tensor<2x4xf32>",
            "result type is not broadcast compatible with the shapes of the operands",
        ),
        ("map", "tensor<2x3xi1>", "i1", "if an operand is non-scalar, then all results must be non-scalar"),
        ("flip", "tensor<2x3xf32>", "()", "must have one result and one operand to be an involution"),
        ("mask", "tensor<2x3xi1>", "i1", "failed to verify that the mask fits"),
        ("pack", "tuple<tensor<2x3xf32>>", "i1", "inferred type(s) are incompatible with return type(s) of operation"),
        ("cast", "memref<i8>", "i8", "operand type 'tensor<2x3xf32>' and result type 'i8' are cast incompatible"),
    ] {
        let [good, bad] = [good, bad].map(|ty| format!("\"c.{op}\"(%4) : (tensor<2x3xf32>) -> {ty}\n"));
        read(&good).unwrap();
        // What is remembered of the first op must not let the second through.
        refuses(&[(&(good + &bad), &format!("'c.{op}' op {message}"))]);
    }
    read("\"c.top\"() : () -> ()\n\"c.element_is\"(%6) : (vector<4xi8>) -> tensor<i8>").unwrap();
    refuses(&[
        (
            "\"c.element_is\"(%6) : (vector<4xi8>) -> i8",
            "'c.element_is' op failed to verify that 'outputs' is 8-bit signless integer",
        ),
        ("\"c.element_is\"(%0) : (i32) -> tensor<i8>", "'c.element_is' op failed to verify that they are alike"),
        ("f.graph { \"c.top\"() : () -> () }", "'c.top' op expects parent op 'builtin.module'"),
        (
            "\"c.zero\"() <{type = i8}> : () -> i1",
            "'c.zero' op failed to verify that each result has the type of the first attribute",
        ),
        ("c.call @missing()", "'c.call' op calls nothing"),
    ]);
}

#[test]
fn result_types_are_inferred() {
    for (op, types) in [
        ("c.mask %6 : vector<4xi8>", "(vector<4xi8>) -> vector<4xi1>"),
        ("c.zero f16", "() -> f16"),
        ("c.pack %0, %2 : i32, f32", "(i32, f32) -> tuple<i32, f32>"),
    ] {
        assert_eq!(text(&read(op).unwrap(), true).rsplit(" : ").next(), Some(types));
    }
}

#[test]
fn calls_casts_and_effects_answer_passes() {
    let ir = read("c.func @f \"private\" (i32) -> () {}\nc.call @f(%1)").unwrap();
    let call: AnyCallLike = ir.interface(last_op(&ir)).unwrap();
    let callee: AnyCallable = ir.interface(call.resolve(&ir).unwrap()).unwrap();
    assert_eq!((call.call_arguments(&ir).len(), callee.callable_region(&ir)), (1, None));
    assert_eq!(callee.callable_signature(&ir), Some((&[Type::integer(32)][..], &[][..])));
    for (ty, folds) in [("i32", true), ("f32", false)] {
        let ir = read(&format!("\"c.cast\"(%0) : (i32) -> {ty}")).unwrap();
        assert_eq!(ir.definition(last_op(&ir)).fold.unwrap()(&ir, last_op(&ir)).is_some(), folds);
    }
    let ir = read("\"c.buffer\"() : () -> memref<i8>").unwrap();
    assert_eq!((ir.is_effect_free(last_op(&ir)), ir.is_dead(last_op(&ir))), (false, true));
}
