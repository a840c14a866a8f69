fn main() -> std::process::ExitCode {
    foldry::tool::run(fixed::context())
}
