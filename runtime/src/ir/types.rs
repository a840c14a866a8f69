//! Types: interned, immutable and compared by address.

use std::sync::OnceLock;

use super::intern::{Interner, identity_by_address};
use super::limits::TooDeep;
use super::{AffineMap, AnyShapedType, Attribute, Extent, FloatFormat, OpaqueText, Parametric};

/// The size of a dimension that is known only at run time, written `?`.
pub const DYNAMIC: i64 = i64::MIN;

/// The type of a value.
#[derive(Clone, Copy)]
pub struct Type(&'static TypeEntry);

identity_by_address!(Type);

struct TypeEntry {
    data: TypeData,
    extent: Extent,
}

/// How an integer type reads its bits.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Signedness {
    /// `i32`: each op decides.
    Signless,
    /// `si32`
    Signed,
    /// `ui32`
    Unsigned,
}

/// What a [`Type`] is made of.
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub enum TypeData {
    /// An integer of a width in bits.
    Integer(u32, Signedness),
    /// `index`, whose constants have 64 bits.
    Index,
    /// A floating-point type.
    Float(FloatFormat),
    /// `none`
    None,
    /// A function from inputs to results.
    Function(Box<[Type]>, Box<[Type]>),
    /// `vector<4x[8]xf32>`
    Vector {
        /// The size of each dimension.
        shape: Box<[i64]>,
        /// For each dimension, whether its size is a multiple fixed at run time.
        scalable: Box<[bool]>,
        /// The type of each element.
        element: Type,
    },
    /// `tensor<4x?xf32>`
    Tensor {
        /// The size of each dimension, or `None` for an unknown rank.
        shape: Option<Box<[i64]>>,
        /// The type of each element.
        element: Type,
        /// How the elements are stored.
        encoding: Option<Attribute>,
    },
    /// `memref<4x?xf32>`
    MemRef {
        /// The size of each dimension, or `None` for an unknown rank.
        shape: Option<Box<[i64]>>,
        /// The type of each element.
        element: Type,
        /// Where each element lies, or `None` for row-major order.
        layout: Option<Attribute>,
        /// The memory space, or `None` for the default one.
        space: Option<Attribute>,
    },
    /// `complex<f32>`
    Complex(Type),
    /// `tuple<i32, f32>`
    Tuple(Box<[Type]>),
    /// A type that a dialect defines.
    Parametric(Parametric),
    /// A type of an unknown dialect: its text after the `!`.
    Opaque(OpaqueText),
}

impl Type {
    /// Interns a type, unless it nests too deeply. A memref's identity layout and its memory space 0 are dropped.
    pub fn try_new(mut data: TypeData) -> Result<Self, TooDeep> {
        static TYPES: Interner<TypeEntry> = Interner::new();
        if let TypeData::MemRef { layout, space, .. } = &mut data {
            layout.take_if(|layout| layout.as_affine_map().is_some_and(AffineMap::is_identity));
            space.take_if(|space| space.as_i64() == Some(0));
        }
        let make = |data| TypeEntry { extent: Extent::of_type(&data), data };
        let entry = TYPES.intern(data, |entry, data| entry.data == *data, make);
        entry.extent.check().map(|()| Self(entry))
    }

    /// Interns a type.
    ///
    /// # Panics
    /// If it nests deeper than [`MAX_NESTING`](super::limits::MAX_NESTING).
    pub fn new(data: TypeData) -> Self {
        Self::try_new(data).unwrap_or_else(|error| panic!("cannot make a type: {error}"))
    }

    /// The signless integer type of a width.
    #[inline]
    pub fn integer(width: u32) -> Self {
        static COMMON: [OnceLock<Type>; 65] = [const { OnceLock::new() }; 65];
        let make = || Self::new(TypeData::Integer(width, Signedness::Signless));
        COMMON.get(width as usize).map_or_else(make, |slot| *slot.get_or_init(make))
    }

    /// `index`
    #[inline]
    pub fn index() -> Self {
        crate::cached!(Type, Type::new(TypeData::Index))
    }

    /// `none`
    pub fn none() -> Self {
        crate::cached!(Type, Type::new(TypeData::None))
    }

    /// The floating-point type of a format.
    #[inline]
    pub fn float(format: FloatFormat) -> Self {
        static ALL: [OnceLock<Type>; FloatFormat::ALL.len()] = [const { OnceLock::new() }; FloatFormat::ALL.len()];
        *ALL[format as usize].get_or_init(|| Self::new(TypeData::Float(format)))
    }

    /// A function type.
    pub fn function(inputs: impl IntoIterator<Item = Type>, results: impl IntoIterator<Item = Type>) -> Self {
        Self::new(TypeData::Function(inputs.into_iter().collect(), results.into_iter().collect()))
    }

    /// A vector type of fixed size.
    pub fn vector(shape: &[i64], element: Type) -> Self {
        Self::new(TypeData::Vector { shape: shape.into(), scalable: vec![false; shape.len()].into(), element })
    }

    /// A ranked tensor type without an encoding.
    pub fn tensor(shape: &[i64], element: Type) -> Self {
        Self::new(TypeData::Tensor { shape: Some(shape.into()), element, encoding: None })
    }

    /// A ranked, row-major memref type in the default memory space.
    pub fn memref(shape: &[i64], element: Type) -> Self {
        Self::new(TypeData::MemRef { shape: Some(shape.into()), element, layout: None, space: None })
    }

