//! Each row is a mistake in the use of the library, and the panic or the error that names it.

use std::panic::{AssertUnwindSafe, catch_unwind};

use foldry::prelude::*;
use foldry_patterns::arith::{AddIOp, ConstantOp, MulIOp};

use crate::{body, functions, parse};

const PROGRAM: &str = r#"
func.func @first(%x: i32) -> i32 {
  %unused = arith.muli %x, %x : i32
  %sum = arith.addi %x, %x : i32
  "x.holder"() ({
  ^inner(%y: i32):
    "x.inner"(%sum) : (i32) -> ()
  }) : () -> ()
  cf.br ^last
^last:
  return %sum : i32
}
func.func @second(%foreign: i32) { return }"#;

/// The parts of `PROGRAM`.
#[derive(Clone, Copy)]
struct Parts {
    function: Op,
    unused: Op,
    sum: Op,
    holder: Op,
    branch: Op,
    entry: Block,
    inner: Block,
    last: Block,
    x: Value,
    foreign: Value,
}

type Mistake = fn(&mut Ir, Parts);

/// The message of the panic, or else that of the verifier.
fn outcome(mistake: Mistake) -> String {
    let mut ir = parse(PROGRAM);
    let [function, second] = functions(&ir)[..] else { unreachable!() };
    let entry = body(&ir, function);
    let [unused, sum, holder, branch] = Vec::from_iter(ir.ops(entry))[..] else { unreachable!() };
    let (x, foreign) = (ir.argument(entry, 0), ir.argument(body(&ir, second), 0));
    let (inner, last) = (body(&ir, holder), ir.successor(branch, 0));
    let parts = Parts { function, unused, sum, holder, branch, entry, inner, last, x, foreign };
    match catch_unwind(AssertUnwindSafe(|| mistake(&mut ir, parts))) {
        Ok(()) => {
            foldry::verify::verify(&ir).map_or_else(|error| error.message().text.to_string(), |()| "nothing".into())
        }
        Err(panic) => panic.downcast::<&str>().map_or_else(|other| *other.downcast().unwrap(), |text| text.to_string()),
    }
}

#[track_caller]
fn check(rows: &[(&str, Mistake)]) {
    let outcomes = rows.iter().map(|&(expected, mistake)| (expected, outcome(mistake))).enumerate();
    let wrong: Vec<_> = outcomes.filter(|(_, (expected, found))| !found.contains(expected)).collect();
    assert!(wrong.is_empty(), "rows, with what was expected and what was found: {wrong:#?}");
}

/// Erases an op, and gives its result.
fn erased(ir: &mut Ir, op: Op) -> Value {
    let result = ir.result(op, 0);
    ir.erase(op);
    result
}

fn add(ir: &mut Ir, next: Op, left: Value, right: Value) {
    AddIOp::create(&mut Rewriter::before(ir, next), left, right);
}

fn other_op(ir: &mut Ir, point: InsertionPoint) {
    ir.create(point, &mut OpState::new(OpDefinition::unknown("x.op")));
}

#[test]
fn what_is_erased() {
    let (op, value, block) = ("the op has been erased", "value's op has been erased", "the block has been erased");
    check(&[
        (op, |ir, it| {
            erased(ir, it.unused);
            add(ir, it.sum, it.x, it.x);
            ir.name(it.unused);
        }),
        (op, |ir, it| (0..2).for_each(|_| ir.erase(it.unused))),
        (op, |ir, it| {
            erased(ir, it.unused);
            ir.move_op(it.unused, InsertionPoint::Before(it.sum));
        }),
        (op, |ir, it| {
            erased(ir, it.unused);
            other_op(ir, InsertionPoint::Before(it.unused));
        }),
        (op, |ir, it| {
            ir.erase(it.function);
            ir.name(it.sum);
        }),
        (value, |ir, it| {
            let gone = erased(ir, it.unused);
            add(ir, it.sum, gone, gone);
        }),
        (value, |ir, it| {
            let gone = erased(ir, it.unused);
            ir.replace_all_uses(it.x, gone);
        }),
        ("has been erased", |ir, it| {
            let gone = ir.argument(it.inner, 0);
            ir.retain_arguments(it.inner, |_| false);
            ir.set_operand(Use { op: it.sum, index: 0 }, gone);
        }),
        (block, |ir, it| {
            ir.erase(it.holder);
            other_op(ir, InsertionPoint::End(it.inner));
        }),
        (block, |ir, it| {
            ir.erase(it.holder);
            ir.move_op(it.unused, InsertionPoint::End(it.inner));
        }),
        (block, |ir, it| {
            ir.erase(it.holder);
            ir.set_successor(Edge { op: it.branch, index: 0 }, it.inner);
        }),
        (block, |ir, it| {
            ir.erase(it.holder);
            ir.add_argument(it.inner, Type::index(), Location::Unknown);
        }),
    ]);
}

