//! Generates the example's rules, with the wrong one that the tutorial adds at their end.

const RULES: &str = include_str!("../../../../examples/fixed/src/rules.td");
const TUTORIAL: &str = include_str!("../../../../docs/tutorial.md");

fn main() -> Result<(), foldry_codegen::Error> {
    let wrong = TUTORIAL.lines().rfind(|line| line.starts_with("def MulNegated")).expect("the tutorial has the rule");
    let builder = foldry_codegen::Builder::new().include("../../../../examples/fixed/src");
    builder.text("src/rules.td", format!("{RULES}{wrong}\n")).generate("fixed")
}
