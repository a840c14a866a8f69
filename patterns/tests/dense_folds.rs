//! Folding a long dense constant gives, at each position, what folding that element alone gives.

use foldry::prelude::*;

/// More than two batches, and no multiple of one.
const LENGTH: usize = 601;

/// The constant that the last result of `op` folds to. In `op`, `IN` and `OUT` are the types.
fn folded(context: &Context, op: &str, operands: [Attribute; 2], output: Type) -> Option<Attribute> {
    let ([left, right], input) = (operands, operands[0].ty()?);
    let op = op.replace("IN", &input.to_string()).replace("OUT", &output.to_string());
    let text = format!("%a = arith.constant {left}\n%b = arith.constant {right}\n{op}");
    let ir = foldry::parse(context, "dense.mlir", text).unwrap();
    let last = ir.ops(ir.entry_block(ir.regions(ir.root())[0])?).last()?;
    match foldry::rewrite::fold(&ir, last)?.last()? {
        FoldResult::Constant(constant) => Some(*constant),
        other => panic!("{other:?} is no constant"),
    }
}

fn scattered(element: Type, seed: u64) -> Packed {
    let bits =
        |index| Int::new(element.width().unwrap(), (index as u64 + seed).wrapping_mul(0x9E37_79B9_7F4A_7C15) | 1);
    Packed::new(element, (0..LENGTH).map(|index| Scalar::from_bits(element, bits(index))))
}

#[test]
fn dense_constants_fold_as_their_elements_do() {
    let mut context = Context::new();
    foldry_patterns::register(&mut context);
    let ty = |text| foldry::text::parse_type(&context, text).unwrap();
    let shaped = |element| Type::tensor(&[LENGTH as i64], element);
    for (op, input, output) in [
        ("%r = arith.addi %a, %b : IN", "i32", "i32"),
        ("%r = arith.divui %a, %b : IN", "i19", "i19"),
        ("%r = arith.muli %a, %b : IN", "i100", "i100"),
        ("%r = arith.cmpi slt, %a, %b : IN", "index", "i1"),
        ("%r = arith.extsi %a : IN to OUT", "i7", "i40"),
        ("%r:2 = arith.addui_extended %a, %b : IN, OUT", "i8", "i1"),
        ("%r = arith.mulf %a, %b : IN", "f16", "f16"),
        ("%r = arith.subf %a, %b : IN", "f64", "f64"),
        ("%r = arith.uitofp %a : IN to OUT", "i16", "tf32"),
    ] {
        let (input, output) = (ty(input), ty(output));
        let (left, varying) = (scattered(input, 1), scattered(input, 7919));
        for right in [Packed::new(input, [varying.get(0)]), varying] {
            let whole = [&left, &right].map(|elements| Attribute::dense(shaped(input), elements.clone()));
            let whole = folded(&context, op, whole, shaped(output)).and_then(Attribute::as_dense).unwrap();
            for index in (0..LENGTH).step_by(15) {
                let at = |elements: &Packed, ty| Attribute::splat(ty, elements.get(index % elements.len()));
                let alone = folded(&context, op, [&left, &right].map(|it| at(it, input).unwrap()), output);
                assert_eq!(at(whole, output), alone, "{op} on {input}, at {index}");
            }
        }
    }
}

#[test]
fn one_undefined_element_keeps_the_op() {
    let mut context = Context::new();
    foldry_patterns::register(&mut context);
    let ty = Type::tensor(&[LENGTH as i64], Type::integer(16));
    let countdown = Packed::new(ty.element(), (0..LENGTH as i32).rev().map(|value| Int::new(16, value).into()));
    assert_eq!(folded(&context, "%r = arith.divui %a, %b : IN", [Attribute::dense(ty, countdown); 2], ty), None);
}
