//! The verifier spares what it has found valid before. Each row is an edit that it must notice all the same.

use foldry::prelude::*;

use crate::{body, functions, parse};

const PROGRAM: &str = "
func.func @callee(%a: i32) -> i32 {
  return %a : i32
}
func.func @caller(%a: i32, %wide: i64) -> i32 {
  %sum = arith.addi %a, %a : i32
  %result = call @callee(%sum) : (i32) -> i32
  return %result : i32
}";

type Edit = fn(&mut Ir, Op, Block);

/// The error after a pass that gets the callee and the body of the caller.
fn error_after(edit: Edit) -> String {
    let mut ir = parse(PROGRAM);
    let mut pipeline = Pipeline::on("builtin.module");
    pipeline.add("Nothing", |_: &mut Ir, _| Ok(Progress::Changed)).add("Edit", move |ir: &mut Ir, _| {
        let [callee, caller] = functions(ir)[..] else { unreachable!() };
        edit(ir, callee, body(ir, caller));
        Ok(Progress::Changed)
    });
    pipeline.run(&mut ir).unwrap_err().message().text.clone()
}

#[test]
fn edits_to_verified_ops_are_noticed() {
    fn sum(ir: &Ir, caller: Block) -> Op {
        ir.first_op(caller).unwrap()
    }
    let mixed = "'arith.addi' op requires the same type for all operands and results";
    let rows: &[(&str, Edit)] = &[
        (mixed, |ir, _, caller| ir.set_operand(Use { op: sum(ir, caller), index: 1 }, ir.argument(caller, 1))),
        (mixed, |ir, _, caller| ir.set_operands(sum(ir, caller), &[ir.argument(caller, 1); 2])),
        (mixed, |ir, _, caller| ir.replace_all_uses(ir.argument(caller, 0), ir.argument(caller, 1))),
        (mixed, |ir, _, caller| ir.set_type(ir.result(sum(ir, caller), 0), Type::index())),
        ("'arith.addi' op attribute 'overflowFlags' failed to satisfy constraint", |ir, _, caller| {
            ir.set_attribute_slot(sum(ir, caller), 0, Some(Attribute::unit()))
        }),
        ("block with no terminator", |ir, _, caller| ir.erase(ir.last_op(caller).unwrap())),
        ("'func.func' op entry block must have 2 arguments", |ir, _, caller| {
            ir.add_argument(caller, Type::index(), Location::Unknown);
        }),
        // The caller itself stays as it is.
        ("'func.call' op 'callee' does not reference a valid function", |ir, callee, _| ir.erase(callee)),
        ("'func.call' op 'callee' does not reference a valid function", |ir, callee, _| {
            ir.set_attribute(callee, "sym_name", Some(Attribute::string("other")))
        }),
    ];
    for (index, &(expected, edit)) in rows.iter().enumerate() {
        let error = error_after(edit);
        assert!(error.starts_with(expected), "row {index}: {error}");
    }
}

const MODULES: &str = r#"
module @outer {
  module @inner {
    func.func private @callee()
    func.func @f(%a: i32) { return }
    %0 = arith.constant 1 : i32
    "x.holder"() ({ "x.end"() : () -> () }) : () -> ()
  }
}
module @other { "x.op"() : () -> () }"#;

fn find(ir: &Ir, name: &str) -> Op {
    let mut found = None;
    ir.walk(ir.root(), |op| found = Some(op).filter(|&op| ir.name(op) == name).or(found));
    found.unwrap()
}

#[test]
fn edits_deep_in_verified_modules_are_noticed() {
    fn break_function(ir: &mut Ir, function: Op) {
        ir.erase(ir.last_op(body(ir, function)).unwrap());
    }
    type Edit = fn(&mut Ir);
    let rows: &[(&str, Edit)] = &[
        ("empty block", |ir| break_function(ir, find(ir, "func.func"))),
        ("empty block", |ir| _ = ir.for_each_body(&[find(ir, "func.func")], break_function)),
        ("empty block", |ir| _ = ir.append_block(ir.regions(find(ir, "x.holder"))[0], &[])),
        ("'arith.constant' op", |ir| ir.set_type(ir.result(find(ir, "arith.constant"), 0), Type::index())),
        ("'builtin.module' op region should have no arguments", |ir| {
            ir.add_argument(ir.block_of(find(ir, "x.op")), Type::index(), Location::Unknown);
        }),
        ("'builtin.module' op region #0", |ir| ir.erase_blocks(&[ir.block_of(find(ir, "x.op"))])),
        ("'x.user' op using value defined outside the region", |ir| {
            let value = ir.result(find(ir, "arith.constant"), 0);
            let mut state = OpState::new(OpDefinition::unknown("x.user"));
            state.operands.push(value);
            let other = find(ir, "builtin.module");
            ir.move_op(other, ir.after(find(ir, "arith.constant")));
            ir.create(InsertionPoint::End(body(ir, other)), &mut state);
        }),
        ("redefinition of symbol named 'callee'", |ir| {
            ir.set_attribute(find(ir, "func.func"), "sym_name", Some(Attribute::string("callee")))
        }),
    ];
    for (index, &(expected, edit)) in rows.iter().enumerate() {
        let mut ir = parse(MODULES);
        edit(&mut ir);
        let error = foldry::verify::verify(&ir).expect_err(expected).message().text.clone();
        assert!(error.starts_with(expected), "row {index}: {error}");
    }
}
