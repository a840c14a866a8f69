//! The example's tool.

fn main() -> std::process::ExitCode {
    foldry::tool::run(foldry_test_tutorial::context())
}
