//! Attributes: interned constant data, compared by address.

use std::sync::atomic::{AtomicU64, Ordering};

use super::intern::{Interner, identity_by_address};
use super::limits::TooDeep;
use super::{
    AffineMap, Extent, Float, Int, IntegerSet, LocationData, Name, OpaqueText, Packed, Parametric, Scalar, Type,
    TypeData,
};

/// Constant data on an op.
#[derive(Clone, Copy)]
pub struct Attribute(&'static AttributeEntry);

identity_by_address!(Attribute);

struct AttributeEntry {
    data: AttributeData,
    extent: Extent,
}

/// An entry of a dictionary.
pub type NamedAttribute = (Name, Attribute);

/// What an [`Attribute`] is made of.
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub enum AttributeData {
    /// `unit`, which says something by being there.
    Unit,
    /// A value of an integer type or of `index`.
    Integer(Int, Type),
    /// A floating-point value.
    Float(Float),
    /// Bytes, which need not be UTF-8, with an optional type.
    String(Box<[u8]>, Option<Type>),
    /// A type.
    Type(Type),
    /// `[a, b]`
    Array(Box<[Attribute]>),
    /// `{a = 1}`, sorted by name.
    Dictionary(Box<[NamedAttribute]>),
    /// `@outer::@inner`
    SymbolRef(Box<[Name]>),
    /// `array<i32: 1, 2>`
    DenseArray(Packed),
    /// `dense<[1, 2]> : tensor<2xi32>`. A splat stores one element. A complex element is two scalars.
    Dense(Type, Packed),
    /// `dense<["a", "b"]> : tensor<2x!dialect.string>`. A splat stores one element.
    DenseStrings(Type, Box<[Box<[u8]>]>),
    /// `sparse<[[0, 1]], [5]> : tensor<2x2xi32>`: the type, then the indices and the values as dense constants.
    Sparse(Type, Attribute, Attribute),
    /// `dense_resource<name> : tensor<2xi32>`, whose bytes [`Ir::resource`](super::Ir::resource) gives.
    Resource(Type, Name),
    /// `affine_map<(d0) -> (d0 + 1)>`
    AffineMap(AffineMap),
    /// `affine_set<(d0) : (d0 >= 0)>`
    IntegerSet(IntegerSet),
    /// `distinct[0]<attribute>`, which equals no other.
    Distinct(DistinctId, Attribute),
    /// `strided<[4, 1], offset: ?>`: the strides, then the offset.
    Strided(Box<[i64]>, i64),
    /// `loc(…)`
    Location(LocationData),
    /// An attribute that a dialect defines.
    Parametric(Parametric),
    /// An attribute of an unknown dialect: its text after the `#`, and its type.
    Opaque(OpaqueText, Option<Type>),
}

/// What sets a distinct attribute apart.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct DistinctId {
    family: u64,
    member: u64,
}

impl DistinctId {
    /// One that has not been given out before.
    pub fn fresh() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self { family: NEXT.fetch_add(1, Ordering::Relaxed), member: 0 }
    }

    /// One of many that only the owner of a fresh one can make.
    pub(crate) fn sibling(self, member: u64) -> Self {
        Self { member, ..self }
    }
}

impl AttributeData {
    /// A dense constant, stored as a splat if it is one.
    pub(crate) fn dense(ty: Type, elements: Packed) -> Self {
        Self::Dense(ty, elements.without_repeats(scalars_in_element(ty)))
    }
}

fn scalars_in_element(ty: Type) -> usize {
    if matches!(ty.element().data(), TypeData::Complex(_)) { 2 } else { 1 }
}

impl Attribute {
    /// Interns an attribute, unless it nests too deeply.
    pub fn try_new(data: AttributeData) -> Result<Self, TooDeep> {
        static ATTRIBUTES: Interner<AttributeEntry> = Interner::new();
        let make = |data| AttributeEntry { extent: Extent::of_attribute(&data), data };
        let entry = ATTRIBUTES.intern(data, |entry, data| entry.data == *data, make);
        entry.extent.check().map(|()| Self(entry))
    }

