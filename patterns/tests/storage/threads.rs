//! A long text is read, verified and printed in shares. Each row must give with four threads what it gives with one.

use foldry::prelude::*;
use foldry::text::{PrintOptions, print};

use crate::model::Model;

/// Enough for three readers, and for each thread to verify and print some.
const PARTS: usize = 480;

/// The printed forms of a text, or its errors.
fn outcome(text: &str, has_threads: bool) -> Result<Vec<String>, String> {
    let mut context = Context::new();
    foldry_patterns::register(&mut context);
    context.allow_unregistered(true);
    context.enable_threads(has_threads);
    let ir = foldry::parse(&context, "test.mlir", text).map_err(|error| error.to_string())?;
    Model::of(&ir, ir.root()).check(&ir, ir.root());
    let options = [false, true].map(|generic| PrintOptions { generic, locations: generic, ..PrintOptions::default() });
    Ok(options.map(|options| print(&ir, ir.root(), options)).into())
}

/// Checks the parts for each index between `before` and `after`, and gives the first line of the error, if any.
fn error_in(before: &str, part: impl Fn(usize) -> String, after: &str) -> Option<String> {
    let padding = "/".repeat(900);
    let parts: String = (0..PARTS).map(|index| format!("{}\n{padding}\n", part(index))).collect();
    let text = [before, "\n", &parts, after].concat();
    let pool = rayon::ThreadPoolBuilder::new().num_threads(4).build().unwrap();
    let (alone, threaded) = (outcome(&text, false), pool.install(|| outcome(&text, true)));
    assert!(alone == threaded, "{before}: {:?} against {:?}", alone.as_ref().err(), threaded.as_ref().err());
    alone.err().and_then(|error| Some(error.lines().next()?.strip_prefix("error: ")?.to_owned()))
}

fn function(index: usize) -> String {
    let callee = (index + PARTS / 2) % PARTS;
    format!(
        "func.func @f{index}(%a: i1) {{
           %0 = \"x.op\"() {{map = affine_map<(i) -> (i + {callee})>}} : () -> i1
           scf.if %a {{ func.call @f{callee}(%0) : (i1) -> () }}
           return\n}}"
    )
}

/// An op that lies wholly outside the functions.
fn unknown(index: usize) -> String {
    format!(
        "\"x.func\"() <{{sym_name = \"u{index}\"}}> ({{
         ^bb0(%a: i1 loc(\"a\":{index}:1), %b: i8):
           \"x.jump\"(%a)[^bb2, ^bb2] : (i1) -> () loc(\"b\":{index}:1)
         ^bb1:
           \"x.end\"(%later, %b) : (i8, i8) -> ()
         ^bb2:
           %later = \"x.op\"(%b) : (i8) -> i8
           \"x.jump\"()[^bb1] : () -> ()\n}}) : () -> ()"
    )
}

/// The function of each index, but `other` at one of them.
fn functions_but(odd: usize, other: &str) -> impl Fn(usize) -> String {
    move |index| if index == odd { format!("{other}\n{}", function(index)) } else { function(index) }
}

#[test]
fn threads_do_not_change_a_valid_program() {
    let module = |index| format!("module {{\n  func.func @f() {{\nreturn\n  }}\n{}\n}}", unknown(index));
    let with = |attribute: &'static str| {
        move |index| format!("module attributes {{x.a = {attribute}}} {{\n}}\n{}", unknown(index))
    };
    assert_eq!(error_in("", function, ""), None);
    assert_eq!(error_in("module {", function, "}"), None);
    assert_eq!(error_in("module { module @in {", |index| function(index) + "\n" + &unknown(index), "}\n}"), None);
    assert_eq!(error_in("", module, ""), None);
    assert_eq!(error_in("func.func @outer(%c: i1) {", unknown, "return }"), None);
    assert_eq!(error_in("#a = [1]\n!t = i3", with("[#a, !t, distinct[7]<1>]"), ""), None);
    assert_eq!(error_in("", |index| function(index) + " loc(#late)", "#late = loc(\"late\")"), None);
    assert_eq!(error_in("\"x.use\"(%far) : (i1) -> ()", functions_but(400, "%far = \"x.op\"() : () -> i1"), ""), None);
    assert_eq!(error_in("", functions_but(100, "#a = 1"), "\"x.op\"() {a = #a} : () -> ()"), None);
}

#[test]
fn threads_do_not_change_an_error() {
    let deep = |levels| ["module {".repeat(levels), "}".repeat(levels)].concat();
    let distinct = |value| format!("\"x.op\"() {{a = distinct[0]<{value}>}} : () -> ()");
    let rows = [
        ("", "func.func @g(%a: i1) { %a = x }", "", "custom op 'x' is unknown"),
        ("", "func.func private @f3(i1)", "", "redefinition of symbol named 'f3'"),
        ("", "func.func @g() { func.call @h() : () -> () return }", "", "'func.call' op 'h' does not reference"),
        ("", "\"x.use\"(%far) : (i1) -> ()", "", "use of undeclared SSA value name '%far'"),
        (&distinct(1), &distinct(2), "", "referenced attribute does not match previous definition"),
        ("module { module {", &deep(298), "}}", "nesting is deeper than the limit"),
        ("%0 = \"x.op\"() : () -> i1", "", "", "redefinition of SSA value '%0'"),
    ];
    for (before, odd, after, expected) in rows {
        let error = error_in(before, functions_but(400, odd), after).unwrap_or_default();
        assert!(error.starts_with(expected), "{odd}: {error}");
    }
}
