//! Every folder of `cases` is a suite for the bundled dialects.

#[test]
fn bundled_dialects() {
    let mut context = foldry::Context::new();
    foldry_patterns::register(&mut context);
    let suite = foldry_snapshots::Suite::new(context);
    for folder in std::fs::read_dir("cases").unwrap() {
        suite.run(folder.unwrap().path());
    }
}
