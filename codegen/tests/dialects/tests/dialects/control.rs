use foldry::prelude::*;

use crate::{last_op, read, refuses};

fn body(jump: &str) -> String {
    format!("k.body {{\n k.jump {jump}\n ^a(%a: i32):\n k.yield %a : i32\n ^b:\n k.yield\n }}")
}

#[test]
fn a_branch_passes_what_its_successors_take() {
    assert!(read(&body("^a, ^a, ^a with %0 : i32")).is_ok());
    refuses(&[
        (&body("^a"), "branch has 0 operands for successor #0, but target block has 1"),
        (&body("^a, ^a, ^b with %0 : i32"), "branch has 1 operands for successor #2, but target block has 0"),
        (&body("^a with %2 : f32"), "type mismatch for bb argument #0 of successor #0"),
    ]);
}

#[test]
fn there_is_a_weight_for_each_way() {
    assert!(read(&body("^b, ^b {branch_weights = array<i32: 0, 1>}")).is_ok());
    refuses(&[
        (
            &body("^b {branch_weights = array<i32: 1, 2>}"),
            "'k.jump' op expects number of branch weights to match number of successors: 2 vs 1",
        ),
        (&body("^b {branch_weights = array<i32: 0>}"), "'k.jump' op branch weights cannot all be zero"),
        (
            &(body("^b") + " {region_weights = array<i32: 1, 2>}"),
            "'k.body' op expects number of region weights to match number of regions: 2 vs 1",
        ),
    ]);
}

#[test]
fn a_return_forwards_its_operands() {
    let ir = read("k.body {\n k.yield %0, %2 : i32, f32\n }").unwrap();
    let end = ir.entry_block(ir.regions(last_op(&ir))[0]).and_then(|block| ir.last_op(block)).unwrap();
    assert_eq!(ir.interface::<AnyRegionBranchTerminator>(end).unwrap().forwarded_operands(&ir).len(), 2);
}

#[test]
fn a_selection_tells_its_parts_and_its_shape() {
    let tensor = "tensor<2x3xf32>";
    let mut ir = read(&format!(r#""k.choose"(%3, %4, %4) : (i1, {tensor}, {tensor}) -> {tensor}"#)).unwrap();
    let op = last_op(&ir);
    assert_eq!(ir.interface::<AnySelectLike>(op).unwrap().select_condition(&ir), ir.operand(op, 0));
    let shapes = ir.interface::<AnyInferShapes>(op).unwrap().infer_shapes(&ir).unwrap();
    assert_eq!(shapes[0].dimensions, Some(vec![2, 3]));
    let sizes = ir.interface::<AnyReifyShapes>(op).unwrap().reify_result_shapes(&mut Rewriter::before(&mut ir, op));
    assert_eq!(sizes.unwrap()[0][1], FoldResult::Constant(Attribute::integer(Type::index(), 3)));
    let message = "'k.choose' op must have one result, a condition and two operands to select from";
    refuses(&[(r#""k.choose"(%3) : (i1) -> i1"#, message)]);
}

#[test]
fn operands_are_held_to_a_combination_of_types() {
    let tensors = |result| format!(r#""k.pair"(%4, %4) : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<{result}xf32>"#);
    assert!(read(r#""k.pair"(%0, %2) : (i32, f32) -> i1"#).is_ok() && read(&tensors("5x?x3")).is_ok());
    refuses(&[
        (
            r#""k.pair"(%2, %2) : (f32, f32) -> i1"#,
            "'k.pair' op failed to verify that operands {a, b} match one of the allowed type combinations",
        ),
        (&tensors("2x4"), "'k.pair' op failed to verify that b broadcasts"),
    ]);
}
