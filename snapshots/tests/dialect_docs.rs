//! The reference of each bundled dialect is what its definitions give. `INSTA_UPDATE=always` rewrites it.

use std::path::{Path, PathBuf};

#[test]
fn the_references_of_the_dialects_are_current() {
    let entries = std::fs::read_dir("../patterns/src").unwrap();
    let folders: Vec<PathBuf> = entries.map(|entry| entry.unwrap().path()).filter(|path| path.is_dir()).collect();
    for folder in &folders {
        let builder = foldry_codegen::Builder::new().file(folder.join("ops.td")).include("../patterns/include");
        let builder = folders
            .iter()
            .filter(|&other| other != folder)
            .fold(builder, |builder, other| builder.external(other, "other"));
        let reference = builder.load().unwrap().dialect_doc().unwrap();
        let page = Path::new("../docs/dialects").join(folder.file_name().unwrap()).with_extension("md");
        if std::env::var("INSTA_UPDATE").is_ok_and(|mode| mode == "always") {
            std::fs::write(&page, &reference).unwrap();
        }
        assert!(
            std::fs::read_to_string(&page).is_ok_and(|text| text == reference),
            "{} is out of date",
            page.display()
        );
    }
}
