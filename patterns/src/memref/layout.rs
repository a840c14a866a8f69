//! Where the elements of a buffer lie, and which buffer types can stand for each other.

use foldry::prelude::*;

use super::Slice;

/// A layout in which an element lies at the offset plus each index times its stride. Any of these may be [`DYNAMIC`].
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Strides {
    /// The distance between neighbours in each dimension.
    pub strides: Vec<i64>,
    /// Where the first element lies.
    pub offset: i64,
}

fn product(left: i64, right: i64) -> i64 {
    match (left, right) {
        (0, _) | (_, 0) => 0,
        (DYNAMIC, _) | (_, DYNAMIC) => DYNAMIC,
        _ => left.checked_mul(right).unwrap_or(DYNAMIC),
    }
}

fn sum(left: i64, right: i64) -> i64 {
    if left == DYNAMIC || right == DYNAMIC { DYNAMIC } else { left.checked_add(right).unwrap_or(DYNAMIC) }
}

impl Strides {
    /// The strides of a ranked memref type, if its layout has any.
    pub fn of(ty: Type) -> Option<Self> {
        ty.strides_and_offset().map(|(strides, offset)| Self { strides, offset })
    }

    /// The layout of which nothing is known.
    pub fn unknown(rank: usize) -> Self {
        Self { strides: vec![DYNAMIC; rank], offset: DYNAMIC }
    }

    /// `strided<…>`
    pub fn attribute(&self) -> Attribute {
        Attribute::strided(&self.strides, self.offset)
    }

    pub(super) fn of_slice(&self, ir: &Ir, slice: Slice) -> Self {
        let starts = slice.static_offsets(ir).zip(&self.strides).map(|(offset, &stride)| product(offset, stride));
        let strides = slice.static_strides(ir).zip(&self.strides).map(|(step, &stride)| product(step, stride));
        Self { strides: strides.collect(), offset: starts.fold(self.offset, sum) }
    }
}

/// The memref type with the shape and elements of the shaped type `like`. Without a rank it has no layout.
pub fn with_layout(like: Type, layout: Option<Attribute>, space: Option<Attribute>) -> Type {
    let (shape, layout) = (like.shape().map(Box::from), like.shape().and(layout));
    Type::new(TypeData::MemRef { shape, element: like.element(), layout, space })
}

/// The number of values that the layout takes when a buffer is allocated.
pub(super) fn symbol_count(ty: Type) -> usize {
    match ty.layout().map(Attribute::data) {
        Some(AttributeData::Strided(strides, offset)) => {
            strides.iter().chain([offset]).filter(|&&number| number == DYNAMIC).count()
        }
        Some(AttributeData::AffineMap(map)) => map.symbols,
        _ => 0,
    }
}

/// The type of a slice of a `source` that has strides. `shape` is its sizes, without the ones that are dropped.
pub fn subview_type(ir: &Ir, slice: Slice, source: Type, shape: &[i64]) -> Option<Type> {
    let Strides { strides, offset } = Strides::of(source)?.of_slice(ir, slice);
    let mut kept = shape.iter().peekable();
    let strides = slice.static_sizes(ir).zip(strides).filter(|(size, _)| kept.next_if_eq(&size).is_some());
    let layout = Strides { strides: strides.map(|(_, stride)| stride).collect(), offset }.attribute();
    let (element, space) = (source.element(), source.memory_space());
    Some(Type::new(TypeData::MemRef { shape: Some(shape.into()), element, layout: Some(layout), space }))
}

/// Whether one buffer can have both types.
pub fn can_cast(from: Type, to: Type) -> bool {
    let agree = |left: i64, right: i64| left == right || left == DYNAMIC || right == DYNAMIC;
    let layouts_agree = match (from.shape(), to.shape()) {
        (None, None) => false,
        (Some(_), Some(_)) if from.layout() != to.layout() => {
            Strides::of(from).zip(Strides::of(to)).is_some_and(|(from, to)| {
                agree(from.offset, to.offset) && from.strides.iter().zip(&to.strides).all(|(&a, &b)| agree(a, b))
            })
        }
        _ => true,
    };
    layouts_agree
        && from.element() == to.element()
        && from.memory_space() == to.memory_space()
        && from.has_compatible_shape(to)
}

/// Whether each buffer of type `from` also has the type `to`, as far as the layout goes.
pub fn is_safe_cast(from: Type, to: Type) -> bool {
    let implies = |known: i64, wanted: i64| wanted == DYNAMIC || known == wanted;
    let is_implied = |from: Strides, to: Strides| {
        implies(from.offset, to.offset) && from.strides.iter().zip(&to.strides).all(|(&a, &b)| implies(a, b))
    };
    // Row-major order says more than its strides do where sizes are dynamic.
    let layout_fits = to.shape().is_none()
        || from.shape().is_some() && from.layout() == to.layout()
        || Strides::of(from).zip(Strides::of(to)).is_some_and(|(from, wanted)| {
            (to.layout().is_some() || !wanted.strides.contains(&DYNAMIC)) && is_implied(from, wanted)
        });
    layout_fits && can_cast(from, to)
}

/// The type of a buffer of type `ty` when its shape is taken to be that of `like`.
pub fn reshaped(ty: Type, like: Type) -> Type {
    let layout = if ty.shape().is_some() { ty.layout() } else { Some(Strides::unknown(super::rank(like)).attribute()) };
    with_layout(like, layout, ty.memory_space())
}
