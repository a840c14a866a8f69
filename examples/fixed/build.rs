fn main() -> Result<(), foldry_codegen::Error> {
    foldry_codegen::Builder::new().file("src/rules.td").generate("fixed")
}
