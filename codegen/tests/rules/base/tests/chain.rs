//! This crate, `middle` and `top` each use the ops of those before them.

#[test]
fn the_rules_of_three_crates_feed_each_other() -> Result<(), foldry::Diagnostic> {
    let mut context = foldry::Context::new();
    foldry_test_top::register_all(&mut context);
    context.allow_unregistered(true);
    let rules = context.rule_set("canonicalize").expect("there are rules");
    let names: Vec<_> = rules.patterns().iter().map(|rule| rule.info().name).collect();
    assert_eq!(names, ["TurnBack", "LowerLeft", "LowerWiggle"]);

    let text = r#"%0 = "any.make"() : () -> !base.word
                  %1 = top.wiggle %0
                  "any.use"(%1) : (!base.word) -> ()"#;
    let mut ir = foldry::parse(&context, "chain.mlir", text)?;
    let module = ir.root();
    let report = foldry::rewrite::rewrite_greedily(&mut ir, module, rules, Default::default())?;
    assert_eq!(report.rewrites, 3);
    let expected = "module {\n  %0 = \"any.make\"() : () -> !base.word\n  \"any.use\"(%0) : (!base.word) -> ()\n}\n";
    assert_eq!(ir.to_string(), expected);
    Ok(())
}
