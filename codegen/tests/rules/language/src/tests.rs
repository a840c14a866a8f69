use foldry::prelude::*;
use foldry::rewrite::{FnPattern, Seen, SourceAttribute, SourceOperand, Verdict, probe, rewrite_greedily};

fn context() -> Context {
    let mut context = Context::new();
    crate::register(&mut context);
    context.allow_unregistered(true);
    context
}

fn ops(ir: &Ir) -> Vec<Op> {
    let mut ops = Vec::new();
    ir.walk(ir.root(), |op| ops.push(op));
    ops
}

#[test]
fn cases() {
    foldry_snapshots::Suite::new(context()).covering(|rule| rule.position.file == "src/rules.td").run("cases");
}

#[test]
fn rules_are_structs_with_a_root_and_a_benefit() {
    let rules: [&dyn Pattern; 3] = [&crate::GeneratedConvert0, &crate::GeneratedConvert1, &crate::bena];
    let facts = rules.map(|rule| (rule.info().name, rule.info().root.map(|root| root.name), rule.info().benefit));
    let root = Some("x.sub");
    assert_eq!(facts, [("GeneratedConvert0", root, 1), ("GeneratedConvert1", root, 2), ("bena", root, 101)]);
}

#[test]
fn depth_covers_what_rust_looks_at() {
    let rules: [&dyn Pattern; 3] = [&crate::ListedConstant, &crate::CommuteTwoLevels, &crate::MatchInRust];
    assert_eq!(rules.map(|rule| rule.info().depth), [1, 3, 2]);
}

#[test]
fn a_source_shares_the_numbers_of_repeated_names() {
    let source = crate::EqualAttributes.info().source.expect("the rule is generated");
    let [SourceOperand::Op(_, left, 0), SourceOperand::Op(_, right, 0)] = source.operands else { panic!("{source:?}") };
    assert!(matches!(left.attributes, [SourceAttribute::Free(note), SourceAttribute::Free(level)] if note != level));
    assert_eq!(left.attributes, right.attributes);
    assert!(
        matches!((left.operands, right.operands), ([SourceOperand::Value(x)], [SourceOperand::Value(y)]) if x != y)
    );
}

#[test]
fn a_probe_finds_the_furthest_test_that_fails_and_changes_nothing() -> Result<(), Diagnostic> {
    let text = r#"%a, %b = "any.make"() : () -> (i32, i32)
                  %0 = x.add %a, %b : i32
                  %1 = x.add %b, %0 : i32
                  %2 = x.neg %b : i32
                  %3 = x.add %2, %a : i32
                  %4 = x.add %b, %3 : i32"#;
    let mut ir = foldry::parse(&context(), "probe.mlir", text)?;
    let (before, ops) = (ir.to_string(), ops(&ir));
    let mut failure = |op| match probe(&crate::CommuteTwoLevels, &mut ir, op) {
        Verdict::Declines(test, Seen::Value(_)) => Some((test.subject, test.wants, test.position.column)),
        verdict => {
            assert_eq!(verdict, Verdict::Matches);
            None
        }
    };
    assert_eq!(failure(ops[2]), Some(("an operand of 'x.add'", "'x.add'", 42)));
    assert_eq!(failure(ops[3]), Some(("an operand of 'x.add'", "'x.neg'", 55)));
    assert_eq!(failure(ops[6]), None);
    assert_eq!(ir.to_string(), before);
    Ok(())
}

#[test]
fn new_ops_get_the_fused_location_unless_the_rule_gives_one() -> Result<(), Diagnostic> {
    let text = r#"%x = "any.make"() : () -> i32 loc("f":1:1)
                  %0 = x.cast %x : i32 to i32 loc("f":2:1)
                  %1 = x.neg %0 : i32 loc("f":3:1)
                  x.log %1 : i32 loc("f":4:1)"#;
    let context = context();
    let mut ir = foldry::parse(&context, "locations.mlir", text)?;
    let module = ir.root();
    rewrite_greedily(&mut ir, module, context.rule_set("locations").expect("the set exists"), Default::default())?;
    let found: Vec<_> = ops(&ir)[2..7].iter().map(|&op| ir.location_attribute(ir.location(op)).to_string()).collect();
    let fused = r#"loc(fused["f":3:1, "f":2:1])"#;
    assert_eq!(found, [r#"loc("f":2:1)"#, r#"loc("name")"#, r#"loc(fused<"why">["f":3:1, "f":1:1])"#, fused, fused]);
    Ok(())
}

#[test]
fn a_rule_in_rust_takes_part_in_a_generated_set() -> Result<(), Diagnostic> {
    static DROP_LOG: FnPattern = FnPattern::new("DropLog", crate::LogOp::DEFINITION, |rewriter, root| {
        let is_constant = rewriter.ir().constant(rewriter.operand(root, 0)).is_some();
        if is_constant {
            rewriter.erase(root);
        }
        is_constant
    });
    let mut context = context();
    context.add_patterns("constants", &[&DROP_LOG]);
    let text = "x.body {\n^entry(%a: i32):\n  %0 = x.sub %a, %a : i32\n  x.log %0 : i32\n}";
    let mut ir = foldry::parse(&context, "mixed.mlir", text)?;
    let (module, rules) = (ir.root(), context.rule_set("constants").expect("the set exists"));
    assert_eq!(rewrite_greedily(&mut ir, module, rules, Default::default())?.rewrites, 2);
    assert_eq!(ir.to_string(), "module {\n  x.body {\n  ^bb0(%arg0: i32):\n  }\n}\n");
    Ok(())
}
