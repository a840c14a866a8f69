//! Folding: replacing an op with values that exist, with constants or with poison.

use smallvec::SmallVec;

use super::constants::Constant;
use super::{FoldResult, Folded, Rewriter};
use crate::ir::{Ir, Op, OpHandle, Traits, Value, ValueList};

/// The hook behind `hasFolder`.
pub trait Fold: OpHandle {
    /// What each result equals, if that is known.
    fn fold(self, ir: &Ir) -> Option<Folded>;
}

/// What each result of the op equals, by its folder, its meaning or its traits.
#[inline]
pub fn fold(ir: &Ir, op: Op) -> Option<Folded> {
    let view = ir.view(op);
    let definition = view.definition();
    if let Some(folded) = definition.fold.and_then(|fold| fold(ir, op)) {
        return Some(folded);
    }
    if let Some(meaning) = &definition.meaning {
        let (mut every, mut some) = (Traits::all(), Traits::empty());
        for source in view.sources() {
            let traits = source.map_or(Traits::empty(), |source| source.definition().traits);
            (every, some) = (every & traits, some | traits);
        }
        if meaning.propagates_poison && some.contains(Traits::POISON) {
            return Some(ir.results(op).map(|_| FoldResult::Poison).collect());
        }
        if every.contains(Traits::CONSTANT_LIKE)
            && let Some(constants) = meaning.fold(ir, op)
        {
            return Some(constants.into_iter().map(FoldResult::Constant).collect());
        }
    }
    if definition.traits.intersects(Traits::IDEMPOTENT | Traits::INVOLUTION) { fold_repetition(ir, op) } else { None }
}

/// Folds a cast to the types that its operands have already.
pub fn fold_identity_cast(ir: &Ir, op: Op) -> Option<Folded> {
    ir.operand_types(op).eq(ir.result_types(op)).then(|| ir.operands(op).map(FoldResult::Value).collect())
}

fn fold_repetition(ir: &Ir, op: Op) -> Option<Folded> {
    let (first, count) = (ir.operands(op).next()?, ir.operands(op).len());
    let is_idempotent = ir.has_trait(op, Traits::IDEMPOTENT);
    if count > 1 {
        return (is_idempotent && ir.operands(op).all(|operand| operand == first))
            .then(|| FoldResult::Value(first).only())?;
    }
    let is_same =
        |&inner: &Op| ir.definition(inner) == ir.definition(op) && ir.attribute_slots(inner) == ir.attribute_slots(op);
    let inner = ir.defining_op(first).filter(is_same)?;
    FoldResult::Value(if is_idempotent { first } else { ir.operand(inner, 0) }).only()
}

impl Rewriter<'_> {
    /// Replaces an op with what it folds to, if it folds and each constant can be made. Says whether it did.
    #[inline]
    pub fn try_fold(&mut self, op: Op) -> bool {
        fold(self, op).is_some_and(|folded| self.replace_with_folded(op, &folded))
    }

    fn replace_with_folded(&mut self, op: Op, folded: &[FoldResult]) -> bool {
        if folded.len() != self.results(op).len() {
            return false;
        }
        let mut plans: SmallVec<[Result<Value, Constant>; 2]> = SmallVec::new();
        for (&folded, ty) in folded.iter().zip(self.result_types(op)) {
            let plan = match folded {
                // In a graph region, an op may fold to its own result.
                FoldResult::Value(value) => {
                    (self.type_of(value) == ty && self.defining_op(value) != Some(op)).then_some(Ok(value))
                }
                FoldResult::Constant(value) => self.plan_constant(value, ty, self.definition(op)).map(Err),
                FoldResult::Poison => self.plan_poison(ty).map(Err),
            };
            let Some(plan) = plan else { return false };
            plans.push(plan);
        }
        let values: ValueList =
            plans.into_iter().map(|plan| plan.unwrap_or_else(|constant| self.constant(constant))).collect();
        self.replace(op, &values);
        true
    }
}

/// Moves the constant operands of a commutative op after the others.
#[inline]
pub(super) fn move_constants_right(ir: &mut Ir, op: Op) {
    let is_constant = |ir: &Ir, value| ir.constant(value).is_some();
    if ir.operands(op).skip_while(|&value| !is_constant(ir, value)).any(|value| !is_constant(ir, value)) {
        let mut operands: ValueList = ir.operands(op).collect();
        operands.sort_by_key(|&value| is_constant(ir, value));
        for (index, value) in operands.into_iter().enumerate() {
            ir.set_operand(crate::ir::Use { op, index }, value);
        }
    }
}
