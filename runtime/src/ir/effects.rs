//! What an op does besides computing its results, and so whether it may be erased or moved.

use super::{Ir, Op, Traits};

/// A way to touch memory.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Effect {
    /// Makes new memory.
    Allocate,
    /// Gives memory back.
    Free,
    /// Reads it.
    Read,
    /// Changes it.
    Write,
}

/// What an effect applies to.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum EffectTarget {
    /// Any memory.
    Anything,
    /// The operands of a group.
    Operand(usize),
    /// The results of a group.
    Result(usize),
}

/// One memory effect of a kind of op.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct EffectDefinition {
    /// What it does.
    pub effect: Effect,
    /// To what.
    pub target: EffectTarget,
}

crate::op_interface! {
    /// For ops whose memory effects depend on their operands or attributes.
    pub trait DynamicEffects for AnyDynamicEffects {
        /// The effects of this op, in place of those of its definition.
        fn effects(self, ir: &Ir) -> Vec<EffectDefinition>;
    }
}

crate::op_interface! {
    /// For ops that are harmless to run early only with some operands.
    pub trait ConditionallySpeculatable for AnyConditionallySpeculatable {
        /// Whether this op, leaving aside those inside it, can neither trap nor run forever.
        fn is_speculatable(self, ir: &Ir) -> bool;
    }
}

impl Ir {
    fn all_inner_ops(&self, op: Op, holds: impl FnMut(Op) -> bool) -> bool {
        self.regions(op).iter().flat_map(|&region| self.blocks(region)).flat_map(|block| self.ops(block)).all(holds)
    }

    /// Whether the memory effects of the op are known, and `allowed` accepts each.
    pub fn has_only_effects(&self, op: Op, allowed: &impl Fn(EffectDefinition) -> bool) -> bool {
        let definition = self.definition(op);
        let own = if definition.traits.intersects(Traits::KNOWN_EFFECTS | Traits::RECURSIVE_EFFECTS) {
            definition.effects.iter().all(|&effect| allowed(effect))
        } else {
            self.interface::<AnyDynamicEffects>(op).is_some_and(|op| op.effects(self).into_iter().all(allowed))
        };
        own && (!definition.traits.contains(Traits::RECURSIVE_EFFECTS)
            || self.all_inner_ops(op, |inner| self.has_only_effects(inner, allowed)))
    }

    /// Whether the op touches no memory.
    pub fn is_effect_free(&self, op: Op) -> bool {
        self.has_only_effects(op, &|_| false)
    }

    /// Whether the op may be erased once its results are unused.
    #[inline]
    pub fn is_removable(&self, op: Op) -> bool {
        !self.definition(op).traits.intersects(Traits::TERMINATOR | Traits::SYMBOL | Traits::UNKNOWN)
            && self.has_only_effects(op, &|EffectDefinition { effect, target }| {
                effect == Effect::Read || effect == Effect::Allocate && matches!(target, EffectTarget::Result(_))
            })
    }

    /// Whether the op is unused and may be erased.
    #[inline]
    pub fn is_dead(&self, op: Op) -> bool {
        self.is_unused(op) && self.is_removable(op)
    }

    /// Whether running the op where the program would not have can neither trap nor run forever.
    pub fn is_speculatable(&self, op: Op) -> bool {
        let definition = self.definition(op);
        let own = match self.interface::<AnyConditionallySpeculatable>(op) {
            Some(op) => op.is_speculatable(self),
            None => definition.traits.intersects(Traits::SPECULATABLE | Traits::RECURSIVELY_SPECULATABLE),
        };
        own && definition.meaning.as_ref().is_none_or(|meaning| meaning.is_always_defined(self, op))
            && (!definition.traits.contains(Traits::RECURSIVELY_SPECULATABLE)
                || self.all_inner_ops(op, |inner| self.is_speculatable(inner)))
    }
}
