//! Generates the dialect.

fn main() -> Result<(), foldry_codegen::Error> {
    foldry_codegen::Builder::new().file("src/ops.td").generate("array")
}
