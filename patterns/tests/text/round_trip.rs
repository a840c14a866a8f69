//! Whatever is printed reads back as the same, with aliases or without.

use foldry::prelude::*;
use foldry::text::{PrintOptions, parse_attribute};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::{context, parse, print};

fn scalar_type() -> impl Strategy<Value = Type> {
    let signedness = select(&[Signedness::Signless, Signedness::Signed, Signedness::Unsigned][..]);
    prop_oneof![
        (1..80u32, signedness).prop_map(|(width, signedness)| Type::new(TypeData::Integer(width, signedness))),
        Just(Type::integer(1)),
        Just(Type::index()),
        // Decimal text goes through `f64`, so wider formats do not all read back.
        select(FloatFormat::ALL).prop_filter("too wide", |format| format.width() <= 64).prop_map(Type::float),
    ]
}

fn scalar(ty: Type, bits: i128) -> Scalar {
    Scalar::from_bits(ty, Int::new(ty.width().unwrap(), bits))
}

fn expression() -> impl Strategy<Value = AffineExpr> {
    let leaf = prop_oneof![
        (0..2usize).prop_map(AffineExpr::dimension),
        Just(AffineExpr::symbol(0)),
        (-9..9i64).prop_map(AffineExpr::constant)
    ];
    leaf.prop_recursive(4, 12, 2, |inner| {
        (inner.clone(), inner, 0..6, 1..7i64).prop_map(|(left, right, operator, number)| match operator {
            0 => left + right,
            1 => left - right,
            2 => left * (number - 4),
            3 => left.floor_div(number),
            4 => left.ceil_div(number),
            _ => left.modulo(number),
        })
    })
}

fn attribute() -> impl Strategy<Value = Attribute> {
    let dense = (scalar_type(), vec(1..8i64, 0..4), any::<i128>()).prop_map(|(element, shape, seed)| {
        let ty = Type::tensor(&shape, element);
        let values =
            (0..ty.element_count().unwrap() as i128).map(|index| scalar(element, seed.wrapping_mul(index) >> 3));
        Attribute::dense(ty, Packed::new(element, values))
    });
    let transposed = |element| {
        let layout = Some(Attribute::affine_map(AffineMap::new(2, 0, [1, 0].map(AffineExpr::dimension))));
        Type::new(TypeData::MemRef { shape: Some([DYNAMIC, 2].into()), element, layout, space: None })
    };
    let leaf = prop_oneof![
        (scalar_type(), any::<i128>()).prop_map(|(ty, bits)| Attribute::splat(ty, scalar(ty, bits)).unwrap()),
        vec(any::<u8>(), 0..6).prop_map(Attribute::string),
        ".{1,4}".prop_map(|name| Attribute::symbol_ref(name.as_str())),
        dense,
        vec(scalar_type().prop_map(transposed), 15..19)
            .prop_map(|types| Attribute::of_type(Type::new(TypeData::Tuple(types.into())))),
        (".{0,3}", any::<[u32; 2]>(), any::<[u32; 2]>()).prop_map(|(file, start, end)| {
            Attribute::new(AttributeData::Location(LocationData::File(file.as_str().into(), start, end)))
        }),
    ];
    leaf.prop_recursive(3, 12, 4, |inner| {
        prop_oneof![
            vec(inner.clone(), 0..4).prop_map(Attribute::array),
            vec((".{1,3}".prop_map(|name| Name::new(&name)), inner), 0..4).prop_map(Attribute::dictionary),
        ]
    })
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
