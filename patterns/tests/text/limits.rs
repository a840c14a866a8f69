//! Deep input works on a test's own thread, which has the default stack, and deeper input is refused.

use foldry::prelude::*;

use foldry::text::PrintOptions;

use crate::{context, parse, print, refusal};

fn nested(open: &str, inner: &str, close: &str, depth: usize) -> String {
    [&open.repeat(depth), inner, &close.repeat(depth)].concat()
}

fn as_attribute(text: String) -> String {
    format!("module attributes {{test.value = {text}}} {{}}")
}

const DEEP: [fn(usize) -> String; 9] = [
    |depth| nested("module {", "", "}", depth),
    |depth| nested("\"far.op\"() ({", "", "}) : () -> ()", depth),
    |depth| {
        format!("func.func @f(%c: i1) {{ {} return }}", nested("scf.if %c {", "\"far.op\"() : () -> ()", "}", depth))
    },
    |depth| as_attribute(nested("tuple<", "i1", ">", depth)),
    |depth| as_attribute(nested("(", "i1", ") -> ()", depth)),
    |depth| as_attribute(nested("{a = ", "1", "}", depth)),
    |depth| as_attribute(format!("loc({})", nested("\"name\"(", "unknown", ")", depth))),
    |depth| as_attribute(format!("affine_map<(i) -> ({})>", nested("(", "i", ") floordiv 2", depth))),
    |depth| as_attribute(format!("dense<{}> : tensor<{}i1>", nested("[", "1", "]", depth), "1x".repeat(depth))),
];

#[test]
fn nesting_of_256_works() {
    for program in DEEP {
        let mut ir = parse(&program(256));
        Pipeline::parse(&context(), "builtin.module(canonicalize, cse)").unwrap().run(&mut ir).unwrap();
        let text = ir.to_string();
        assert!(parse(&text).to_string() == text);
    }
}

#[test]
fn deeper_nesting_is_refused() {
    for program in DEEP {
        let refusal = refusal(&program(20_000));
        assert!(refusal.ends_with("nesting is deeper than the limit of 300 levels"), "{refusal}");
    }
}

#[test]
fn a_sum_may_have_hundreds_of_terms() {
    let sum = |terms: usize| {
        as_attribute(format!("affine_map<(i, j) -> (({}0) * 2 floordiv 2)>", "i + j + ".repeat(terms / 2)))
    };
    assert_eq!(parse(&sum(990)).to_string().matches(" + ").count(), 989);
    assert!(refusal(&sum(1010)).ends_with("an affine expression is deeper than the limit of 1000 levels"));
}

#[test]
fn a_fault_at_the_start_of_a_long_affine_chain_is_found() {
    let program = |start: &str| {
        let link = |index: usize| format!("%v{} = affine.apply affine_map<(i) -> (i + 1)>(%v{index})\n", index + 1);
        let chain: String = (0..100).map(link).collect();
        let load = |index: &str| format!("affine.load %m[{index}] : memref<?xindex>");
        format!(
            "func.func @f(%m: memref<?xindex>, %c: i1) {{ affine.for %i = 0 to 9 {{\n%v0 = {start}\n{chain}{}\n\
             scf.if %c {{}} else {{ {} }}\n{}\n}} return }}",
            load("%v100"),
            load("%v99"),
            load("%i")
        )
    };
    parse(&program("affine.apply affine_map<(i) -> (i)>(%i)"));
    assert_eq!(
        refusal(&program("affine.load %m[0] : memref<?xindex>")),
        "103:1: 'affine.load' op operand cannot be used as a dimension id"
    );
}

#[test]
fn aliases_cannot_double_for_ever() {
    let doubling = |twice: fn(usize) -> String| {
        let lines: String = (0..100).map(|index| format!("#a{} = {}\n", index + 1, twice(index))).collect();
        format!("#a0 = loc(unknown)\n{lines}{}", as_attribute("#a100".into()))
    };
    let arrays = doubling(|index| format!("[#a{index}, #a{index}]"));
    assert!(refusal(&arrays).ends_with("aliases stand for more text than the limit of 536870912 bytes"));
    // These keep their aliases, so their text stays short.
    for shared in [
        doubling(|index| format!("loc(callsite(#a{index} at #a{index}))")),
        doubling(|index| format!("#far.pair<#a{index}, #a{index}>")),
    ] {
        let ir = parse(&shared);
        assert!(ir.to_string().len() < 2 * shared.len());
        assert_eq!(print(&ir, PrintOptions { local_scope: true, ..PrintOptions::default() }), ir.to_string());
        assert_eq!(ir.attribute(ir.root(), "test.value").unwrap().to_string(), "<<TOO LONG WITHOUT ALIASES>>");
    }
}

#[test]
fn an_error_is_placed_quickly_in_a_location_that_shares_its_parts() {
    let lines: String =
        (0..100).map(|index| format!("#a{} = loc(callsite(#a{index} at #a{index}))\n", index + 1)).collect();
    let text = format!("#a0 = loc(unknown)\n{lines}\"arith.addi\"() : () -> () loc(callsite(#a100 at \"a.c\":5:6))");
    assert_eq!(refusal(&text), "5:6: 'arith.addi' op expected 2 operands, but found 0");
}
