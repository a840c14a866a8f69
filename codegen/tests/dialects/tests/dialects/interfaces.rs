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

#[test]
fn types_and_attributes_answer_through_their_interfaces() {
    let bytes = |ty: Type| ty.interface::<AnyStorage>().map(|storage| storage.bytes(2));
    let types = [BitsType::new(9).ty(), TileType::new(2, Type::integer(8)).ty(), Type::index()];
    assert_eq!(types.map(bytes), [Some(4), Some(8), None]);
    let priority: AnyRanked = PriorityAttr::new(3).attribute().interface().unwrap();
    assert_eq!((priority.beats(2), priority.beats(3)), (true, false));
}

#[test]
fn a_dialects_type_can_be_shaped() {
    let tile = TileType::new(3, Type::index()).ty();
    assert_eq!((tile.shape(), tile.element(), tile.element_count()), (Some(&[3, 3][..]), Type::index(), Some(9)));
    assert_eq!(tile.with_element(Type::integer(1)).to_string(), "!i.tile<3, i1>");
    let fill =
        |results| format!(r#"%t = "t.make"() : () -> tensor<2x2xi1>  "i.fill"(%t) : (tensor<2x2xi1>) -> ({results})"#);
    assert!(read(&fill("!i.tile<2, f32>")).is_ok());
    refuses(&[
        (&fill("!i.tile<3, f32>"), "'i.fill' op failed to verify that all of {input, result} have same shape"),
        (
            &fill("!i.tile<2, i1>"),
            "'i.fill' op result #0 must be shaped of 32-bit float values, but got '!i.tile<2, i1>'",
        ),
        (
            &fill("!i.tile<2, f32>, !i.tile<2, f32>"),
            "'i.fill' op result #1 must be variadic of floating-point-like, but got '!i.tile<2, f32>'",
        ),
    ]);
}
