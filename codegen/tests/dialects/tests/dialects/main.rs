//! Runs the dialects of this crate. A test is a table of ops, each with its exact text or diagnostic.

mod constraints;
mod control;
mod formats;
mod interfaces;
mod names;
mod properties;
mod types;

use foldry::prelude::*;
use foldry::text::{PrintOptions, print};
use foldry_test_dialects::context;

/// The types of the values `%0`, `%1`, … that the op under test may use.
const VALUES: &[&str] = &["i32", "i32", "f32", "i1", "tensor<2x3xf32>", "(i32, f32) -> i1", "vector<4xi8>"];

fn read(op: &str) -> Result<Ir, Diagnostic> {
    let values = VALUES.iter().enumerate().map(|(index, ty)| format!("%{index} = \"t.value\"() : () -> ({ty})\n"));
    foldry::parse(&context(), "test.mlir", values.collect::<String>() + op)
}

/// The op under test, which is the last of the program.
fn last_op(ir: &Ir) -> Op {
    ir.entry_block(ir.regions(ir.root())[0]).and_then(|body| ir.last_op(body)).unwrap()
}

/// The text of the op under test, without the names of its results.
fn text(ir: &Ir, generic: bool) -> String {
    let whole = print(ir, ir.root(), PrintOptions { generic, ..PrintOptions::default() });
    let lines: Vec<&str> = whole.lines().skip_while(|line| !line.contains("t.value")).skip(VALUES.len()).collect();
    let op: Vec<&str> = lines.iter().filter_map(|line| line.strip_prefix("  ")).collect();
    let op = op.join("\n");
    op.split_once(" = ").filter(|_| op.starts_with('%')).map_or(&*op, |(_, rest)| rest).into()
}

/// Each op prints as the second text, which reads back as the same op, as its generic form does.
#[track_caller]
fn prints(table: &[(&str, &str)]) {
    for (written, printed) in table {
        let ir = read(written).unwrap_or_else(|error| panic!("{error}"));
        assert_eq!(text(&ir, false), *printed);
        for again in [text(&ir, false), text(&ir, true)] {
            assert_eq!(text(&read(&again).unwrap_or_else(|error| panic!("{error}")), true), text(&ir, true));
        }
    }
}

#[track_caller]
fn print_unchanged(table: &[&str]) {
    prints(&table.iter().map(|&op| (op, op)).collect::<Vec<_>>());
}

#[track_caller]
fn refuses(table: &[(&str, &str)]) {
    for (op, message) in table {
        let error = read(op).err().unwrap_or_else(|| panic!("{op} is accepted"));
        assert_eq!(error.message().text, *message, "for {op}");
    }
}