    /// What the type is made of.
    #[inline]
    pub fn data(self) -> &'static TypeData {
        &self.0.data
    }

    #[inline]
    pub(crate) fn extent(self) -> Extent {
        self.0.extent
    }

    /// The width of an integer or floating-point type, or 64 for `index`.
    #[inline]
    pub fn width(self) -> Option<u32> {
        match self.data() {
            TypeData::Integer(width, _) => Some(*width),
            TypeData::Index => Some(64),
            TypeData::Float(format) => Some(format.width()),
            _ => None,
        }
    }

    /// The signedness of an integer type.
    #[inline]
    pub fn signedness(self) -> Option<Signedness> {
        if let TypeData::Integer(_, signedness) = self.data() { Some(*signedness) } else { None }
    }

    /// The format of a floating-point type.
    #[inline]
    pub fn float_format(self) -> Option<FloatFormat> {
        if let TypeData::Float(format) = self.data() { Some(*format) } else { None }
    }

    /// Whether this is an integer type of any signedness.
    #[inline]
    pub fn is_integer(self) -> bool {
        self.signedness().is_some()
    }

    /// Whether this is a signless integer type.
    #[inline]
    pub fn is_signless_integer(self) -> bool {
        self.signedness() == Some(Signedness::Signless)
    }

    /// Whether this is `i1`.
    #[inline]
    pub fn is_bool(self) -> bool {
        matches!(self.data(), TypeData::Integer(1, Signedness::Signless))
    }

    /// Whether this is `index`.
    #[inline]
    pub fn is_index(self) -> bool {
        matches!(self.data(), TypeData::Index)
    }

    /// Whether this is a floating-point type.
    #[inline]
    pub fn is_float(self) -> bool {
        self.float_format().is_some()
    }

    /// Whether this is a vector type.
    #[inline]
    pub fn is_vector(self) -> bool {
        matches!(self.data(), TypeData::Vector { .. })
    }

    /// Whether this is a tensor type, ranked or not.
    #[inline]
    pub fn is_tensor(self) -> bool {
        matches!(self.data(), TypeData::Tensor { .. })
    }

    /// Whether this is a memref type, ranked or not.
    #[inline]
    pub fn is_memref(self) -> bool {
        matches!(self.data(), TypeData::MemRef { .. })
    }

    /// Whether this is a vector, tensor or memref type, or a dialect's type with `ShapedTypeInterface`.
    #[inline]
    pub fn is_shaped(self) -> bool {
        self.is_vector() || self.is_tensor() || self.is_memref() || self.as_own_shaped().is_some()
    }

    #[inline]
    fn as_own_shaped(self) -> Option<AnyShapedType> {
        if matches!(self.data(), TypeData::Parametric(_)) { self.interface() } else { None }
    }

    /// The inputs and results of a function type.
    pub fn signature(self) -> Option<(&'static [Type], &'static [Type])> {
        if let TypeData::Function(inputs, results) = self.data() { Some((inputs, results)) } else { None }
    }

    /// The definition and parameters of a dialect's type.
    pub fn as_parametric(self) -> Option<&'static Parametric> {
        if let TypeData::Parametric(parametric) = self.data() { Some(parametric) } else { None }
    }

    /// The element type of a shaped type, and any other type itself.
    #[inline]
    pub fn element(self) -> Type {
        match self.data() {
            TypeData::Vector { element, .. } | TypeData::Tensor { element, .. } | TypeData::MemRef { element, .. } => {
                *element
            }
            TypeData::Parametric(_) => self.as_own_shaped().map_or(self, AnyShapedType::element),
            _ => self,
        }
    }

    /// The dimensions of a ranked shaped type.
    pub fn shape(self) -> Option<&'static [i64]> {
        match self.data() {
            TypeData::Vector { shape, .. } => Some(shape),
            TypeData::Tensor { shape, .. } | TypeData::MemRef { shape, .. } => shape.as_deref(),
            _ => self.as_own_shaped()?.shape(),
        }
    }

    /// Whether this is a ranked shaped type with no dynamic dimension.
    pub fn has_static_shape(self) -> bool {
        self.shape().is_some_and(|shape| !shape.contains(&DYNAMIC))
    }

    /// The number of elements of a static shape, if it fits.
    pub fn element_count(self) -> Option<usize> {
        self.shape()?.iter().try_fold(1usize, |count, &size| count.checked_mul(usize::try_from(size).ok()?))
    }

    /// The same container around another element type, or that type itself if this is not shaped.
    #[inline]
    pub fn with_element(self, new: Type) -> Type {
        if !self.is_shaped() {
            return new;
        }
        if let Some(shaped) = self.as_own_shaped() {
            return shaped.with_element(new);
        }
        let mut data = self.data().clone();
        if let TypeData::Vector { element, .. } | TypeData::Tensor { element, .. } | TypeData::MemRef { element, .. } =
            &mut data
        {
            *element = new;
        }
        Self::new(data)
    }

    /// Whether two types can have one shape at run time. Types that are not shaped agree with each other.
    pub fn has_compatible_shape(self, other: Type) -> bool {
        if let (TypeData::Vector { scalable: left, .. }, TypeData::Vector { scalable: right, .. }) =
            (self.data(), other.data())
            && left != right
        {
            return false;
        }
        let agree = |(&left, &right): (&i64, &i64)| left == right || left == DYNAMIC || right == DYNAMIC;
        match (self.shape(), other.shape()) {
            (Some(left), Some(right)) => left.len() == right.len() && left.iter().zip(right).all(agree),
            _ => self.is_shaped() == other.is_shaped(),
        }
    }
}
