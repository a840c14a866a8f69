//! The tutorial shows the example's real files, and what its commands really print.

use std::collections::BTreeMap;
use std::path::Path;
use std::process::Command;

const EXAMPLE: &str = "../../../../examples/fixed";
const TUTORIAL: &str = include_str!("../../../../../docs/tutorial.md");

/// The first line and the text of each fenced block.
fn blocks() -> impl Iterator<Item = (&'static str, &'static str)> {
    TUTORIAL.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'))
}

fn read(path: &str) -> String {
    std::fs::read_to_string(Path::new(EXAMPLE).join(path)).unwrap()
}

#[test]
fn the_blocks_add_up_to_the_files_of_the_example() {
    let mut files = BTreeMap::<&str, Vec<&str>>::new();
    for (head, text) in blocks() {
        if let Some((_, path)) = head.split_once(' ') {
            files.entry(path).or_default().push(text);
        }
    }
    for (path, parts) in &files {
        assert_eq!(parts.join("\n"), read(path), "{path}");
    }
    for needed in ["build.rs", "src/lib.rs", "src/main.rs", "src/ops.td", "src/rules.td", "tests/rules.rs"] {
        assert!(files.contains_key(needed), "{needed}");
    }
}

/// What the build script says of the first form of the tutorial's last rule.
fn build() -> String {
    let rule = TUTORIAL.lines().find(|line| line.starts_with("def MulNegated")).unwrap();
    let builder = foldry_codegen::Builder::new()
        .include(format!("{EXAMPLE}/src"))
        .include("../../../../patterns/include")
        .external("../../../../patterns/src", "foldry_patterns")
        .text("src/rules.td", format!("{}{rule}\n", read("src/rules.td")));
    format!("{}\n", builder.load().unwrap().rust().unwrap_err())
}

fn coverage() -> String {
    let suite = foldry_snapshots::Suite::new(foldry_test_tutorial::context());
    let cases = Path::new(EXAMPLE).join("tests/cases");
    suite.covering(|rule| rule.position.file == "src/rules.td").problems(cases).join("\n") + "\n"
}

fn run(arguments: &str) -> String {
    let mut tool = Command::new(env!("CARGO_BIN_EXE_foldry-test-tutorial"));
    let output = tool.current_dir(EXAMPLE).args(arguments.split(' ')).output().unwrap();
    format!("{}\n", String::from_utf8([output.stderr, output.stdout].concat()).unwrap().trim_end())
}

#[test]
fn each_command_prints_what_is_shown() {
    let consoles: Vec<&str> = blocks().filter(|&(head, _)| head == "console").map(|(_, text)| text).collect();
    assert!(consoles.len() >= 5);
    for (command, shown) in consoles.iter().filter_map(|console| console.split_once('\n')) {
        let printed = match command {
            "$ cargo build" => build(),
            "$ cargo test every_rule_fires" => coverage(),
            _ => run(command.strip_prefix("$ cargo run -q -- ").unwrap()),
        };
        assert_eq!(printed, shown.replace("…\n", ""), "{command}\n{printed}");
    }
}
