use foldry::rewrite::PatternInfo;

fn is_ours(rule: &PatternInfo) -> bool {
    rule.position.file == "src/rules.td"
}

#[test]
fn every_rule_fires() {
    foldry_snapshots::Suite::new(fixed::context()).covering(is_ours).run("tests/cases");
}

#[test]
fn every_rule_is_right() {
    let report = foldry::checker::check_rules(&fixed::context(), is_ours);
    assert!(report.is_ok() && report.unchecked().count() == 0, "{report}");
}
