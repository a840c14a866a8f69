//! `foldry-opt` as a process: its flags, its files and its exit status.

use std::fs;
use std::path::Path;
use std::process::Command;

/// The exit status, standard output and standard error of a run in `folder`, with `input` on standard input.
fn run_in(folder: &Path, input: impl AsRef<[u8]>, arguments: &[&str]) -> (i32, String, String) {
    fs::write(folder.join("stdin"), input).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_foldry-opt"));
    let stdin = fs::File::open(folder.join("stdin")).unwrap();
    let output = command.args(arguments).current_dir(folder).stdin(stdin).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

fn run(input: impl AsRef<[u8]>, arguments: &[&str]) -> (i32, String, String) {
    run_in(tempfile::tempdir().unwrap().path(), input, arguments)
}

fn success(output: &str) -> (i32, String, String) {
    (0, output.into(), String::new())
}

/// The lines of standard error that start an error, from a run that fails.
fn errors(input: impl AsRef<[u8]>, arguments: &[&str]) -> Vec<String> {
    let (status, _, stderr) = run(input, arguments);
    assert_eq!(status, 1, "{stderr}");
    stderr.lines().filter_map(|line| line.strip_prefix("error: ")).map(String::from).collect()
}

const DEAD: &str = "func.func @f() {\n  %0 = arith.constant 1 : i8\n  return\n}\n";
const CLEAN: &str = "module {\n  func.func @f() {\n    return\n  }\n}\n\n";
const EMPTY: &str = "module {\n}\n\n";

#[test]
fn passes_come_from_flags_or_a_pipeline() {
    for arguments in [
        &["-canonicalize"][..],
        &["--canonicalize=top-down=false max-iterations=3", "-", "-o", "-"],
        &["-p", "builtin.module( func.func(canonicalize{top-down=\"true\"}) )"],
        &["-pass-pipeline=any(any(cse))", "--verify-each=false", "--verify-roundtrip", "-mlir-disable-threading"],
    ] {
        assert_eq!(run(DEAD, arguments), success(CLEAN), "{arguments:?}");
    }
    assert_eq!(
        errors("", &["-p", "builtin.module(cze)"]),
        ["'cze' does not refer to a registered pass; did you mean 'cse'?"]
    );
    assert_eq!(errors("", &["-p", "func.func(cse)"]), ["can't run 'func.func' pass manager on 'builtin.module' op"]);
    assert_eq!(errors("", &["--cse=x=1"]), ["pass 'cse': no such option 'x'"]);
    assert_eq!(errors("", &["--no-such-flag"]), ["unexpected argument '--no-such-flag' found"]);
}

#[test]
fn the_tool_describes_itself() {
    assert_eq!(run("", &["--version"]), success(concat!("foldry-opt ", env!("CARGO_PKG_VERSION"), "\n")));
    assert!(run("", &["--show-dialects"]).1.contains("arith,bufferization,builtin,cf,func,"));
    assert!(run("", &["--help"]).1.contains("--canonicalize[=<OPTIONS>]"));
    assert!(run("", &["--list-passes"]).1.contains("  --cse "));
    let (_, _, report) = run(DEAD, &["--mlir-timing", "--cse"]);
    let rows: Vec<_> = report.lines().filter_map(|line| Some(line.split_once("%)  ")?.1)).collect();
    assert_eq!(rows, ["Parser", "CSE", "Output", "Rest", "Total"]);
    assert!(run(DEAD, &["--view-op-graph"]).2.starts_with("digraph G {\n"));
}

#[test]
fn what_is_unknown_is_named_with_the_way_out() {
    let op = "\"far.op\"() : () -> ()";
    assert_eq!(
        errors(op, &[]),
        ["unregistered operation 'far.op'; to keep it as it is, use --allow-unregistered-dialect"]
    );
    assert_eq!(run(op, &["--allow-unregistered-dialect"]), success(&format!("module {{\n  {op}\n}}\n\n")));
    assert!(run("far.op", &["--allow-unregistered-dialect"]).2.contains("print it with --mlir-print-op-generic"));
    assert_eq!(
        errors(b"ML\xEFR\x0d", &[]),
        ["'<stdin>' is MLIR bytecode; convert it to text with 'mlir-opt --mlir-print-op-generic'"]
    );
    assert_eq!(run(b"\n// \xE9", &[]).2, "error: the text is not UTF-8\n--> <stdin>:2:4\n");
}

#[test]
fn files_as_editors_save_them_read_alike() {
    for text in [
        DEAD.replace('\n', "\r\n"),
        format!("// old line end\r{DEAD}"),
        format!("\u{feff}{DEAD}"),
        format!("{DEAD}// no newline"),
    ] {
        assert_eq!(run(text, &["--cse"]), success(CLEAN));
    }
}

#[test]
fn parts_are_processed_one_by_one() {
    let (status, output, stderr) = run("\n// -----\nwrong\n// -----\n", &["--split-input-file"]);
    assert_eq!((status, output), (1, format!("{EMPTY}// -----\n// -----\n{EMPTY}")));
    assert!(stderr.contains("<stdin>:3:1"), "{stderr}");
    let arguments = ["--split-input-file=CUT", "--output-split-marker=//"];
    assert_eq!(run("\nCUT\n", &arguments), success(&format!("{EMPTY}//\n{EMPTY}")));
}

#[test]
fn diagnostics_are_held_against_comments() {
    let faulty = |name: &str, comment: &str| {
        format!("func.func @{name}() {{\n// {comment}\n\"arith.addi\"() : () -> ()\nreturn\n}}\n")
    };
    let exact = faulty("f", "expected-error @+1 {{expected 2 operands}}");
    let pattern = faulty("g", "expected-error-re @below {{'arith.{{add|sub}}i' op expected {{[0-9]+}} op}}");
    assert_eq!(run(exact.clone() + &pattern, &["--verify-diagnostics"]), success(""));
    let unexpected = "unexpected error: 'arith.addi' op expected 2 operands, but found 0";
    let one_missing = exact + &faulty("g", "");
    assert_eq!(errors(&one_missing, &["--verify-diagnostics"]), [unexpected]);
    assert_eq!(run(&one_missing, &["--verify-diagnostics=only-expected"]), success(""));
    assert_eq!(
        errors(faulty("f", "expected-error-re @+1 {{arith.add.}}"), &["--verify-diagnostics"]),
        [unexpected, "expected error \"arith.add.\" was not produced"]
    );
    assert_eq!(errors("// expected-error @above {{x}}", &["--verify-diagnostics"]), ["'@above' does not name a line"]);
}

#[test]
fn the_program_is_shown_around_passes() {
    let (before, after) =
        ("func.func @f() {\n  %c1_i8 = arith.constant 1 : i8\n  return\n}\n", "func.func @f() {\n  return\n}\n");
    let dump = |when: &str, text: &str| format!("// -----// IR Dump {when} CSE (cse) //----- //\n{text}\n");
    let shown = |flags: &[&str]| run(DEAD, &[flags, &["-p", "builtin.module(func.func(cse,cse))"]].concat()).2;
    assert_eq!(shown(&["--mlir-print-ir-before-all"]), dump("Before", before) + &dump("Before", after));
    assert_eq!(shown(&["--mlir-print-ir-after=cse"]), dump("After", after).repeat(2));
    assert_eq!(shown(&["--mlir-print-ir-after-all", "--mlir-print-ir-after-change"]), dump("After", after));
    assert_eq!(shown(&["--mlir-print-ir-after-failure"]), "");
    let whole = format!("// -----// IR Dump After CSE (cse) ('func.func' operation: @f) //----- //\n{CLEAN}\n");
    assert_eq!(shown(&["--mlir-print-ir-after-all", "--mlir-print-ir-module-scope"]), whole.repeat(2));
}

#[test]
fn constants_can_be_left_out_or_in_hexadecimal() {
    let module = |value: &str| format!("module attributes {{a.b = {value} : tensor<2xi8>}} {{\n}}\n\n");
    let input = module("dense<[1, 2]>");
    assert_eq!(
        run(&input, &["--mlir-elide-elementsattrs-if-larger=1"]),
        success(&module("dense_resource<__elided__>"))
    );
    assert_eq!(
        run(&input, &["--mlir-print-elementsattrs-with-hex-if-larger=0"]),
        success(&module("dense<\"0x0102\">"))
    );
}

#[test]
fn the_output_file_is_replaced_only_on_success() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, file) = (folder.path(), folder.path().join("a.mlir"));
    let broken = format!("{DEAD}// -----\nwrong");
    fs::write(&file, &broken).unwrap();
    assert_eq!(run_in(folder, "", &["a.mlir", "-o", "a.mlir", "--split-input-file"]).0, 1);
    assert_eq!(run_in(folder, "", &["a.mlir", "-o", "new.mlir"]).0, 1);
    assert_eq!((fs::read_to_string(&file).unwrap(), folder.join("new.mlir").exists()), (broken, false));
    fs::write(&file, DEAD).unwrap();
    assert_eq!(run_in(folder, "", &["a.mlir", "--cse", "-o=a.mlir"]), success(""));
    assert_eq!(fs::read_to_string(&file).unwrap(), CLEAN);
}

