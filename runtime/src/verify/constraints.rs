//! What the type and attribute constraints of the prelude ask, and how they turn attributes into Rust values.

use crate::ir::{Attribute, AttributeData, Float, FloatFormat, Int, Name, Packed, Scalar, Signedness, Type, TypeData};

/// Whether this is the type of an unknown dialect with this text after its `!`.
pub fn is_opaque(ty: Type, text: &str) -> bool {
    matches!(ty.data(), TypeData::Opaque(opaque) if opaque.text.as_str() == text)
}

/// The members of a tuple, or the part of a complex number.
pub fn inner_types(ty: Type) -> impl Iterator<Item = Type> {
    let types = match ty.data() {
        TypeData::Tuple(types) => &**types,
        TypeData::Complex(part) => std::slice::from_ref(part),
        _ => &[],
    };
    types.iter().copied()
}

/// Each distinct type that is left once the tuples in a type, at any depth, are opened.
pub fn flattened_types(ty: Type) -> impl Iterator<Item = Type> {
    let (mut open, mut seen) = (vec![ty], rustc_hash::FxHashSet::default());
    std::iter::from_fn(move || {
        loop {
            let ty = open.pop()?;
            let TypeData::Tuple(members) = ty.data() else { return Some(ty) };
            open.extend(members.iter().copied().filter(|&member| seen.insert(member)));
        }
    })
}

/// The size of one dimension. A negative index counts from the end.
pub fn dimension(ty: Type, index: isize) -> Option<i64> {
    let shape = ty.shape()?;
    shape.get(if index < 0 { shape.len() } else { 0 }.checked_add_signed(index)?).copied()
}

/// What two types of one kind share, whatever their parameters.
pub fn kind(ty: Type) -> impl PartialEq {
    let definition = ty.as_parametric().map(|parametric| parametric.definition);
    (std::mem::discriminant(ty.data()), ty.shape().is_some(), ty.float_format(), definition)
}

/// The number that an integer attribute stands for. Only an unsigned type and `i1` are read without a sign.
pub fn integer(attribute: Attribute) -> Option<i128> {
    let (value, ty) = (attribute.as_int()?, attribute.ty()?);
    let is_unsigned = ty.is_bool() || ty.signedness() == Some(Signedness::Unsigned);
    let narrow = if is_unsigned { value.to_u64().map(i128::from) } else { value.to_i64().map(i128::from) };
    narrow.or_else(|| i128::try_from(if is_unsigned { value.to_unsigned() } else { value.to_signed() }).ok())
}

/// The number of items of an array or a dense array.
pub fn length(attribute: Attribute) -> Option<usize> {
    attribute.as_array().map(<[Attribute]>::len).or_else(|| attribute.as_dense_array().map(Packed::len))
}

/// The text of a string. Bytes that are not UTF-8 read as replacement characters.
pub fn text(attribute: Attribute) -> Option<&'static str> {
    attribute.as_str().or_else(|| Some(Name::new(&String::from_utf8_lossy(attribute.as_bytes()?)).as_str()))
}

/// A Rust type for the items of a dense array.
pub trait DenseItem: Sized {
    /// The value as an element of type `ty`.
    fn into_scalar(self, ty: Type) -> Scalar;

    /// The value of an element.
    fn from_scalar(scalar: Scalar) -> Option<Self>;
}

macro_rules! dense_items {
    ($($rust:ty: $into:expr, $from:expr;)*) => {$(
        impl DenseItem for $rust {
            #[inline]
            fn into_scalar(self, ty: Type) -> Scalar {
                Scalar::from($into(self, ty))
            }

            #[inline]
            fn from_scalar(scalar: Scalar) -> Option<Self> {
                $from(scalar)
            }
        }
    )*};
}

dense_items! {
    bool: |value, _| value, |scalar: Scalar| scalar.as_int().map(Int::is_one);
    i64: |value, ty: Type| Int::new(ty.width().unwrap_or(64), value), |scalar: Scalar| scalar.as_int()?.to_i64();
    f32: |value: f32, _| Float::from_bits(FloatFormat::F32, value.to_bits().into()),
        |scalar: Scalar| Some(f32::from_bits(scalar.as_float()?.to_bits().try_into().ok()?));
    f64: |value: f64, _| Float::from_bits(FloatFormat::F64, value.to_bits().into()),
        |scalar: Scalar| Some(f64::from_bits(scalar.as_float()?.to_bits().try_into().ok()?));
}

/// The items of a dense array.
pub fn dense_values<T: DenseItem>(attribute: Attribute) -> Option<Vec<T>> {
    attribute.as_dense_array()?.iter().map(T::from_scalar).collect()
}

/// `array<element: …>`
pub fn dense_array<T: DenseItem>(element: Type, values: impl IntoIterator<Item = T>) -> Attribute {
    let values = values.into_iter().map(|value| value.into_scalar(element));
    Attribute::new(AttributeData::DenseArray(Packed::new(element, values)))
}
