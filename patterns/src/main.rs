//! `foldry-opt`: the command-line tool with the bundled dialects.

fn main() -> std::process::ExitCode {
    let mut context = foldry::Context::new();
    foldry_patterns::register(&mut context);
    foldry::tool::run(context)
}
