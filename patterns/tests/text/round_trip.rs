//! Whatever is printed reads back as the same, with aliases or without.

use foldry::prelude::*;
use foldry::text::{PrintOptions, parse_attribute};
use foldry_patterns::arith::{ConstantOp, SubIOp};
use foldry_patterns::func::FuncOp;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::samples::{attribute, expression, location, ty, word};
use crate::{context, parse, print};

/// What to add to a function: the kind of op, a name, an attribute, a type, a location, and two choices.
type Step = (usize, String, Attribute, Type, Attribute, [usize; 2]);

/// A function with ops in custom and in generic form, nested regions and branches.
fn build(name: &str, steps: Vec<Step>) -> Ir {
    let (mut ir, integer) = (Ir::new(&context()), Type::integer(32));
    let end = InsertionPoint::End(ModuleOp::wrap(ir.root()).body(&ir));
    let function = FuncOp::create(&mut Rewriter::new(&mut ir, end), name.into(), Type::function([integer], []));
    let entry = function.add_entry_block(&mut ir);
    let (mut block, mut values) = (entry, vec![ir.argument(entry, 0)]);
    for (kind, name, attribute, ty, location, choices) in steps {
        let (location, [left, right]) = (Location::Attribute(location), choices.map(|it| values[it % values.len()]));
        let unknown = OpDefinition::unknown(&format!("far.{}", name.replace('\0', "")));
        let mut state = match kind {
            0 => SubIOp::state(ir.argument(entry, 0), ir.argument(entry, 0)),
            1 => ConstantOp::state(Attribute::integer(integer, choices[0] as i32)),
            _ => OpState { operands: [left, right][..kind % 3].into(), ..OpState::new(unknown) },
        };
        state.result_types = if kind < 2 { vec![integer] } else { vec![ty; choices[1] % 3] }.into();
        state.location = location;
        state.set_attribute(&name, attribute);
        let inner = (kind > 3).then(|| {
            let region = if kind == 4 { ir.create_region(block, unknown) } else { ir.region_of(block) };
            let inner = ir.append_block(region, &[]);
            ir.add_argument(inner, ty, location);
            if kind == 4 {
                state.regions.push(region)
            } else {
                state.successors.push(inner)
            }
            inner
        });
        let op = ir.create(InsertionPoint::End(block), &mut state);
        values.extend(ir.results(op).filter(|_| kind != 4).chain(inner.map(|inner| ir.argument(inner, 0))));
        block = inner.unwrap_or(block);
    }
    let mut blocks = Vec::new();
    ir.walk(function.op(), |op| blocks.extend(ir.regions(op).iter().flat_map(|&region| ir.blocks(region).last())));
    blocks
        .into_iter()
        .for_each(|last| _ = ir.create(InsertionPoint::End(last), &mut OpState::new(OpDefinition::unknown("far.end"))));
    ir
}

