use foldry_test_dialects::formats::*;

use crate::{last_op, print_unchanged, prints, read, refuses, text};

#[test]
fn literals_are_spaced_as_in_mlir() {
    print_unchanged(&["f.spacing a(%0)b [] -> {}", "f.spacing a(%0)b [] -> {} attributes {note}", "f.lines a\n b"]);
}

#[test]
fn groups_of_operands_and_results() {
    print_unchanged(&[
        "f.all %0 : (i32) -> ()",
        "f.all %0, %2, %3 {note} : (i32, f32, i1) -> (i8, i16)",
        "f.segments[%0, %2] and %1 : i32, f32 -> (i8, i8) or f16",
        "f.segments[] :  -> ()",
        "f.listed %0, %1, %2 {operandSegmentSizes = array<i32: 2, 1>} : i32, i32, f32",
        "f.nested (%0, %2), (), (%1) : (i32, f32), (), (i32)",
        "f.comma %0, %1, step 2",
        "f.call %5(%0, %2) : (i32, f32) -> i1",
    ]);
    let ir = read("f.segments[%0, %2] : i32, f32 -> () or f16").unwrap();
    assert_eq!(
        text(&ir, true),
        r#""f.segments"(%0, %2) <{operandSegmentSizes = array<i32: 2, 0>, resultSegmentSizes = array<i32: 0, 1>}> : (i32, f32) -> f16"#
    );
    let ir = read("f.nested (%0, %2), (), (%1) : (i32, f32), (), (i32)").unwrap();
    let lists = ir.cast::<NestedOp>(last_op(&ir)).unwrap().lists_lists(&ir);
    assert_eq!(lists.map(|list| list.len()).collect::<Vec<_>>(), [2, 0, 1]);
    refuses(&[
        ("f.all : () -> ()", "wrong number of operands for 'f.all'"),
        ("f.all %0 : (i32, i32) -> ()", "wrong number of types for 'f.all'"),
        ("f.listed %0 {operandSegmentSizes = array<i32: -1, 2>} : i32", "wrong number of operands for 'f.listed'"),
        (
            r#""f.nested"(%0) <{sizes = array<i32: 2>}> : (i32) -> ()"#,
            "'f.nested' op attribute 'sizes' must hold sizes that add up to the size of 'lists'",
        ),
        (r#""f.call"(%5, %0) : ((i32, f32) -> i1, i32) -> i1"#, "'f.call' op failed to verify that the arguments fit"),
    ]);
}

#[test]
fn optional_groups_and_defaults() {
    print_unchanged(&[
        "f.else fast plain",
        r#"f.else slow tagged "x""#,
        "f.defaults",
        r#"f.defaults count 2 "x" i8 {pads = array<i64: 1>, scale = 1.000000e+00 : f32, steps = [3]}"#,
        "f.defaults i8",
        "f.properties 1 <{b = 2 : i32, c}> {note}",
    ]);
    prints(&[(r#"f.defaults count 1 "none" {scale = 0.5 : f32, steps = [1, 2]}"#, "f.defaults")]);
    assert_eq!(text(&read("f.defaults {pads = array<i64>}").unwrap(), false), "f.defaults");
    let ir = read("f.defaults").unwrap();
    let op: DefaultsOp = ir.cast(last_op(&ir)).unwrap();
    assert_eq!((op.count(&ir), op.name(&ir), op.scale(&ir), op.steps(&ir)), (1, "none", 0.5, vec![1, 2]));
    assert_eq!((op.pads_attr(&ir), op.pads(&ir)), (None, vec![]));
}

#[test]
fn clauses_are_read_in_any_order_and_once() {
    prints(&[
        ("f.clauses", "f.clauses"),
        ("f.clauses with %0, %2 : i32, f32 nowait if(%3)", "f.clauses if(%3) nowait with %0, %2 : i32, f32"),
    ]);
    refuses(&[("f.clauses nowait nowait", "`nowait` clause can appear at most once")]);
}

#[test]
fn regions_and_successors_keep_the_order_of_the_definition() {
    let regions = "f.regions second {\n  f.else slow plain\n} first {\n} rest {\n}, {\n}";
    print_unchanged(&[regions, "f.regions first {\n} attributes {note}"]);
    let ir = read(regions).unwrap();
    let counts = ir.regions(last_op(&ir)).iter().map(|&region| ir.ops(ir.entry_block(region).unwrap()).count());
    assert_eq!(counts.collect::<Vec<_>>(), [1, 2, 1, 1]);
    print_unchanged(&["f.graph {\n  \"t.use\"(%7) : (i8) -> ()\n  %7 = \"t.make\"() : () -> i8\n}"]);
    let ir = read("\"t.body\"() ({ f.jump [^b, ^b] or ^a\n^a: f.end\n^b: f.end }) : () -> ()").unwrap();
    assert!(text(&ir, false).contains("f.jump[^bb2, ^bb2] or ^bb1\n"));
    assert!(text(&ir, true).contains("\"f.jump\"()[^bb1, ^bb2, ^bb2]"));
}

#[test]
fn custom_directives() {
    print_unchanged(&[
        "f.mixed [%0, 4, %1] {note}",
        "f.ref %0 : i32",
        "f.ref %0 : i32 to f32",
        "f.width 8 bits",
        "f.width auto",
        "f.scope %arg0: i8 {\n} {note}",
    ]);
}

#[test]
fn a_list_of_types_follows_from_another_or_from_a_shape() {
    print_unchanged(&["f.pass %0, %2 : i32, f32", "f.pass", "f.spread %6 : vector<4xi8>"]);
    assert!(text(&read("f.pass %0, %2 : i32, f32").unwrap(), true).ends_with("-> (i32, f32)"));
    assert!(text(&read("f.spread %6 : vector<4xi8>").unwrap(), true).ends_with("-> (i8, i8, i8, i8)"));
    let message = "'f.pass' op failed to verify that all of {inputs, outputs} have same type";
    refuses(&[(r#""f.pass"(%0, %2) : (i32, f32) -> (f32, i32)"#, message)]);
}

#[test]
fn an_else_group_parts_an_optional_operand_from_the_next() {
    print_unchanged(&["f.place before %0", "f.place %1 after %0"]);
}
