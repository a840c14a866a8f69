//! Generates the example's rules, with the wrong one that the tutorial adds at their end.

/// In a package the file is missing, and the crate has no rules. Its tests need the checkout.
fn read(path: &str) -> String {
    println!("cargo::rerun-if-changed={path}");
    std::fs::read_to_string(path).unwrap_or_default()
}

fn main() -> Result<(), foldry_codegen::Error> {
    let (rules, tutorial) = (read("../../../../examples/fixed/src/rules.td"), read("../../../../docs/tutorial.md"));
    let wrong = tutorial.lines().rfind(|line| line.starts_with("def MulNegated")).unwrap_or_default();
    let builder = foldry_codegen::Builder::new().include("../../../../examples/fixed/src");
    builder.text("src/rules.td", format!("{rules}{wrong}\n")).generate("fixed")
}