/// All that a program holds, with values and blocks as numbers in the order in which a walk meets them.
fn description(ir: &Ir, with_locations: bool) -> Vec<impl PartialEq + std::fmt::Debug + use<>> {
    fn number<T: PartialEq>(known: &mut Vec<T>, item: T) -> usize {
        known.iter().position(|other| *other == item).unwrap_or_else(|| (known.len(), known.push(item)).0)
    }
    let (mut values, mut blocks, mut ops) = (Vec::new(), Vec::new(), Vec::new());
    let located = |location| with_locations.then(|| ir.location_attribute(location));
    ir.walk(ir.root(), |op| {
        let inner: Vec<_> = ir.regions(op).iter().flat_map(|&region| ir.blocks(region)).collect();
        let named = ir.operands(op).chain(ir.results(op)).chain(inner.iter().flat_map(|&block| ir.arguments(block)));
        let named = named.map(|it| (number(&mut values, it), ir.type_of(it), located(ir.value_location(it))));
        let related = ir.successors(op).chain([ir.block_of(op)]).chain(inner.clone()).map(|it| number(&mut blocks, it));
        let attributes = (ir.attribute_slots(op).to_vec(), ir.discardable_attributes(op));
        ops.push((ir.name(op), located(ir.location(op)), Vec::from_iter(named), Vec::from_iter(related), attributes));
    });
    ops
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 60, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..<_>::default() })]

    #[test]
    fn programs_read_back_in_every_form(name in word(), steps in vec((0..6usize, word(), attribute(), ty(), location(), any::<[usize; 2]>()), 1..10)) {
        let ir = build(&name, steps);
        for [generic, locations, local_scope] in (0..8).map(|form| [1, 2, 4].map(|bit| form & bit != 0)) {
            let options = PrintOptions { generic, locations, local_scope, ..PrintOptions::default() };
            let text = print(&ir, options);
            let again = foldry::parse(&context(), "input.mlir", &text).unwrap_or_else(|error| panic!("{error}\n{text}"));
            prop_assert_eq!(description(&again, locations), description(&ir, locations), "{}", text);
            prop_assert_eq!(print(&again, options), text);
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..<_>::default() })]

    #[test]
    fn attributes_read_back(value in attribute()) {
        prop_assert_eq!(parse_attribute(&context(), &value.to_string()).unwrap(), value);
        let with_aliases = print(&parse(&format!("module attributes {{test.value = {value}}} {{}}")), PrintOptions::default());
        let again = parse(&with_aliases);
        prop_assert_eq!(again.attribute(again.root(), "test.value"), Some(value));
    }

    #[test]
    fn maps_keep_their_values(result in expression(), inputs in vec(-20..20i64, 3)) {
        let map = AffineMap::new(2, 1, [result]);
        let again = parse_attribute(&context(), &Attribute::affine_map(map.clone()).to_string()).unwrap();
        prop_assert_eq!(again.as_affine_map().unwrap().evaluate(&inputs), map.evaluate(&inputs));
    }

    #[test]
    fn simplifying_keeps_values(left in expression(), right in expression(), divisor in 1..9i64, inputs in vec(-20..20i64, 3)) {
        let value = |expression: AffineExpr| expression.evaluate(&inputs[..2], &inputs[2..]).unwrap();
        let sum = value(left) + value(right);
        prop_assert_eq!(value(left + right), sum);
        prop_assert_eq!(value((left + right).floor_div(divisor)), sum.div_euclid(divisor));
        prop_assert_eq!(value((left + right).ceil_div(divisor)), -(-sum).div_euclid(divisor));
        prop_assert_eq!(value((left + right).modulo(divisor)), sum.rem_euclid(divisor));
        prop_assert_eq!(value(right + left - left.floor_div(divisor) * divisor), value(right) + value(left).rem_euclid(divisor));
    }

    /// Lines are read and printed from the templates of earlier ones, unless each has a location.
    #[test]
    fn repeated_lines_keep_their_operands(lines in vec((0..5usize, any::<[usize; 2]>()), 1..40)) {
        let mut values = vec!["%pack#0".to_owned(), "%pack#1".into(), "%a_rather_long_name".into()];
        let mut body = Vec::new();
        for (index, (kind, picks)) in lines.into_iter().enumerate() {
            let [left, right] = picks.map(|pick| &values[pick % values.len()]);
            body.push(match kind {
                0 => format!("%v{index} = arith.subi {left}, {right} : i32"),
                1 => format!("%v{index} = arith.subi {left}, {right} overflow<nsw> {{note = \"100%a\"}} : i32"),
                2 => format!("%v{index} = \"far.op\"({right}, {left}) {{flag}} : (i32, i32) -> i32"),
                3 => format!("%v{index} = arith.select %c, {left}, {right} : i32"),
                _ => format!("%v{index} = arith.constant {} : i32", picks[0] % 3),
            });
            values.push(format!("%v{index}"));
        }
        let program = |end: &str| format!(
            "func.func @f(%c: i1, %a_rather_long_name: i32) {{\n%pack:2 = \"far.two\"() : () -> (i32, i32)\n{}{end}return\n}}",
            body.join(end)
        );
        let (fast, slow) = (parse(&program("\n")), parse(&program(" loc(unknown)\n")));
        let operands = |ir: &Ir| {
            let mut all = Vec::new();
            ir.walk(ir.root(), &mut |op| all.extend(ir.operands(op).map(|value| format!("{value:?}"))));
            all
        };
        prop_assert_eq!(operands(&fast), operands(&slow));
        for generic in [false, true] {
            let text = print(&fast, PrintOptions { generic, ..PrintOptions::default() });
            prop_assert_eq!(&text, &print(&slow, PrintOptions { generic, ..PrintOptions::default() }));
            prop_assert_eq!(operands(&parse(&text)), operands(&slow));
        }
    }
}
