//! The compilers of definitions, formats and rules, with the prelude.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    let bundled = concat!(env!("CARGO_MANIFEST_DIR"), "/../../patterns/include");
    if let Ok(compilation) = foldry_codegen::Builder::new().include(bundled).text("fuzz.td", text).load() {
        _ = compilation.rust();
    }
});
