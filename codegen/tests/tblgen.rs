//! The command line of `foldry-tblgen`.
#![cfg(feature = "tool")]

use std::fs;
use std::path::Path;
use std::process::Command;

/// Runs the tool in a directory, and gives its exit status and what it wrote to its two streams.
fn tblgen(directory: &Path, arguments: &str) -> (Option<i32>, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_foldry-tblgen"));
    let output = command.current_dir(directory).args(arguments.split(' ')).output().unwrap();
    (output.status.code(), String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap())
}

fn directory_with(files: &[(&str, &str)]) -> tempfile::TempDir {
    let directory = tempfile::tempdir().unwrap();
    fs::create_dir(directory.path().join("more")).unwrap();
    files.iter().for_each(|(name, text)| fs::write(directory.path().join(name), text).unwrap());
    directory
}

const JSON: &str = concat!(
    r#"{"!instanceof":{},"!tablegen_json_version":1,"#,
    r#""X":{"!anonymous":false,"!fields":[],"!locs":["x.td:2"],"!name":"X","!superclasses":[]}}"#,
    "\n"
);

#[test]
fn includes_macros_and_dumps_work() {
    let directory =
        directory_with(&[("a.td", "include \"x.td\"\ndump \"done\";"), ("more/x.td", "#ifdef ON\ndef X;\n#endif")]);
    let outcome = tblgen(directory.path(), "--dump-json -Imore -D ON a.td");
    assert_eq!(outcome, (Some(0), JSON.into(), "a.td:2:7: note: done\n".into()));
}

#[test]
fn the_output_is_only_replaced_on_success() {
    let directory = directory_with(&[("x.td", "\ndef X;"), ("bad.td", "def"), ("out", "old")]);
    let out = || fs::read_to_string(directory.path().join("out")).unwrap();
    let (status, _, report) = tblgen(directory.path(), "--dump-json bad.td -o out");
    assert_eq!((status, report.lines().next(), &*out()), (Some(1), Some("error: expected a value"), "old"));
    assert_eq!(tblgen(directory.path(), "--dump-json x.td -o out"), (Some(0), String::new(), String::new()));
    assert_eq!(out(), JSON);
}

#[test]
fn each_action_writes_its_own_kind_of_text() {
    let text = r#"include "mlir/IR/OpBase.td"
                  def Toy : Dialect { let name = "toy"; }
                  def Toy_NopOp : Op<Toy, "nop">;"#;
    let directory = directory_with(&[("toy.td", text)]);
    for (action, part) in
        [("--gen-rust", "pub struct NopOp"), ("--gen-dialect-doc", "`toy.nop`"), ("--gen-rule-graph", "digraph")]
    {
        let (status, output, report) = tblgen(directory.path(), &format!("{action} toy.td"));
        assert_eq!((status, &*report), (Some(0), ""));
        assert!(output.contains(part), "{action} wrote {output}");
    }
    for action in ["--check", "--null-backend"] {
        assert_eq!(tblgen(directory.path(), &format!("{action} toy.td")), (Some(0), String::new(), String::new()));
    }
}
