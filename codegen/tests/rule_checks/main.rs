//! What the generator says of rules, and the Rust that it writes for them. Each `.td` file has a snapshot beside it.

use std::path::Path;

use foldry_codegen::{Builder, Compilation};

const HERE: &str = "tests/rule_checks";

fn load(name: &str, rules: &str) -> Compilation {
    let builder = Builder::new().text("ops.td", include_str!("ops.td")).text(name, rules);
    builder.load().unwrap_or_else(|error| panic!("{error}"))
}

fn snapshot_each(folder: &str, outcome: impl Fn(Compilation) -> String) {
    let mut settings = insta::Settings::clone_current();
    settings.set_snapshot_path(folder);
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    for entry in std::fs::read_dir(Path::new(HERE).join(folder)).unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_name().unwrap().to_string_lossy();
        if let Some(stem) = name.strip_suffix(".td") {
            let outcome = outcome(load(&name, &std::fs::read_to_string(&path).unwrap()));
            settings.bind(|| insta::assert_snapshot!(stem, outcome));
        }
    }
}

#[test]
fn mistakes() {
    snapshot_each("mistakes", |compilation| match compilation.rust() {
        Ok((_, warnings)) => format!("accepted\n\n{warnings}"),
        Err(error) => format!("refused\n\n{error}"),
    });
}

#[test]
fn generated_rust() {
    snapshot_each("generated", |compilation| {
        let (rust, warnings) = compilation.rust().unwrap();
        assert_eq!(warnings, "");
        let (mut rules, mut is_rule) = (String::new(), false);
        for line in rust.lines() {
            is_rule |= line.contains("/// A rule for");
            rules.extend(is_rule.then(|| format!("{}\n", &line[4.min(line.len())..])));
            is_rule &= line != "    }";
        }
        rules
    });
}

#[test]
fn correct_rules_get_no_message() {
    assert_eq!(load("correct.td", include_str!("correct.td")).rust().unwrap().1, "");
}

#[test]
fn a_long_chain_of_rules_is_no_cycle_until_it_is_closed() {
    let ops = (0..=60).map(|step| format!("def X_Step{step}Op : X_Unary<\"step{step}\">;\n"));
    let rules = (0..60).map(|step| format!("def Step{step} : Pat<(X_Step{step}Op $x), (X_Step{}Op $x)>;\n", step + 1));
    let chain: String = ops.chain(rules).collect();
    assert_eq!(load("chain.td", &chain).rust().unwrap().1, "");
    let closed = format!("{chain} def Back : Pat<(X_Step60Op $x), (X_Step58Op $x)>;");
    let report = load("chain.td", &closed).rust().unwrap_err().to_string();
    assert!(report.starts_with("error: rules 'Step58', 'Step59', 'Back' feed each other"), "{report}");
    assert_eq!(report.matches("error:").count(), 1);
}

#[test]
fn the_graph_shows_rules_that_never_end_too() {
    let rules = "def There : Pat<(X_NegOp $x), (X_AbsOp (X_AbsOp $x))>; def Back : Pat<(X_AbsOp $x), (X_NegOp $x)>;";
    let dot = load("graph.td", rules).rule_graph().unwrap();
    let lines: Vec<&str> = dot.lines().map(str::trim).collect();
    let expected = [
        "digraph {",
        r#"0 [ label = "x.neg" ]"#,
        r#"1 [ label = "There (canonicalize, benefit 1)" shape = box ]"#,
        r#"2 [ label = "x.abs" ]"#,
        r#"3 [ label = "Back (canonicalize, benefit 1)" shape = box ]"#,
        "0 -> 1 [ ]",
        "1 -> 2 [ ]",
        "2 -> 3 [ ]",
        "3 -> 0 [ ]",
        "}",
    ];
    assert_eq!(lines, expected);
}

#[cfg(feature = "tool")]
#[test]
fn the_tool_checks_rules_over_other_crates() {
    let tblgen = |action: &str, file: &str| {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_foldry-tblgen"));
        command.args([
            action,
            file,
            "--extern",
            "tests/rules/base/src=base",
            "--extern",
            "tests/rules/middle/src=middle",
        ]);
        let output = command.output().unwrap();
        (output.status.code(), String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap())
    };
    assert_eq!(tblgen("--check", "tests/rules/top/src/rules.td"), (Some(0), String::new(), String::new()));
    let (_, rust, _) = tblgen("--gen-rust", "tests/rules/top/src/rules.td");
    assert!(
        rust.contains("base::TurnOp::DEFINITION") && !rust.contains("struct TurnOp") && !rust.contains("LowerLeft")
    );
    let (status, _, report) = tblgen("--check", "tests/rule_checks/extern.td");
    assert_eq!(status, Some(1));
    assert!(report.starts_with("error: 'base.turn' takes 2 arguments ($input, $side), but is given 1"), "{report}");
}
