//! Rules whose names say what the rule checker must find of them.

foldry::include_generated!("planted");

#[test]
fn the_checker_finds_each_planted_fault() {
    use foldry::checker::{Finding, check_rules};

    let mut context = foldry::Context::new();
    foldry_patterns::register(&mut context);
    register(&mut context);
    let report = check_rules(&context, |rule| rule.position.file == "src/rules.td");
    for rule in &report.rules {
        let prefix = match rule.finding {
            Finding::Holds => "Right",
            Finding::Unchecked(_) => "Unchecked",
            Finding::Wrong(_) => "Wrong",
        };
        assert!(rule.info.name.starts_with(prefix), "{rule}");
    }
    insta::assert_snapshot!(report);
}
