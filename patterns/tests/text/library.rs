//! What only the library shows: maps and strides, resources, options of the printer, and errors.

use foldry::prelude::*;
use foldry::text::{GraphOptions, PrintOptions, graph, parse_attribute, parse_type};

use crate::{context, parse, print, refusal};

fn map(text: &str) -> &'static AffineMap {
    parse_attribute(&context(), &format!("affine_map<{text}>")).unwrap().as_affine_map().unwrap()
}

#[test]
fn maps_compose_and_invert() {
    let rotation = map("(a, b, c) -> (c, a, b)");
    assert!(rotation.is_permutation() && !rotation.is_identity());
    assert!(rotation.compose(&rotation.inverse_permutation().unwrap()).unwrap().is_identity());
    assert!(map("(a, b) -> (b)").is_projected_permutation() && !map("(a, b) -> (b, b)").is_projected_permutation());
    assert_eq!(map("(a, b) -> (b)").inverse_permutation(), None);
    let composed = map("(a)[n] -> (a * 2 + n)").compose(map("(a, b)[m] -> (b - m)")).unwrap();
    assert_eq!(&composed, map("(a, b)[n, m] -> ((b - m) * 2 + n)"));
    assert_eq!(composed.evaluate(&[0, 5, 100, 1]), Some(vec![108]));
}

#[test]
fn layouts_have_strides() {
    let strides = |text: &str| parse_type(&context(), text).unwrap().strides_and_offset();
    assert_eq!(strides("memref<2x?x3x4xf32>"), Some((vec![DYNAMIC, 12, 4, 1], 0)));
    assert_eq!(strides("memref<2xf32, strided<[3], offset: ?>>"), Some((vec![3], DYNAMIC)));
    assert_eq!(strides("memref<2x2xf32, affine_map<(i, j)[n] -> (i * n + j * 2 + 5)>>"), Some((vec![DYNAMIC, 2], 5)));
    assert_eq!(strides("memref<8xf32, affine_map<(i) -> (i mod 2)>>"), None);
    assert_eq!(strides("tensor<8xf32>"), None);
}

