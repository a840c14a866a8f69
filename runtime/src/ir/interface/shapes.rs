//! The interfaces of types that have a shape, and of ops that know the shapes of their results.

use crate::ir::intern::Interner;
use crate::ir::{Attribute, Ir, Type};

crate::type_interface! {
    /// `ShapedTypeInterface`: a dialect's type that [`Type::shape`] and [`Type::element`] look into.
    pub trait ShapedType for AnyShapedType {
        /// The size of each dimension, which may be [`DYNAMIC`](crate::ir::DYNAMIC), or `None` if it has no rank.
        fn dimensions(self) -> Option<Vec<i64>>;

        /// The type of its elements.
        fn element(self) -> Type;

        /// The same type around other elements.
        fn with_element(self, element: Type) -> Type;
    }
}

impl AnyShapedType {
    /// The dimensions, for as long as the type lives.
    pub fn shape(self) -> Option<&'static [i64]> {
        static SHAPES: Interner<Vec<i64>> = Interner::new();
        Some(SHAPES.intern(self.dimensions()?, Vec::eq, |shape| shape))
    }
}

/// What is known of the type of one shaped result.
#[derive(Clone, PartialEq, Eq, Default, Debug)]
pub struct ShapeComponents {
    /// The size of each dimension, if the rank is known.
    pub dimensions: Option<Vec<i64>>,
    /// The type of the elements.
    pub element: Option<Type>,
    /// The encoding of a tensor.
    pub encoding: Option<Attribute>,
}

crate::op_interface! {
    /// `InferShapedTypeOpInterface`: an op that knows more of its results than their types may say.
    pub trait InferShapes for AnyInferShapes {
        /// What follows from its operands and attributes, for each result. By default nothing does.
        fn infer_shapes(self, _ir: &Ir) -> Option<Vec<ShapeComponents>> { None }
    }
}
