//! Generates the dialect, and exports its `.td` files.

fn main() -> Result<(), foldry_codegen::Error> {
    foldry_codegen::Builder::new().file("src/base.td").export("src", "foldry_test_base").generate("base")
}
