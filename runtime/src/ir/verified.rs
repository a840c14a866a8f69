//! What the verifier has seen, so that after a pass it looks again only at what may have changed.
//!
//! A function is remembered as a whole. Outside the functions each block is, since all modules share one unit.

use super::handles::UnitId;
use super::storage::Unit;
use super::{Block, Change, Ir, Op};

/// What is remembered of a unit.
#[derive(Clone, Copy, Default)]
pub(crate) struct Verified {
    /// Whether the unit is a function that has not been edited since it was found valid.
    pub(super) is_current: bool,
    /// Whether no symbol in the unit has changed since then. Ops anywhere may refer to one.
    pub(super) has_same_symbols: bool,
    /// The ops below this slot were found valid with the types and attributes that they still have.
    signatures: u32,
}

/// What has happened to a block outside the functions since it was found valid.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Edits {
    None,
    /// Something inside one of its ops has changed.
    Inside,
    /// It is new, or it or one of its ops has changed, which may matter to all inside them.
    Own,
}

impl Unit {
    /// Notes that the op in a slot may have other types or attributes.
    #[inline]
    pub(super) fn note_new_signature(&mut self, slot: u32) {
        self.verified.signatures = self.verified.signatures.min(slot);
    }

    #[inline(always)]
    pub(super) fn has_verified_signature(&self, slot: u32) -> bool {
        slot < self.verified.signatures
    }

    /// Notes a change to the outer unit, which this is.
    #[inline(never)]
    pub(super) fn note_outer_change(&mut self, change: Change) {
        let block_of = |op: Op| self.ops[op.slot as usize].block;
        let block = match change {
            Change::Created(op) | Change::Modified(op) => block_of(op),
            Change::Moved(op, from) => {
                self.note_edits(block_of(op), Edits::Own);
                from.slot
            }
            Change::Erased(_, block) | Change::Block(block) => block.slot,
            Change::Region(region) if let Some(op) = self.regions[region.slot as usize].parent => block_of(op),
            Change::Region(_) | Change::Adjacent(..) | Change::LostUse(_) | Change::Replaced(..) => return,
        };
        self.note_edits(block, Edits::Own);
    }

    /// Notes that the body of a function in the outer unit, which this is, has changed.
    pub(super) fn note_changed_function(&mut self, function: Op) {
        self.note_edits(self.ops[function.slot as usize].block, Edits::Inside);
    }

    fn note_edits(&mut self, mut slot: u32, mut edits: Edits) {
        while let Some(block) = self.blocks.get_mut(slot as usize) {
            // The blocks around a marked one are marked too, unless it has just come there.
            if edits == Edits::Inside && block.edits != Edits::None {
                return;
            }
            block.edits = std::mem::replace(&mut edits, Edits::Inside);
            let Some(parent) = self.regions.get(block.region as usize).and_then(|region| region.parent) else { return };
            slot = self.ops[parent.slot as usize].block;
        }
    }
}

impl Change {
    #[inline(always)]
    pub(super) fn unit(self) -> UnitId {
        match self {
            Self::Created(op) | Self::Modified(op) | Self::Moved(op, _) | Self::Erased(op, _) => op.unit,
            Self::Adjacent(op, _) => op.unit,
            Self::LostUse(value) | Self::Replaced(value, _) => value.unit,
            Self::Block(block) => block.unit,
            Self::Region(region) => region.unit,
        }
    }
}

impl Ir {
    /// Notes the first edit to a function that was found valid. For one that is lent, its lender tells the outer unit.
    #[cold]
    pub(super) fn note_first_edit(&mut self, index: usize) {
        self.units[index].verified.is_current = false;
        if let Some(function) = self.units[index].regions[0].parent.filter(|_| self.outer.is_none()) {
            self.units[0].note_changed_function(function);
        }
    }

    /// Whether a symbol outside the functions has changed since the whole program was found valid.
    pub(crate) fn has_new_symbols(&self) -> bool {
        !self.unit(UnitId::OUTER).verified.has_same_symbols
    }

    /// What has happened to a block. Inside a function, that is not known.
    #[inline]
    pub(crate) fn edits(&self, block: Block) -> Edits {
        self.block_data(block).edits
    }

    /// Whether all inside an op is as it was found valid.
    pub(crate) fn is_verified_inside(&self, op: Op) -> bool {
        match self.regions(op) {
            [body, ..] if body.unit != op.unit => self.unit(body.unit).verified.is_current,
            regions => regions.iter().flat_map(|&it| self.blocks(it)).all(|block| self.edits(block) == Edits::None),
        }
    }

    /// Notes that `ops` have been found valid, for which these `functions` and `blocks` had to be checked.
    pub(crate) fn note_verified(&mut self, ops: &[Op], functions: &[Op], blocks: &[Block]) {
        let root = self.root();
        for &owner in functions.iter().chain(ops.iter().filter(|&&op| op == root)) {
            if let Some(body) = self.regions(owner).first().copied() {
                let unit = &mut self.units[(body.unit.0 - self.first_unit) as usize];
                let signatures = unit.ops.len() as u32;
                unit.verified = Verified { is_current: owner != root, has_same_symbols: true, signatures };
            }
        }
        for block in blocks.iter().filter(|block| block.unit == UnitId::OUTER) {
            self.unit_mut(block.unit).blocks[block.slot as usize].edits = Edits::None;
        }
    }
}
