//! The TableGen front end, and the rendering of its errors.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut sources = foldry_dsl::Sources::default();
    let file = sources.add("fuzz.td", text);
    if let Err(error) = foldry_dsl::Loader::default().load(&mut sources, &[file]) {
        error.render(&sources);
    }
});