#[test]
fn erasing_what_is_needed() {
    check(&[
        ("cannot erase 'arith.addi' while its results are used", |ir, it| ir.erase(it.sum)),
        ("cannot erase 'arith.addi' while its results are used", |ir, it| ir.replace(it.sum, &[ir.result(it.sum, 0)])),
        ("'arith.addi' needs one value for each result", |ir, it| ir.replace(it.sum, &[])),
        ("cannot erase a block argument while it is used", |ir, it| ir.retain_arguments(it.entry, |_| false)),
        ("cannot erase a block that an op still goes to", |ir, it| ir.erase_blocks(&[it.last])),
        ("cannot erase a block that is used", |ir, it| ir.erase_blocks(&[it.entry])),
        ("the block needs one value for each argument", |ir, it| {
            ir.inline_block(it.inner, InsertionPoint::Before(it.holder), &[])
        }),
        ("'arith.addi' op operand #0 has been erased", |ir, it| {
            ir.set_operand(Use { op: it.sum, index: 0 }, ir.argument(it.inner, 0));
            ir.erase(it.holder);
        }),
    ]);
}

#[test]
fn another_function() {
    let value = "an op cannot use a value of another function";
    check(&[
        (value, |ir, it| add(ir, it.sum, it.foreign, it.foreign)),
        (value, |ir, it| ir.set_operand(Use { op: it.sum, index: 0 }, it.foreign)),
        (value, |ir, it| ir.replace_all_uses(it.x, it.foreign)),
        (value, |ir, it| {
            ir.clone_op(it.sum, ir.start_of(ir.defining_block(it.foreign)), &mut Mapping::default());
        }),
        ("an op cannot move to another function; clone it", |ir, it| {
            ir.move_op(it.unused, ir.start_of(ir.defining_block(it.foreign)))
        }),
        ("an op cannot go to a block of another function", |ir, it| {
            ir.set_successor(Edge { op: it.branch, index: 0 }, ir.defining_block(it.foreign))
        }),
        ("only the body of the current function may be changed here", |ir, it| {
            ir.for_each_body(&[it.function], |ir, op| ir.set_attribute(op, "x.mark", Some(Attribute::unit())));
        }),
    ]);
}

#[test]
fn places_that_make_no_sense() {
    check(&[
        ("must differ", |ir, it| _ = ir.for_each_body(&[it.function; 2], |ir, op| ir.walk(op, drop))),
        ("into itself", |ir, it| ir.move_op(it.holder, InsertionPoint::End(it.inner))),
        ("into itself", |ir, it| ir.move_block(it.entry, ir.region_of(it.inner), None)),
        ("is not in the region", |ir, it| ir.move_block(it.last, ir.region_of(it.entry), Some(it.inner))),
    ]);
}

#[test]
fn positions_past_the_end() {
    check(&[
        ("too few operands", |ir, it| _ = ir.operand(it.sum, 2)),
        ("too few operands", |ir, it| ir.set_operand(Use { op: it.sum, index: 2 }, it.x)),
        ("too few results", |ir, it| _ = ir.result(it.sum, 1)),
        ("too few arguments", |ir, it| _ = ir.argument(it.entry, 1)),
        ("too few successors", |ir, it| _ = ir.successor(it.branch, 1)),
        ("too few attributes", |ir, it| ir.set_attribute_slot(it.unused, 1, Some(Attribute::unit()))),
    ]);
}

#[test]
fn wrong_parts_of_an_op() {
    check(&[
        ("requires the same type for all operands and results", |ir, it| {
            let mut rewriter = Rewriter::before(ir, it.sum);
            let index = ConstantOp::create(&mut rewriter, Attribute::integer(Type::index(), 1)).result(&rewriter);
            MulIOp::create(&mut rewriter, it.x, index);
        }),
        ("cannot infer the result types of 'arith.constant'", |ir, it| {
            ConstantOp::create(&mut Rewriter::before(ir, it.sum), Attribute::unit());
        }),
        ("expected 2 operands, but found 1", |ir, it| ir.set_operands(it.sum, &[it.x])),
        ("attribute 'overflowFlags' failed to satisfy constraint", |ir, it| {
            ir.set_attribute(it.sum, "overflowFlags", Some(Attribute::unit()))
        }),
        ("does not dominate this use", |ir, it| ir.move_op(it.sum, ir.after(it.holder))),
        ("the region already belongs to an op", |ir, it| {
            let mut state = OpState { regions: ir.regions(it.holder).into(), ..ir.state_of(it.holder) };
            ir.create(InsertionPoint::Before(it.holder), &mut state);
        }),
    ]);
}

#[test]
fn wrong_parts_of_an_attribute() {
    check(&[
        ("is no integer type", |_, _| _ = Attribute::integer(Type::none(), 1)),
        ("one element or one for each", |_, _| {
            let byte = Type::integer(8);
            Attribute::dense(Type::tensor(&[3], byte), Packed::from_bytes(byte, vec![1, 2]));
        }),
    ]);
}

#[test]
fn registering_twice_changes_nothing() {
    let rules = |times| {
        let mut context = Context::new();
        (0..times).for_each(|_| foldry_patterns::register(&mut context));
        (context.dialects().len(), context.passes().len(), context.rule_set(CANONICALIZE).unwrap().patterns().len())
    };
    assert_eq!(rules(2), rules(1));
}
