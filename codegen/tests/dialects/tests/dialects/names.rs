use std::process::Command;
use std::sync::mpsc;

use foldry::ir::OpHandle;
use foldry_test_dialects::names::{self, KeywordsOp, PayOp, SomeOp, State};

use crate::{last_op, print_unchanged, read, refuses};

/// The line and column at which `text` stands in the dialect's `.td` file.
fn position(text: &str) -> (u32, u32) {
    let mut lines = include_str!("../../src/names/ops.td").lines().zip(1..);
    lines.find_map(|(line, number)| Some((number, line.find(text)? as u32 + 1))).unwrap()
}

#[test]
fn keywords_and_the_names_of_generated_code_are_free() {
    let text = "n.keywords %0 %1 %0 f32 value 3 {self_type = 1 : i32} : i8";
    print_unchanged(&[text, "n.keywords %0 %1 %0 f32 \"\" 3 {self_type = 1 : i32} : i8"]);
    let ir = read(text).unwrap();
    let op: KeywordsOp = ir.cast(last_op(&ir)).unwrap();
    assert_eq!((op.r#in(&ir), op.state_(&ir)), (ir.operand(op.op(), 0), ir.operand(op.op(), 1)));
    assert_eq!((op.r#type(&ir).to_string(), op.flags(&ir), op.op_(&ir)), ("f32".into(), names::flags::value_, 3));
    assert_eq!((SomeOp::DEFINITION.name, State::DEFINITION.name), ("n.Some", "n.state"));
    let ir = read("\"n.Some\"() : () -> ()").unwrap();
    assert_eq!(SomeOp::wrap(last_op(&ir)).kind(&ir), names::Type::r#match);
}

#[test]
fn a_dollar_in_a_literal_is_text() {
    print_unchanged(&[r#""n.pay"() <{prices = ["$_self", "4$"]}> : () -> ()"#]);
    refuses(&[(
        r#""n.pay"() <{prices = ["item"]}> : () -> ()"#,
        "'n.pay' op attribute 'prices' failed to satisfy constraint: prices",
    )]);
}

#[test]
fn rustc_sees_a_snippet_at_its_place_in_the_td_file() {
    let (file, line, column) = PayOp::place();
    assert!(file.ends_with(".ops.td"), "{file}");
    assert_eq!((line, column), position("column!()"));
}

#[test]
fn an_error_of_rustc_names_the_td_line() {
    let (out, folder) = (env!("OUT_DIR"), env!("CARGO_TARGET_TMPDIR"));
    let generated = std::fs::read_to_string(format!("{out}/wrong.rs")).unwrap();
    let snippet = generated.split("include!(\"").nth(1).and_then(|rest| rest.split('"').next()).unwrap();
    let file = format!("{folder}/wrong.rs");
    std::fs::write(&file, format!("pub struct WrongOp; include!({:?});", format!("{out}/{snippet}"))).unwrap();
    let mut rustc = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()));
    rustc.args(["--crate-type=lib", "--emit=metadata", "--error-format=short", "--out-dir", folder, &file]);
    let report = String::from_utf8(rustc.output().unwrap().stderr).unwrap();
    assert!(report.contains(".wrong.td:11:29: error[E0308]"), "{report}");
}

#[test]
fn a_panic_names_the_td_line() {
    let (sender, places) = mpsc::channel();
    let usual = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| match panic.location() {
        Some(place) if place.file().ends_with(".td") => sender.send(place.to_string()).unwrap(),
        _ => usual(panic),
    }));
    assert!(std::panic::catch_unwind(|| read("\"n.broken\"() : () -> ()").is_ok()).is_err());
    let ((line, column), place) = (position("panic!"), places.try_recv().unwrap());
    assert!(place.ends_with(&format!(".ops.td:{line}:{column}")), "{place}");
}

#[test]
fn strings_stay_text() {
    use foldry::prelude::*;
    use foldry_test_dialects::text::{Café, Größe, OddOp, OtherOp};
    let mut ir = read("%v = \"t.make\"() : () -> i32").unwrap();
    let (last, value) = (last_op(&ir), ir.result(last_op(&ir), 0));
    let op = OddOp::create(&mut Rewriter::before(&mut ir, last), value);
    assert_eq!(OddOp::DEFINITION.name, "odd.a\"b`\\*/|<é\n```");
    assert_eq!((op.text(&ir), op.texts(&ir)), (r#""é" \n */ $_self"#, vec!["a,b", "c;}"]));
    assert_eq!((op.size(&ir), Größe::DEFINITION.cases[0].0), (Größe::Süß, "s\"ü|ß\\"));
    assert!(Café.apply(&mut Rewriter::before(&mut ir, op.op()), op.op()));
    let mut texts = Vec::new();
    ir.walk(ir.root(), |op| texts.extend(ir.cast::<OtherOp>(op).map(|other| other.text(&ir))));
    assert_eq!(texts, ["\\\""]);
}
