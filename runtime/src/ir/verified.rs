//! What the verifier has seen of each unit, so that after a pass it looks again only at what may have changed.

use super::handles::UnitId;
use super::storage::Unit;
use super::{Ir, Op};

#[derive(Clone, Copy, Default)]
pub(crate) struct Verified {
    /// Whether the unit has not been edited since it was found valid.
    is_current: bool,
    /// The ops below this slot were found valid with the types and attributes that they still have.
    signatures: u32,
}

impl Unit {
    #[inline(always)]
    pub(super) fn note_edit(&mut self) {
        self.verified.is_current = false;
    }

    /// Notes that the op in a slot may have other types or attributes.
    #[inline]
    pub(super) fn note_new_signature(&mut self, slot: u32) {
        self.verified.signatures = self.verified.signatures.min(slot);
    }

    #[inline(always)]
    pub(super) fn has_verified_signature(&self, slot: u32) -> bool {
        slot < self.verified.signatures
    }
}

impl Ir {
    /// Whether a function's body was found valid, and neither it nor anything outside all functions has changed since.
    pub(crate) fn is_body_verified(&self, function: Op) -> bool {
        let is_current = |unit| self.unit(unit).verified.is_current;
        is_current(UnitId::OUTER) && self.regions(function).first().is_some_and(|body| is_current(body.unit))
    }

    /// Notes that `ops` have been found valid, with the `functions` in them.
    pub(crate) fn note_verified(&mut self, ops: &[Op], functions: &[Op]) {
        let root = self.root();
        for &owner in functions.iter().chain(ops.iter().filter(|&&op| op == root)) {
            if let Some(body) = self.regions(owner).first().copied() {
                let unit = self.unit_mut(body.unit);
                unit.verified = Verified { is_current: true, signatures: unit.ops.len() as u32 };
            }
        }
    }
}
