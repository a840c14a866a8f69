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
