//! Random edits, held against a plain list of ops and their operands.

use foldry::prelude::*;
use proptest::prelude::*;

use crate::{body, functions, parse, seeded};

fn make(ir: &mut Ir, point: InsertionPoint, operands: &[Value]) -> Op {
    let state = OpState::new(OpDefinition::unknown("x.op"));
    ir.create(point, &mut OpState { operands: operands.into(), result_types: [Type::index()][..].into(), ..state })
}

fn empty_function() -> (Ir, Block, Op) {
    let ir = parse("func.func @f(%x: index) { return }");
    let block = body(&ir, functions(&ir)[0]);
    let last = ir.last_op(block).unwrap();
    (ir, block, last)
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn use_lists_and_order_follow_every_edit(edits in prop::collection::vec((0..7, any::<[u8; 3]>()), 1..120)) {
        let (mut ir, block, last) = empty_function();
        let mut model: Vec<(Op, Vec<Value>)> = vec![(last, Vec::new())];
        for (kind, choices) in edits {
            let values: Vec<Value> = ir.arguments(block).chain(model.iter().flat_map(|(op, _)| ir.results(*op))).collect();
            let [a, b, _] = choices.map(|choice| values[usize::from(choice) % values.len()]);
            let [_, other, index] = choices.map(|choice| usize::from(choice) % model.len());
            let op = model[index].0;
            match kind {
                0 | 1 => model.insert(index, (make(&mut ir, InsertionPoint::Before(op), &[a, b]), vec![a, b])),
                2 if !model[index].1.is_empty() => {
                    ir.set_operand(Use { op, index: 0 }, a);
                    model[index].1[0] = a;
                }
                3 => {
                    model[index].1 = [a, b, a][..other % 4].to_vec();
                    ir.set_operands(op, &model[index].1);
                }
                4 => {
                    ir.replace_all_uses(a, b);
                    model.iter_mut().flat_map(|(_, operands)| operands).filter(|value| **value == a).for_each(|value| *value = b);
                }
                5 if op != last && ir.is_unused(op) => ir.erase(model.remove(index).0),
                6 if op != last => {
                    let moved = model.remove(index);
                    let position = other % model.len();
                    ir.move_op(op, InsertionPoint::Before(model[position].0));
                    model.insert(position, moved);
                }
                _ => {}
            }
            let stored: Vec<(Op, Vec<Value>)> = ir.ops(block).map(|op| (op, ir.operands(op).collect())).collect();
            prop_assert_eq!(&stored, &model);
            prop_assert!(model.windows(2).all(|pair| ir.is_before(pair[0].0, pair[1].0)));
            for value in values.into_iter().filter(|&value| ir.is_defined(value)) {
                let mut uses: Vec<_> = ir.uses(value).map(|place| (place.op, place.index)).collect();
                let places = model.iter().flat_map(|(op, operands)| operands.iter().enumerate().map(move |(index, used)| (*op, index, *used)));
                let mut expected: Vec<_> = places.filter(|place| place.2 == value).map(|(op, index, _)| (op, index)).collect();
                uses.sort();
                expected.sort();
                prop_assert_eq!(uses, expected);
            }
        }
    }
}

#[test]
fn order_survives_many_insertions_into_one_gap() {
    let (mut ir, block, last) = empty_function();
    let mut newest = make(&mut ir, InsertionPoint::Before(last), &[]);
    for step in 0..5000 {
        let point = if step % 3 == 0 { ir.after(newest) } else { InsertionPoint::Before(newest) };
        newest = make(&mut ir, point, &[]);
    }
    let ops: Vec<Op> = ir.ops(block).collect();
    assert_eq!(ops.windows(2).filter(|pair| ir.is_before(pair[0], pair[1])).count(), 5001);
}
