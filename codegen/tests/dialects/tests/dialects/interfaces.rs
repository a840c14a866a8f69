use foldry::prelude::*;
use foldry_test_dialects::context;
use foldry_test_dialects::interfaces::*;

use crate::{last_op, read, refuses};

#[test]
fn an_op_implements_its_interface_in_rust() {
    let ir = read(r#""i.slow"() <{delay = 7 : i32}> : () -> ()"#).unwrap();
    let cost: AnyCost = ir.interface(last_op(&ir)).unwrap();
    assert_eq!((cost.cycles(&ir, 3), cost.unit(), cost.is_free(&ir)), (21, "divider", false));
    assert!(ir.interface::<AnySource>(last_op(&ir)).is_none());
}

#[test]
fn accessors_and_bodies_implement_a_listed_interface() {
    let mut ir = read(r#""i.read"(%3) : (i1) -> ()"#).unwrap();
    let op = last_op(&ir);
    let (cost, source) = (ir.interface::<AnyCost>(op).unwrap(), ir.interface::<AnySource>(op).unwrap());
    assert_eq!((cost.cycles(&ir, 3), cost.unit()), (6, "alu"));
    assert_eq!((source.get_input(&ir), source.input_type(&ir)), (ir.operand(op, 0), Type::integer(1)));
    assert!(ir.definition(op).has_marker("Reads"));
    source.remove(&mut ir);
    assert!(ir.is_erased(op));
    refuses(&[(r#""i.read"(%2) : (f32) -> ()"#, "'i.read' op cannot read a float")]);
}

#[test]
fn an_interface_is_attached_to_an_op_of_another_crate() {
    let mut context = context();
    context.attach_interface(ModuleOp::DEFINITION, AnyCost::of::<ModuleOp>());
    let ir = Ir::new(&context);
    assert!(ir.interface::<AnyCost>(ir.root()).unwrap().is_free(&ir));
}