#[test]
fn a_long_result_with_aliases_is_written_whole() {
    let op = |index| {
        format!("\"x.op\"() {{a = affine_map<(i) -> (i + {})>, b = \"{}\"}} : () -> ()\n", index % 3, "b".repeat(index))
    };
    let (text, folder) = ((0..1500).map(op).collect::<String>(), tempfile::tempdir().unwrap());
    let expected = format!("{}\n", crate::parse(&text));
    for _ in ["new", "replaced"] {
        assert_eq!(run_in(folder.path(), &text, &["--allow-unregistered-dialect", "-o", "out.mlir"]), success(""));
        assert!(fs::read_to_string(folder.path().join("out.mlir")).unwrap() == expected);
    }
    assert!(run(&text, &["--allow-unregistered-dialect"]) == success(&expected));
}

#[cfg(unix)]
#[test]
fn links_devices_and_permissions_stay_what_they_are() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = tempfile::tempdir().unwrap();
    let (target, link) = (folder.path().join("target"), folder.path().join("link"));
    fs::write(&target, "old").unwrap();
    fs::set_permissions(&target, fs::Permissions::from_mode(0o640)).unwrap();
    symlink("target", &link).unwrap();
    assert_eq!(run_in(folder.path(), "", &["-o", "link"]), success(""));
    assert!(link.is_symlink());
    assert_eq!(fs::read_to_string(&target).unwrap(), EMPTY);
    assert_eq!(fs::metadata(&target).unwrap().permissions().mode() & 0o777, 0o640);
    assert_eq!(run("", &["-o", "/dev/stdout"]), success(EMPTY));
}