#[test]
fn resources_give_their_bytes() {
    let ir = parse(r#"{-# dialect_resources: {builtin: {table: "0x040000000102FF"}} #-}"#);
    assert_eq!(ir.resource("table".into()), Some(vec![1, 2, 255]));
    assert_eq!(ir.resource("other".into()), None);
    assert_eq!(
        refusal(r#"{-# dialect_resources: {builtin: {table: "0x01"}} #-}"#),
        "1:42: expected hex string blob for key 'table', which starts with its alignment"
    );
}

const LOCATED: &str = r#"func.func @f(%a: i32 loc(#later)) {
  return loc(callsite("g" at "b.c":3:4))
} loc(#later)
#later = loc("a.c":1:2)
"#;

#[test]
fn locations_are_printed_with_aliases_or_in_place() {
    let options = PrintOptions { locations: true, ..PrintOptions::default() };
    let aliased = r#"#loc1 = loc("a.c":1:2)
module {
  func.func @f(%arg0: i32 loc("a.c":1:2)) {
    return loc(#loc4)
  } loc(#loc1)
} loc(#loc)
#loc = loc("input.mlir":0:0)
#loc2 = loc("g")
#loc3 = loc("b.c":3:4)
#loc4 = loc(callsite(#loc2 at #loc3))
"#;
    assert_eq!(print(&parse(LOCATED), options), aliased);
    assert_eq!(print(&parse(aliased), options), aliased);
    let in_place = r#"module {
  func.func @f(%arg0: i32 loc("a.c":1:2)) {
    return loc(callsite("g" at "b.c":3:4))
  } loc("a.c":1:2)
} loc("input.mlir":0:0)
"#;
    assert_eq!(print(&parse(LOCATED), PrintOptions { local_scope: true, ..options }), in_place);
    assert_eq!(refusal(&LOCATED.replace("#later =", "#other =")), "3:7: undefined symbol alias id 'later'");
}

#[test]
fn a_repeated_line_is_checked_like_the_first() {
    let program = |last: &str| {
        format!(
            "func.func @f(%a: i32, %b: i64) {{\n%0 = arith.addi %a, %a : i32\n{last}\n%2 = arith.constant 0 : i32\nreturn\n}}"
        )
    };
    assert_eq!(
        refusal(&program("%1 = arith.addi %a, %b : i32")),
        "3:21: use of value '%b' expects different type than prior uses: 'i32' vs 'i64'"
    );
    assert_eq!(refusal(&program("%1 = arith.addi %a, %z : i32")), "3:21: use of undeclared SSA value name '%z'");
    assert_eq!(refusal(&program("%1 = arith.addi %a, %2 : i32")), "3:6: operand #1 does not dominate this use");
}

#[test]
fn a_line_may_go_on_where_an_earlier_one_ended() {
    let ir = parse(
        "func.func @f() {\nreturn\n}\nfunc.func @g(%a: i1) -> i1 {\nreturn\n%a : i1\n}\n\
         func.func @h() {\nreturn\nloc(\"here\")\n}\n",
    );
    let text = print(&ir, PrintOptions { locations: true, local_scope: true, ..PrintOptions::default() });
    assert!(text.contains("return %arg0 : i1") && text.contains("return loc(\"here\")"), "{text}");
}

#[test]
fn an_invalid_program_displays_in_generic_form() {
    let source = foldry::diagnostic::Source::new("input.mlir", "\"arith.addi\"() : () -> ()");
    let ir = foldry::text::parse_unverified(&context(), source).unwrap();
    let op = "\"arith.addi\"() <{overflowFlags = #arith.overflow<none>}> : () -> ()";
    assert_eq!(ir.to_string(), format!("\"builtin.module\"() ({{\n  {op}\n}}) : () -> ()\n"));
}

#[test]
fn text_stays_text_in_a_graph() {
    let ir = parse("%0 = \"far.a|b\"() {x = \"{<&\"} : () -> i1\n\"far.use\"(%0) : (i1) -> ()");
    let text = graph(&ir, ir.root(), GraphOptions::default());
    assert!(text.contains(r#"v5 [label = "{far.a\|b\lx: \"\{\<&amp;\"\l|{<result0> %0 i1}}""#), "{text}");
    assert!(text.ends_with("  v5:result0 -> v6:operand0 [style = solid];\n}\n"), "{text}");
}

#[test]
fn a_repeated_line_has_its_own_location() {
    let lines = ["loc(\"a\")", "loc(#loc7)", "", "loc(\"b.c\":1:2)", "// loc(\"no\")", "loc(\"b.cc\":3:4)"];
    let lines: String = lines.map(|end| format!("\"x.op\"() {{text = \" loc(\"}} : () -> () {end}\n")).concat();
    let ir = parse(&format!("{lines}#loc7 = loc(\"late\")\n"));
    let ops = ir.ops(ModuleOp::wrap(ir.root()).body(&ir));
    let locations: Vec<_> = ops.map(|op| ir.location_attribute(ir.location(op)).to_string()).collect();
    let expected = ["\"a\"", "\"late\"", "\"input.mlir\":3:1", "\"b.c\":1:2", "\"input.mlir\":5:1", "\"b.cc\":3:4"];
    assert_eq!(locations, expected.map(|inside| format!("loc({inside})")));
}

#[test]
fn a_repeated_type_may_go_on_where_an_earlier_one_ended() {
    let types = ["!x.t", "!x.t<1>", "!x.t<\">\">", "!x.t<\">\", 2>", "tuple<!x.t<1>>", "tuple<!x.t<1>, () -> i1>"];
    let text = format!("({}) -> ()", [types, types].concat().join(", "));
    assert_eq!(parse_type(&context(), &text).unwrap().to_string(), text);
}

#[test]
fn printing_over_the_source_gives_the_same_text() {
    let resources = "{-# dialect_resources: { builtin: { blob: \"0x0100000007\" } } #-}";
    let function = "func.func @f() {\n\"x.op\"() {a = dense_resource<blob> : tensor<1xi8>} : () -> ()\nreturn\n}\n";
    for (ending, locations) in [("", false), ("", true), (resources, false)] {
        let text = [function, ending].concat();
        let (mut ir, options) = (parse(&text), PrintOptions { locations, ..PrintOptions::default() });
        let expected = print(&ir, options);
        assert_eq!(foldry::text::Output::over_source(&mut ir, options).into_string(), expected);
    }
}

#[test]
fn a_repeated_label_has_its_own_arguments() {
    let region = |first: &str, second: &str| {
        format!(
            "\"x.op\"() ({{\n^bb0({first}: i1, {second}: !x.t):\n\"x.use\"({second}) : (!x.t) -> ()\n}}) : () -> ()\n"
        )
    };
    let ir = parse(&[region("%a", "%b"), region("%long", "%7"), region("%c", "%d")].concat());
    let text = print(&ir, PrintOptions { locations: true, local_scope: true, ..PrintOptions::default() });
    let second = "^bb0(%arg0: i1 loc(\"input.mlir\":6:6), %arg1: !x.t loc(\"input.mlir\":6:17)):\n    \"x.use\"(%arg1)";
    assert!(text.contains(second), "{text}");
    let repeated = [region("%a", "%b"), region("%a", "%a"), region("%a", "%b")].concat();
    assert_eq!(refusal(&repeated), "6:14: redefinition of SSA value '%a'");
}

#[test]
fn a_repeated_opening_has_its_own_operands() {
    let holder = |operands: &str| {
        format!("\"x.holder\"({operands}) <{{a = 1}}> ({{\n\"x.end\"() : () -> ()\n}}) : (i1, i1) -> ()\n")
    };
    let holders = ["%0#0, %0#1", "%0#0, %0#1", "%0, %1", "%1, %0"].map(holder).concat();
    let text =
        parse(&format!("%0:2 = \"x.two\"() : () -> (i1, i1)\n%1 = \"x.one\"() : () -> i1\n{holders}")).to_string();
    let openings: Vec<_> = text.lines().filter_map(|line| line.strip_prefix("  \"x.holder\"")).collect();
    let expected = ["%0#0, %0#1", "%0#0, %0#1", "%0#0, %1", "%1, %0#0"];
    assert_eq!(openings, expected.map(|operands| format!("({operands}) <{{a = 1 : i64}}> ({{")));
}

#[test]
fn a_repeated_line_defines_its_symbol_again() {
    let line = "\"x.global\"() {sym_name = \"g\"} : () -> ()\n";
    assert_eq!(refusal(&line.repeat(3)), "2:1: redefinition of symbol named 'g'");
}
