//! The figures of `docs/performance.md`, as Markdown tables.
//!
//! `cargo bench -p foldry-patterns` gives all of them, and `-- tool`, `-- library` or `-- build` after it gives one.

mod build;
mod chart;
mod library;
mod measure;
mod programs;
mod tool;

fn main() -> std::io::Result<()> {
    let wanted: Vec<String> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let is_wanted = |section: &str| wanted.is_empty() || wanted.iter().any(|name| name == section);
    if is_wanted("tool") {
        tool::report()?;
    }
    if is_wanted("library") {
        library::report();
    }
    if is_wanted("build") {
        build::report()?;
    }
    Ok(())
}
