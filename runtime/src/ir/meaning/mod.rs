//! The one statement of what an op computes, for scalars.

mod batch;
mod folded;
mod lifting;

use smallvec::SmallVec;

pub use self::batch::Batch;
use self::batch::Batches;
pub use self::folded::{FoldHook, FoldResult, Folded};
use self::lifting::Operands;
pub use self::lifting::{MAX_FOLDED_BYTES, MAX_FOLDED_WIDTH, elementwise};
use crate::ir::{Attribute, Float, Int, Ir, Op, Scalar, Type};

/// The values of an op's results.
#[derive(Clone, PartialEq, Eq, Debug)]
pub enum Scalars {
    /// That of the only result.
    One(Scalar),
    /// Those of two results.
    Two([Scalar; 2]),
}

impl std::ops::Deref for Scalars {
    type Target = [Scalar];

    #[inline(always)]
    fn deref(&self) -> &[Scalar] {
        match self {
            Self::One(only) => std::slice::from_ref(only),
            Self::Two(both) => both,
        }
    }
}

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
    /// [`Batch::fold`], compiled for this meaning. Without it, dense constants fold one element at a time.
    pub fold_batch: Option<fn(&mut Batch) -> Option<()>>,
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
            #[inline(always)]
            fn into_scalars(self) -> Option<Scalars> {
                Some(Scalars::One(self.into()))
            }
        }
    )*};
}

one_scalar!(Scalar, Int, &Int, Float, bool);

impl<A: Into<Scalar>, B: Into<Scalar>> IntoScalars for (A, B) {
    fn into_scalars(self) -> Option<Scalars> {
        Some(Scalars::Two([self.0.into(), self.1.into()]))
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
    pub(crate) fn fold(&self, ir: &Ir, op: Op) -> Option<SmallVec<[Attribute; 2]>> {
        let constants: SmallVec<[Attribute; 3]> =
            ir.operands(op).map(|value| ir.constant(value)).collect::<Option<_>>()?;
        let types: SmallVec<[Type; 2]> = ir.result_types(op).collect();
        if let Some(fold) = self.fold_batch
            && types.first().is_some_and(|ty| ty.is_shaped())
            && let Some(batches) = Batches::new(ir, op, &constants, &types)
        {
            return batches.fold(&types, fold);
        }
        elementwise(&constants, &types, |operands| self.fold_scalars(&Inputs { ir, op, operands }))
    }

    #[inline(always)]
    fn fold_scalars(&self, inputs: &Inputs) -> Option<Scalars> {
        for (condition, wanted) in [(self.undefined, false), (self.poison, false), (self.folds, true)] {
            if let Some(holds) = condition
                && holds(inputs)? != wanted
            {
                return None;
            }
        }
        (self.value)(inputs)
    }

    /// Whether the operands that are constants rule out undefined behaviour, whatever the others are.
    pub(crate) fn is_always_defined(&self, ir: &Ir, op: Op) -> bool {
        let Some(undefined) = self.undefined else { return true };
        let mut operands = Operands::new(ir.operands(op).map(|value| ir.constant(value)));
        (0..operands.count()).all(|index| undefined(&Inputs { ir, op, operands: operands.at(index) }) == Some(false))
    }
}