    /// Interns an attribute.
    ///
    /// # Panics
    /// If it nests deeper than [`MAX_NESTING`](super::limits::MAX_NESTING).
    pub fn new(data: AttributeData) -> Self {
        Self::try_new(data).unwrap_or_else(|error| panic!("cannot make an attribute: {error}"))
    }

    /// `unit`
    pub fn unit() -> Self {
        crate::cached!(Attribute, Attribute::new(AttributeData::Unit))
    }

    /// `true` or `false`.
    pub fn bool(value: bool) -> Self {
        Self::integer(Type::integer(1), value)
    }

    /// `value`, wrapped to the integer or index type `ty`.
    ///
    /// # Panics
    /// If `ty` is another builtin type.
    pub fn integer(ty: Type, value: impl Into<i128>) -> Self {
        use TypeData::{Index, Integer, Opaque, Parametric};
        assert!(matches!(ty.data(), Integer(..) | Index | Parametric(_) | Opaque(_)), "'{ty}' is no integer type");
        Self::new(AttributeData::Integer(Int::new(ty.width().unwrap_or(64), value), ty))
    }

    /// A floating-point value.
    pub fn float(value: Float) -> Self {
        Self::new(AttributeData::Float(value))
    }

    /// A string.
    pub fn string(text: impl AsRef<[u8]>) -> Self {
        Self::new(AttributeData::String(text.as_ref().into(), None))
    }

    /// A type as an attribute.
    pub fn of_type(ty: Type) -> Self {
        Self::new(AttributeData::Type(ty))
    }

    /// An array.
    pub fn array(items: impl IntoIterator<Item = Attribute>) -> Self {
        Self::new(AttributeData::Array(items.into_iter().collect()))
    }

    /// A dictionary. Of two entries with one name, the first is kept.
    pub fn dictionary(entries: impl IntoIterator<Item = NamedAttribute>) -> Self {
        let mut entries: Vec<_> = entries.into_iter().collect();
        entries.sort_by_key(|&(name, _)| name);
        entries.dedup_by_key(|&mut (name, _)| name);
        Self::new(AttributeData::Dictionary(entries.into()))
    }

    /// `@name`
    pub fn symbol_ref(name: impl Into<Name>) -> Self {
        Self::new(AttributeData::SymbolRef([name.into()].into()))
    }

    /// `array<iN: …>`
    pub fn dense_array(width: u32, values: impl IntoIterator<Item = i64>) -> Self {
        let (element, values) = (Type::integer(width), values.into_iter());
        let packed = if matches!(width, 8 | 16 | 32 | 64) {
            let stride = Packed::stride(element);
            let mut bytes = Vec::with_capacity(values.size_hint().0 * stride);
            values.for_each(|value| bytes.extend_from_slice(&value.to_le_bytes()[..stride]));
            Packed::from_bytes(element, bytes)
        } else {
            Packed::new(element, values.map(|value| Int::new(width, value).into()))
        };
        Self::new(AttributeData::DenseArray(packed))
    }

    /// The constant of the shaped type `ty` with these elements, or with this one element everywhere.
    ///
    /// # Panics
    /// If there is another number of elements.
    pub fn dense(ty: Type, elements: Packed) -> Self {
        let count = elements.len() / scalars_in_element(ty);
        let fits = count == 1 || Some(count) == ty.element_count();
        assert!(fits, "a constant of type '{ty}' needs one element or one for each, not {count}");
        Self::new(AttributeData::dense(ty, elements))
    }

    /// The constant of type `ty` that is `value` everywhere. A type of dynamic shape has no constants.
    pub fn splat(ty: Type, value: Scalar) -> Option<Self> {
        if ty.is_shaped() {
            let possible = ty.has_static_shape() && !ty.is_memref();
            return possible.then(|| Self::dense(ty, Packed::new(ty.element(), [value])));
        }
        Some(match value {
            Scalar::Int(value) if ty.width().is_some() => Self::new(AttributeData::Integer(value, ty)),
            Scalar::Int(value) => Self::new(AttributeData::Integer(value, Type::index())),
            Scalar::Float(value) => Self::float(value),
        })
    }

