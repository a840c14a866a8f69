use foldry::prelude::*;
use foldry::text::{parse_attribute, parse_type};
use foldry_test_dialects::context;
use foldry_test_dialects::types::*;

use crate::{print_unchanged, prints, refuses};

/// What a type or an attribute prints as, or why it is refused.
fn outcome(text: &str) -> String {
    let printed = match text.starts_with('!') {
        true => parse_type(&context(), text).map(|ty| ty.to_string()),
        false => parse_attribute(&context(), text).map(|attribute| attribute.to_string()),
    };
    printed.unwrap_or_else(|error| error.message().text.clone())
}

#[test]
fn types_and_attributes_print_as_they_are_read() {
    for text in [
        "!y.token",
        "!y.word<32>",
        "!y.word<32, big>",
        "!y.word<32, \"middle-endian\">",
        "!y.array<[] of f32>",
        "!y.array<[2, -3] of f16>",
        "!y.record<name = \"a\\22\", weight = 1.500000e+00>",
        "!y.record<name = \"a\", type = i8, weight = 1.500000e+00, marks = 1, 2, packed = true>",
        "!y.pair<<8>, !y.word<16, big>, update|run tag 4 : i8>",
        "!y.pair<<8>, !y.word<16>, none>",
        "!y.plain<-128, 18446744073709551615>",
        "!y.plain<1, !y.token, 2>",
        "!y.range<3, +4>",
        "!y.grid<2 by 3>",
        "#y.order<big>",
        "#y.label<start>",
        "#y.label<start> : i32",
        "#y<orders[<big>, <little>]>",
        "#y<orders[]>",
    ] {
        assert_eq!(outcome(text), text);
    }
}

#[test]
fn other_spellings_and_mistakes() {
    for (text, expected) in [
        ("!y.word<32, little>", "!y.word<32>"),
        ("!y<word<32>>", "!y.word<32>"),
        ("!y.record<packed = false, weight = 2.0, name = \"\">", "!y.record<name = \"\", weight = 2.000000e+00>"),
        ("!y.pair<!y.word<8>, <16>, write|read>", "!y.pair<<8>, !y.word<16>, update>"),
        ("!y.grid<2>", "!y.grid<2 by 2>"),
        ("!y.word<12>", "12 bits are no whole bytes"),
        ("!y.word<8, odd>", "expected Order to be one of: little, big, middle-endian"),
        ("!y.array<[1] of i8>", "failed to verify 'element': floating-point"),
        ("!y.array<[1, 1, 1, 1] of f32>", "failed to verify that it has at most three dimensions"),
        ("!y.record<name = \"a\">", "expected the parameter 'weight'"),
        ("!y.record<name = \"a\", name = \"b\">", "'name' is given twice"),
        ("!y.pair<!y.token, <8>, read>", "expected a 'y.word'"),
        ("!y.pair<<8>, <8>, read tag unit>", "failed to verify 'tag': arbitrary integer attribute"),
        ("!y.plain<128, 0>", "expected an integer from -128 to 127"),
    ] {
        assert_eq!(outcome(text), expected);
    }
}

#[test]
fn they_are_rust_types() {
    let word = WordType::build(4);
    assert_eq!((word.width(), word.order(), word), (32, Order::Little, WordType::new(32, Order::Little)));
    assert_eq!(WordType::try_new(3, Order::Big), Err("3 bits are no whole bytes".into()));
    assert_eq!((WordType::cast(word.into()), WordType::cast(Type::index())), (Some(word), None));
    let record = RecordType::new("r".into(), None, 0.5, vec![7], true);
    assert_eq!((record.r#type(), record.weight(), record.marks()), (None, 0.5, vec![7]));
    assert_eq!(PairType::new(word, word, None, Access::read | Access::run).access().to_string(), "read|run");
    assert_eq!(LabelAttr::new("a".into(), word.ty()).attribute().ty(), Some(word.ty()));
}

#[test]
fn ops_leave_out_the_prefixes() {
    print_unchanged(&["y.load big read : <8>", "y.load \"middle-endian\" \"update|run\" as <big> : <8, big>"]);
    prints(&[("y.load little \"none\" as #y.order<big> : !y.word<8>", "y.load little \"none\" as <big> : <8>")]);
    print_unchanged(&["y.make #y.label<a> : !y.word<8>"]);
    refuses(&[("y.make #y.label<a> : !y.token", "'y.make' op result #0 must be Sized instance, but got '!y.token'")]);
}
