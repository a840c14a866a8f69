//! Random types, attributes and locations, of every builtin kind.

use foldry::prelude::*;
use foldry::text::{parse_attribute, parse_type};
use proptest::collection::vec;
use proptest::option;
use proptest::prelude::*;
use proptest::sample::select;

use crate::context;

/// A name, often with letters that mean something in MLIR's text.
pub fn word() -> impl Strategy<Value = String> {
    prop_oneof!["[a-c]{1,2}", ".{1,3}", r#"([-"\\|<>{}()\[\]%^#!@$.:=, 0é日\n\t]|\*/|//){1,4}"#]
}

fn name() -> impl Strategy<Value = Name> {
    word().prop_map(|word| Name::new(&word))
}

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

pub fn expression() -> impl Strategy<Value = AffineExpr> {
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

/// Kinds that have few forms, or that only text can make.
const TYPES: [&str; 6] = [
    "none",
    "!far.thing",
    r#"!far.thing<"a>\"", [(1)] -> {}>"#,
    "memref<2x?xf32, affine_map<(i, j) -> (j, i)>, 3>",
    "memref<?xi8, strided<[?], offset: 2>, #far.space>",
    r#"tensor<2xcomplex<f16>, "packed">"#,
];
const ATTRIBUTES: [&str; 11] = [
    "unit",
    "#far.thing<[\"}\"]> : i8",
    "#arith.fastmath<nnan,nsz>",
    "affine_set<(i)[n] : (i - n >= 0, i mod 2 == 0)>",
    "affine_map<(i)[n] -> (i + n, i floordiv 2)>",
    "strided<[?, -1], offset: 4>",
    "sparse<[[0, 1], [2, 0]], [1.5, -2.0]> : tensor<3x2xf32>",
    "dense<[(1.0, 2.0), (3.0, -0.0)]> : tensor<2xcomplex<f32>>",
    r#"dense<["a\"", "\\"]> : tensor<2x!far.string>"#,
    "dense_resource<weights> : tensor<3xi32>",
    "[1.5 : f80, -0.25 : f128]",
];

pub fn ty() -> BoxedStrategy<Type> {
    let shape = || option::weighted(0.8, vec(select(&[0, 1, 12, DYNAMIC][..]), 0..4).prop_map(Box::from));
    let leaf = prop_oneof![
        scalar_type(),
        select(TYPES.map(|text| parse_type(&context(), text).unwrap()).to_vec()),
        select(FloatFormat::ALL).prop_map(|format| Type::new(TypeData::Complex(Type::float(format)))),
        (vec((1..20i64, any::<bool>()), 0..3), scalar_type()).prop_map(|(sizes, element)| {
            let (shape, scalable): (Vec<_>, Vec<_>) = sizes.into_iter().unzip();
            Type::new(TypeData::Vector { shape: shape.into(), scalable: scalable.into(), element })
        }),
        (shape(), scalar_type()).prop_map(|(shape, element)| Type::new(TypeData::Tensor {
            shape,
            element,
            encoding: None
        })),
        (shape(), scalar_type()).prop_map(|(shape, element)| Type::new(TypeData::MemRef {
            shape,
            element,
            layout: None,
            space: None
        })),
    ];
    let nested = leaf.prop_recursive(2, 20, 4, |inner| {
        // A tuple of more than 16 types gets an alias.
        let tuple = prop_oneof![3 => vec(inner.clone(), 0..3), 1 => vec(scalar_type(), 15..19)];
        prop_oneof![
            tuple.prop_map(|types| Type::new(TypeData::Tuple(types.into()))),
            (vec(inner.clone(), 0..3), vec(inner, 0..3)).prop_map(|(inputs, results)| Type::function(inputs, results)),
        ]
    });
    nested.boxed()
}

pub fn location() -> BoxedStrategy<Attribute> {
    let make = |data| Attribute::new(AttributeData::Location(data));
    let leaf = prop_oneof![
        Just(LocationData::Unknown),
        (name(), [0..99u32, 0..99]).prop_map(|(file, place)| LocationData::File(file, place, place)),
        (name(), any::<[[u32; 2]; 2]>()).prop_map(|(file, [start, end])| LocationData::File(file, start, end)),
    ];
    let nested = leaf.prop_map(make).prop_recursive(3, 6, 2, move |inner| {
        let named = || (name(), inner.clone()).prop_map(|(name, child)| LocationData::Named(name, child));
        let call =
            || [inner.clone(), inner.clone()].prop_map(|[callee, caller]| LocationData::CallSite(callee, caller));
        // Reading flattens a fused location, and drops the parts that repeat or are unknown. These have none.
        let fused = (named(), call(), option::of(word().prop_map(Attribute::string)))
            .prop_map(move |(first, second, metadata)| LocationData::Fused([first, second].map(make).into(), metadata));
        prop_oneof![named(), call(), fused].prop_map(make)
    });
    nested.boxed()
}

pub fn attribute() -> BoxedStrategy<Attribute> {
    let dense = (scalar_type(), vec(1..8i64, 0..4), any::<i128>()).prop_map(|(element, shape, seed)| {
        let ty = Type::tensor(&shape, element);
        let values =
            (0..ty.element_count().unwrap() as i128).map(|index| scalar(element, seed.wrapping_mul(index) >> 3));
        Attribute::dense(ty, Packed::new(element, values))
    });
    let leaf = prop_oneof![
        (scalar_type(), any::<i128>()).prop_map(|(ty, bits)| Attribute::splat(ty, scalar(ty, bits)).unwrap()),
        vec(any::<u8>(), 0..6).prop_map(Attribute::string),
        (word(), option::of(scalar_type()))
            .prop_map(|(text, ty)| Attribute::new(AttributeData::String(text.as_bytes().into(), ty))),
        vec(name(), 1..3).prop_map(|path| Attribute::new(AttributeData::SymbolRef(path.into()))),
        (select(&[1, 8, 16, 32, 64][..]), vec(any::<i64>(), 0..4))
            .prop_map(|(width, values)| Attribute::dense_array(width, values)),
        select(ATTRIBUTES.map(|text| parse_attribute(&context(), text).unwrap()).to_vec()),
        dense,
        ty().prop_map(Attribute::of_type),
        location(),
    ];
    let nested = leaf.prop_recursive(3, 12, 4, |inner| {
        prop_oneof![
            vec(inner.clone(), 0..4).prop_map(Attribute::array),
            vec((name(), inner), 0..4).prop_map(Attribute::dictionary),
        ]
    });
    nested.boxed()
}