/// Has a quote, a backslash, the end of a comment, and what divides a record in DOT.
const ODD: &str = r#"q"b\n*/|<é"#;

/// A program with `ODD` in each place that takes text, and how MLIR's text spells it.
fn odd_program() -> (String, &'static str) {
    let program = r#"module {
  func.func private @"ODD"() attributes {"x.ODD" = "ODD"}
  %0 = "far.ODD"() {callee = @"ODD"} : () -> tensor<1xi1, "ODD">
}

"#;
    (program.replace("ODD", &ODD.escape_debug().to_string()), r"q\22b\\n*/|<\C3\A9")
}

#[test]
fn odd_text_stays_text_in_mlir() {
    let (program, spelled) = odd_program();
    let expected = program.replace(&ODD.escape_debug().to_string(), spelled);
    assert_eq!(run(&program, &["--allow-unregistered-dialect", "--verify-roundtrip"]), success(&expected));
    assert_eq!(run(&expected, &["--allow-unregistered-dialect"]), success(&expected));
}

#[test]
fn odd_text_stays_text_in_dot() {
    let graph = run(odd_program().0, &["--allow-unregistered-dialect", "--view-op-graph=max-label-len=99"]).2;
    let (plain, quoted) = (r#"q\"b\\n*/\|\<é"#, r#"\"q\\22b\\\\n*/\|\<\\C3\\A9\""#);
    let label = format!(r#""{{far.{plain}\lcallee: @{quoted}\l|{{<result0> %0 tensor\<1xi1, {quoted}\>}}}}""#);
    assert!(graph.contains(&label) && graph.contains(&format!(r"\lx.{plain}: {quoted}\l")), "{graph}");
}

#[cfg(unix)]
#[test]
fn an_odd_path_stays_text() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, file) = (folder.path(), folder.path().join(ODD));
    fs::create_dir(file.parent().unwrap()).unwrap();
    fs::write(&file, "module {}").unwrap();
    let located = format!("module {{\n}} loc(\"{}\":1:1)\n", odd_program().1);
    let flags = ["--mlir-print-debuginfo", "--mlir-print-local-scope"];
    assert_eq!(run_in(folder, "", &[&[ODD], &flags[..]].concat()), success(&located));
    assert_eq!(run(&located, &flags), success(&located));
    fs::write(&file, "wrong").unwrap();
    assert!(run_in(folder, "", &[ODD]).2.contains(&format!("--> {ODD}:1:1\n")));
}
