//! Generates each enabled dialect, as any user's build script would. A dialect is a folder of `src` with a
//! `rules.td`, or with only an `ops.td`.

use std::path::Path;

use foldry_codegen::{Builder, Error};

fn main() -> Result<(), Error> {
    let entries = std::fs::read_dir("src").map_err(|error| Error::File("src".into(), error))?;
    let folders = entries.flatten().filter(|entry| entry.path().join("ops.td").is_file());
    let mut dialects: Vec<String> = folders.filter_map(|entry| entry.file_name().into_string().ok()).collect();
    dialects.sort();
    println!("cargo::rerun-if-changed=src");
    let is_enabled =
        |dialect: &&String| std::env::var_os(format!("CARGO_FEATURE_{}", dialect.to_uppercase())).is_some();
    for dialect in dialects.iter().filter(is_enabled) {
        let folder = Path::new("src").join(dialect);
        let file =
            Some(folder.join("rules.td")).filter(|rules| rules.is_file()).unwrap_or_else(|| folder.join("ops.td"));
        let mut builder = Builder::new().file(file).include("include").export("include", "foldry_patterns");
        for other in &dialects {
            let (folder, module) = (Path::new("src").join(other), format!("foldry_patterns::{other}"));
            builder = builder.export(&folder, &module);
            if other != dialect {
                builder = builder.external(folder, module);
            }
        }
        builder.generate(dialect)?;
    }
    Ok(())
}
