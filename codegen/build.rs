//! Lists the files of the prelude, so that they are embedded.

use std::io;
use std::path::{Path, PathBuf};

fn list(folder: &Path, prefix: &str, paths: &mut Vec<String>) -> io::Result<()> {
    for entry in std::fs::read_dir(folder)? {
        let entry = entry?;
        let path = format!("{prefix}{}", entry.file_name().display());
        if entry.path().is_dir() {
            list(&entry.path(), &format!("{path}/"), paths)?;
        } else if path.ends_with(".td") {
            paths.push(path);
        }
    }
    Ok(())
}

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=prelude");
    let mut paths = Vec::new();
    list(Path::new("prelude"), "", &mut paths)?;
    paths.sort();
    let out = PathBuf::from(std::env::var_os("OUT_DIR").ok_or(io::ErrorKind::NotFound)?);
    std::fs::write(out.join("prelude.rs"), format!("embed!{paths:?}"))
}
