//! The one statement of what an op computes, for scalars, and its lifting to splats and dense constants.

use smallvec::{SmallVec, smallvec};

use crate::ir::{Attribute, Float, Int, Ir, Op, Packed, Scalar, Type};

/// The values of an op's results.
pub type Scalars = SmallVec<[Scalar; 2]>;

/// A condition on the operands. It gives `None` if it needs one that is not known.
pub type Condition = fn(&Inputs) -> Option<bool>;

/// What an op computes from scalar operands. Folding, speculation and the rule checker all go by it.
#[derive(Clone, Copy)]
pub struct Meaning {
    /// The results, wrapped where a flag is violated. `None` means that they cannot be told.
    pub value: fn(&Inputs) -> Option<Scalars>,
    /// When running the op is undefined behaviour.
    pub undefined: Option<Condition>,
    /// When the results are poison.
    pub poison: Option<Condition>,
    /// When the results are poison because a promise such as `nsw` is broken. Folding still gives the value.
    pub violates_flags: Option<Condition>,
    /// When the op may give another value than `value`, because a flag such as `nsz` allows it.
    pub approximate: Option<Condition>,
    /// When constant operands are folded. Without it, they always are.
    pub folds: Option<Condition>,
    /// Whether one poison operand makes every result poison.
    pub propagates_poison: bool,
}

/// What a [`Meaning`] sees: the op, and one element of each operand.
pub struct Inputs<'a> {
    /// The program, for the op's attributes.
    pub ir: &'a Ir,
    /// The op.
    pub op: Op,
    /// Each operand, if it is known.
    pub operands: &'a [Option<Scalar>],
}

impl<'a> Inputs<'a> {
    /// The operand at a position.
    #[inline]
    pub fn scalar(&self, index: usize) -> Option<&'a Scalar> {
        self.operands.get(index)?.as_ref()
    }

    /// The integer operand at a position.
    #[inline]
    pub fn int(&self, index: usize) -> Option<&'a Int> {
        self.scalar(index)?.as_int()
    }

    /// The floating-point operand at a position.
    #[inline]
    pub fn float(&self, index: usize) -> Option<Float> {
        self.scalar(index)?.as_float()
    }

    /// The element type of the first result.
    pub fn result_type(&self) -> Type {
        self.ir.type_of(self.ir.result(self.op, 0)).element()
    }

    /// The results, by the meaning of the op.
    pub fn results(&self) -> Option<Scalars> {
        (self.ir.definition(self.op).meaning.as_ref()?.value)(self)
    }

    /// The width of the elements of the first result.
    pub fn result_width(&self) -> u32 {
        self.result_type().width().unwrap_or(64)
    }
}

/// What the snippet of a meaning may evaluate to.
pub trait IntoScalars {
    /// The value of each result, unless they cannot be told.
    fn into_scalars(self) -> Option<Scalars>;
}

macro_rules! one_scalar {
    ($($rust:ty),*) => {$(
        impl IntoScalars for $rust {
            #[inline]
            fn into_scalars(self) -> Option<Scalars> {
                Some(smallvec![self.into()])
            }
        }
    )*};
}

one_scalar!(Scalar, Int, &Int, Float, bool);

impl<A: Into<Scalar>, B: Into<Scalar>> IntoScalars for (A, B) {
    fn into_scalars(self) -> Option<Scalars> {
        Some(smallvec![self.0.into(), self.1.into()])
    }
}

impl<T: IntoScalars> IntoScalars for Option<T> {
    #[inline]
    fn into_scalars(self) -> Option<Scalars> {
        self?.into_scalars()
    }
}

impl Meaning {
    /// The constant results of an op whose operands are all constants, unless they make it undefined or poison.
    pub(super) fn fold(&self, ir: &Ir, op: Op) -> Option<SmallVec<[Attribute; 2]>> {
        let constants: SmallVec<[Attribute; 3]> =
            ir.operands(op).map(|value| ir.constant(value)).collect::<Option<_>>()?;
        let types: SmallVec<[Type; 2]> = ir.result_types(op).collect();
        elementwise(&constants, &types, |operands| {
            let inputs = Inputs { ir, op, operands };
            let is_excluded =
                [self.undefined, self.poison].into_iter().flatten().any(|holds| holds(&inputs) != Some(false));
            if is_excluded || self.folds.is_some_and(|folds| folds(&inputs) != Some(true)) {
                None
            } else {
                (self.value)(&inputs)
            }
        })
    }

    /// Whether the operands that are constants rule out undefined behaviour, whatever the others are.
    pub(crate) fn is_always_defined(&self, ir: &Ir, op: Op) -> bool {
        let Some(undefined) = self.undefined else { return true };
        let constants: SmallVec<[Option<Attribute>; 3]> = ir.operands(op).map(|value| ir.constant(value)).collect();
        (0..stored_count(constants.iter().flatten())).all(|index| {
            let operands: SmallVec<[_; 3]> = constants.iter().map(|&constant| element(constant?, index)).collect();
            undefined(&Inputs { ir, op, operands: &operands }) == Some(false)
        })
    }
}

/// The element of a constant at a position. A scalar or a splat has the same one everywhere.
#[inline]
fn element(constant: Attribute, index: usize) -> Option<Scalar> {
    match constant.as_dense() {
        Some(elements) if constant.ty()?.element() != elements.element() => None,
        Some(elements) if elements.len() != 1 => (index < elements.len()).then(|| elements.get(index)),
        _ => constant.as_splat(),
    }
}

/// How many positions must be computed: one if every constant is a scalar or a splat.
fn stored_count<'a>(constants: impl Iterator<Item = &'a Attribute>) -> usize {
    constants.filter_map(|constant| constant.as_dense()).map(Packed::len).find(|&count| count != 1).unwrap_or(1)
}

/// Applies a function of scalars at each position of some constants, and gives one constant of each of `types`.
/// Splats stay splats. It gives `None` if the function does anywhere, or if a type has no constants.
#[inline]
pub fn elementwise(
    constants: &[Attribute],
    types: &[Type],
    mut compute: impl FnMut(&[Option<Scalar>]) -> Option<Scalars>,
) -> Option<SmallVec<[Attribute; 2]>> {
    let mut at = |index| {
        let mut operands: SmallVec<[Option<Scalar>; 3]> = SmallVec::new();
        for &constant in constants {
            operands.push(Some(element(constant, index)?));
        }
        compute(&operands).filter(|results| results.len() == types.len())
    };
    let count = stored_count(constants.iter());
    if count == 1 {
        return types.iter().zip(at(0)?).map(|(&ty, value)| Attribute::splat(ty, value)).collect();
    }
    if types.iter().any(|ty| ty.element_count() != Some(count) || ty.is_memref()) {
        return None;
    }
    let mut packed: SmallVec<[Vec<u8>; 2]> = types.iter().map(|_| Vec::new()).collect();
    for index in 0..count {
        for ((bytes, value), ty) in packed.iter_mut().zip(at(index)?).zip(types) {
            value.to_bits().write_le_bytes(Packed::stride(ty.element()), bytes);
        }
    }
    Some(
        types
            .iter()
            .zip(packed)
            .map(|(&ty, bytes)| Attribute::dense(ty, Packed::from_bytes(ty.element(), bytes)))
            .collect(),
    )
}
