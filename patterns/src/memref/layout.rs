//! Where the elements of a buffer lie, and which buffer types can stand for each other.

use foldry::prelude::*;
use smallvec::SmallVec;

use super::Slice;

/// A layout in which an element lies at the offset plus each index times its stride. Any of these may be [`DYNAMIC`].
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Strides {
    /// The distance between neighbours in each dimension.
    pub strides: SmallVec<[i64; 4]>,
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
        let shape = ty.shape()?;
        match layout_of(ty).map(Attribute::data) {
            Some(AttributeData::Strided(strides, offset)) => {
                Some(Self { strides: strides[..].into(), offset: *offset })
            }
            Some(_) => None,
            None => {
                let step = |next: &mut i64, &size: &i64| Some(std::mem::replace(next, product(*next, size)));
                let mut strides: SmallVec<[i64; 4]> = shape.iter().rev().scan(1, step).collect();
                strides.reverse();
                Some(Self { strides, offset: 0 })
            }
        }
    }

    /// The layout of which nothing is known.
    pub fn unknown(rank: usize) -> Self {
        Self { strides: SmallVec::from_elem(DYNAMIC, rank), offset: DYNAMIC }
    }

    /// `strided<…>`
    pub fn attribute(&self) -> Attribute {
        Attribute::new(AttributeData::Strided(self.strides[..].into(), self.offset))
    }

    pub(super) fn of_slice(&self, ir: &Ir, slice: Slice) -> Self {
        let starts = slice.static_offsets(ir).zip(&self.strides).map(|(offset, &stride)| product(offset, stride));
        let strides = slice.static_strides(ir).zip(&self.strides).map(|(step, &stride)| product(step, stride));
        Self { strides: strides.collect(), offset: starts.fold(self.offset, sum) }
    }
}

/// The layout of a memref type, unless it is row-major.
pub fn layout_of(ty: Type) -> Option<Attribute> {
    if let TypeData::MemRef { layout, .. } = ty.data() { *layout } else { None }
}

/// The memory space of a memref type, unless it is the default one.
pub fn space_of(ty: Type) -> Option<Attribute> {
    if let TypeData::MemRef { space, .. } = ty.data() { *space } else { None }
}

/// The memref type with the shape and elements of the shaped type `like`. Without a rank it has no layout.
pub fn with_layout(like: Type, layout: Option<Attribute>, space: Option<Attribute>) -> Type {
    let (shape, layout) = (like.shape().map(Box::from), like.shape().and(layout));
    Type::new(TypeData::MemRef { shape, element: like.element(), layout, space })
}

/// The number of values that the layout takes when a buffer is allocated.
pub(super) fn symbol_count(ty: Type) -> usize {
    match layout_of(ty).map(Attribute::data) {
        Some(AttributeData::Strided(strides, offset)) => {
            strides.iter().chain([offset]).filter(|&&number| number == DYNAMIC).count()
        }
        _ => 0,
    }
}

/// The type of a slice of a `source` that has strides. `shape` is its sizes, without the ones that are dropped.
pub fn subview_type(ir: &Ir, slice: Slice, source: Type, shape: &[i64]) -> Option<Type> {
    let Strides { strides, offset } = Strides::of(source)?.of_slice(ir, slice);
    let mut kept = shape.iter().peekable();
    let strides = slice.static_sizes(ir).zip(strides).filter(|(size, _)| kept.next_if_eq(&size).is_some());
    let layout = Strides { strides: strides.map(|(_, stride)| stride).collect(), offset }.attribute();
    let (element, space) = (source.element(), space_of(source));
    Some(Type::new(TypeData::MemRef { shape: Some(shape.into()), element, layout: Some(layout), space }))
}

/// Whether one buffer can have both types.
pub fn can_cast(from: Type, to: Type) -> bool {
    let agree = |left: i64, right: i64| left == right || left == DYNAMIC || right == DYNAMIC;
    let layouts_agree = match (from.shape(), to.shape()) {
        (None, None) => false,
        (Some(_), Some(_)) if layout_of(from) != layout_of(to) => {
            Strides::of(from).zip(Strides::of(to)).is_some_and(|(from, to)| {
                agree(from.offset, to.offset) && from.strides.iter().zip(&to.strides).all(|(&a, &b)| agree(a, b))
            })
        }
        _ => true,
    };
    layouts_agree && from.element() == to.element() && space_of(from) == space_of(to) && from.has_compatible_shape(to)
}
