use foldry::prelude::*;
use foldry_test_dialects::properties::*;

use crate::{last_op, print_unchanged, prints, read, refuses, text};

#[test]
fn properties_have_their_own_text() {
    print_unchanged(&[
        "p.plain 7 -4 exp 5",
        r#"p.lists ["a", "b"] [1, 2] [[left], [], [right, left]]"#,
        "p.lists [] [] []",
        "p.maybe none",
        "p.maybe some<1> 3",
        "p.enums left",
        "p.enums right wraps<low, high>",
    ]);
    prints(&[("p.maybe none some<3>", "p.maybe none 3"), ("p.enums left wraps<none>", "p.enums left")]);
}

#[test]
fn properties_are_stored_as_attributes() {
    for (custom, generic) in [
        ("p.plain 7 2 exp 5", "{byte = 7 : i8, even = 2 : i64, size = 5 : i8}"),
        (r#"p.lists ["a"] [1] [[right]]"#, r#"{names = ["a"], sizes = array<i32: 1>, turns = [[1 : i32]]}"#),
        ("p.maybe none 3", "{bare = [3], wrapped = []}"),
        ("p.enums right wraps<low>", "{side = 1 : i32, wraps = #p.wraps<low>}"),
    ] {
        let name = custom.split(' ').next().unwrap();
        assert_eq!(text(&read(custom).unwrap(), true), format!("\"{name}\"() <{generic}> : () -> ()"));
    }
}

#[test]
fn properties_are_rust_values() {
    let mut ir = read("p.maybe some<5>").unwrap();
    let maybe = MaybeOp::wrap(last_op(&ir));
    assert_eq!((maybe.wrapped(&ir), maybe.bare(&ir)), (Some(5), None));
    let rewriter = &mut Rewriter::before(&mut ir, maybe.op());
    let (plain, lists) =
        (PlainOp::create(rewriter, 200, 4, 32), ListsOp::create(rewriter, vec!["a"], vec![3], vec![vec![Side::Right]]));
    assert_eq!((plain.byte(&ir), plain.even(&ir), plain.size(&ir)), (200, 4, 32));
    assert_eq!((lists.names(&ir), lists.sizes(&ir), lists.turns(&ir)), (vec!["a"], vec![3], vec![vec![Side::Right]]));
}

#[test]
fn properties_are_verified() {
    refuses(&[
        ("p.plain 1 3 exp 1", "'p.plain' op attribute 'even' failed to satisfy constraint: an even number"),
        ("p.plain 1 2 exp 64", "this power is too large"),
        (
            r#""p.maybe"() <{bare = [1, 2]}> : () -> ()"#,
            "'p.maybe' op attribute 'bare' failed to satisfy constraint: optional 64-bit signless integer attribute",
        ),
        (
            r#""p.enums"() <{side = 2 : i32}> : () -> ()"#,
            "'p.enums' op attribute 'side' failed to satisfy constraint: side",
        ),
    ]);
}

#[test]
fn a_derived_attribute_is_computed() {
    let ir = read(r#""p.derived"(%4) : (tensor<2x3xf32>) -> ()"#).unwrap();
    let op = DerivedOp::wrap(last_op(&ir));
    assert_eq!((op.rank(&ir), op.element_type(&ir).to_string()), (2, "f32".into()));
    assert_eq!(op.element_type_attr(&ir), Attribute::of_type(op.element_type(&ir)));
}