    /// What the attribute is made of.
    #[inline]
    pub fn data(self) -> &'static AttributeData {
        &self.0.data
    }

    #[inline]
    pub(crate) fn extent(self) -> Extent {
        self.0.extent
    }

    /// The type of the value that the attribute stands for, if it has one.
    #[inline]
    pub fn ty(self) -> Option<Type> {
        match self.data() {
            AttributeData::Integer(_, ty)
            | AttributeData::Dense(ty, _)
            | AttributeData::DenseStrings(ty, _)
            | AttributeData::Sparse(ty, ..)
            | AttributeData::Resource(ty, _) => Some(*ty),
            AttributeData::Float(value) => Some(Type::float(value.format())),
            AttributeData::Parametric(parametric) => parametric.self_type(),
            AttributeData::String(_, ty) | AttributeData::Opaque(_, ty) => Some(ty.unwrap_or_else(Type::none)),
            _ => None,
        }
    }

    /// The bits of an integer attribute.
    #[inline]
    pub fn as_int(self) -> Option<&'static Int> {
        if let AttributeData::Integer(value, _) = self.data() { Some(value) } else { None }
    }

    /// The signed value of an integer attribute, if it fits.
    pub fn as_i64(self) -> Option<i64> {
        self.as_int()?.to_i64()
    }

    /// The unsigned value of an integer attribute, if it fits.
    pub fn as_u64(self) -> Option<u64> {
        self.as_int()?.to_u64()
    }

    /// The value of `true` or `false`.
    pub fn as_bool(self) -> Option<bool> {
        self.as_int().filter(|_| self.ty().is_some_and(Type::is_bool)).map(Int::is_one)
    }

    /// The value of a floating-point attribute.
    pub fn as_float(self) -> Option<Float> {
        if let AttributeData::Float(value) = self.data() { Some(*value) } else { None }
    }

    /// The value of a scalar constant, or of every element of a splat.
    #[inline]
    pub fn as_splat(self) -> Option<Scalar> {
        match self.data() {
            AttributeData::Integer(value, _) => Some(value.into()),
            AttributeData::Float(value) => Some((*value).into()),
            AttributeData::Dense(_, elements) if elements.len() == 1 => Some(elements.get(0)),
            _ => None,
        }
    }

    /// The bytes of a string.
    pub fn as_bytes(self) -> Option<&'static [u8]> {
        if let AttributeData::String(bytes, _) = self.data() { Some(bytes) } else { None }
    }

    /// The text of a string that is UTF-8.
    pub fn as_str(self) -> Option<&'static str> {
        std::str::from_utf8(self.as_bytes()?).ok()
    }

    /// The type that a type attribute holds.
    pub fn as_type(self) -> Option<Type> {
        if let AttributeData::Type(ty) = self.data() { Some(*ty) } else { None }
    }

    /// The items of an array.
    pub fn as_array(self) -> Option<&'static [Attribute]> {
        if let AttributeData::Array(items) = self.data() { Some(items) } else { None }
    }

    /// The entries of a dictionary, sorted by name.
    pub fn as_dictionary(self) -> Option<&'static [NamedAttribute]> {
        if let AttributeData::Dictionary(entries) = self.data() { Some(entries) } else { None }
    }

    /// The names of a symbol reference, outermost first.
    pub fn as_symbol_path(self) -> Option<&'static [Name]> {
        if let AttributeData::SymbolRef(path) = self.data() { Some(path) } else { None }
    }

    /// The name of a symbol reference that is not nested.
    pub fn as_symbol(self) -> Option<Name> {
        if let &[name] = self.as_symbol_path()? { Some(name) } else { None }
    }

    /// The values of a dense array.
    pub fn as_dense_array(self) -> Option<&'static Packed> {
        if let AttributeData::DenseArray(values) = self.data() { Some(values) } else { None }
    }

    /// The stored elements of a dense constant: all of them, or one for a splat.
    pub fn as_dense(self) -> Option<&'static Packed> {
        if let AttributeData::Dense(_, elements) = self.data() { Some(elements) } else { None }
    }

    /// The definition and parameters of a dialect's attribute.
    #[inline]
    pub fn as_parametric(self) -> Option<&'static Parametric> {
        if let AttributeData::Parametric(parametric) = self.data() { Some(parametric) } else { None }
    }
}
