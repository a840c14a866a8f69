//! The suites of the bundled dialects, and what the harness says of faulty ones.

use std::path::PathBuf;
use std::sync::atomic::{AtomicI64, Ordering};

use foldry::prelude::*;
use foldry::rewrite::FnPattern;
use foldry::text::{PrintOptions, print};
use foldry_snapshots::Suite;

fn bundled() -> Context {
    let mut context = Context::new();
    foldry_patterns::register(&mut context);
    context
}

#[test]
fn bundled_dialects() {
    Suite::new(bundled()).covering(|_| true).run("cases");
}

/// The problems of a suite with one case, with `CASE` for its path.
fn problems(suite: &Suite, case: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("case.mlir"), case).unwrap();
    std::fs::write(folder.path().join("case.snap"), "---\nsource: suites.rs\n---\nmodule {\n}\n").unwrap();
    suite.problems(&folder).join("\n").replace(folder.path().join("case.mlir").to_str().unwrap(), "CASE")
}

#[test]
fn a_rule_that_never_fires_is_named_with_its_line() {
    static IDLE: FnPattern = FnPattern::new("Idle", ModuleOp::DEFINITION, |_, _| false);
    let line = line!() - 1;
    let mut context = Context::new();
    context.add_patterns("idle", &[&IDLE]);
    let expected = format!("{}:{line}: rule 'Idle' fires in no case", file!());
    assert_eq!(problems(&Suite::new(context).covering_set("idle"), "\u{feff}// passes: idle\r\n"), expected);
}

#[test]
fn a_result_that_is_no_fixed_point_is_shown() {
    static RUNS: AtomicI64 = AtomicI64::new(0);
    fn count(ir: &mut Ir, op: Op) -> Result<Progress, Diagnostic> {
        let runs = Attribute::integer(Type::integer(8), RUNS.fetch_add(1, Ordering::Relaxed));
        ir.set_attribute(op, "x.runs", Some(runs));
        Ok(Progress::Changed)
    }
    let mut context = Context::new();
    context.add_pass(PassDefinition { name: "count", title: "Count", summary: "", build: |_| Ok(Box::new(count)) });
    let expected = "CASE: the result of the part from line 1 is no fixed point:
module attributes {x.runs = 0 : i8} {
}
becomes
module attributes {x.runs = 1 : i8} {
}
";
    assert_eq!(problems(&Suite::new(context), "  //passes: count"), expected);
}

#[test]
fn an_empty_folder_is_no_passing_suite() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(
        Suite::new(Context::new()).problems(&folder),
        [format!("there is no .mlir file in {}", folder.path().display())]
    );
}

#[test]
fn every_bundled_op_reads_back_with_its_locations() {
    let mut context = bundled();
    context.allow_unregistered(true);
    let entries = |folder| std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let cases = entries("cases".into()).flat_map(entries).filter(|path| path.extension() == Some("mlir".as_ref()));
    let text = |ir: &Ir, generic| print(ir, ir.root(), PrintOptions { generic, locations: true, ..<_>::default() });
    for case in cases.map(|path: PathBuf| std::fs::read_to_string(path).unwrap()) {
        for ir in case.split("// -----").filter_map(|part| foldry::parse(&context, "case.mlir", part).ok()) {
            let again = |text| foldry::parse(&context, "again.mlir", text).unwrap();
            let (custom, generic) = (text(&ir, false), text(&ir, true));
            assert_eq!(text(&again(&generic), true), generic);
            assert_eq!(text(&again(&custom), false), custom);
        }
    }
}
