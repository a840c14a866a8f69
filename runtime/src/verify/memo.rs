//! Remembers which signatures have been found valid. Most ops of a program share theirs with an earlier one.

use std::cell::Cell;

use crate::ir::OpView;

/// The addresses of a definition, and of the types and attributes of one of its ops, which all live forever.
#[derive(Clone, Copy, Default)]
pub(super) struct Signature([usize; 8]);

impl PartialEq for Signature {
    /// The derived one would be a call.
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        self.0.iter().zip(other.0).fold(0, |differences, (word, other)| differences | word ^ other) == 0
    }
}

const SLOTS: usize = 512;

/// Each signature has one slot, which the latest takes.
pub(super) struct Memo(Vec<Signature>);

thread_local! {
    /// What an earlier walk on this thread has learned.
    static SPARE: Cell<Vec<Signature>> = const { Cell::new(Vec::new()) };
}

impl Memo {
    pub(super) fn new() -> Self {
        let mut slots = SPARE.take();
        slots.resize(SLOTS, Signature::default());
        Self(slots)
    }

    /// The signature of an op and the slot for it, unless it is too long.
    #[inline(always)]
    pub(super) fn find(&mut self, op: OpView) -> Option<(Signature, &mut Signature)> {
        let (operands, results, attributes) = (op.operand_types(), op.result_types(), op.attribute_slots());
        let mut words = [std::ptr::from_ref(op.definition()).addr(), operands.len(), 0, 0, 0, 0, 0, 0];
        if 2 + operands.len() + results.len() + attributes.len() > words.len() {
            return None;
        }
        words[1] |= results.len() << 8;
        let (mut hash, mut next) = (words[0], 2);
        let mut push = |address: usize| {
            words[next % 8] = address;
            (hash, next) = (hash.rotate_left(5) ^ address, next + 1);
        };
        operands.for_each(|ty| push(std::ptr::from_ref(ty.data()).addr()));
        results.for_each(|ty| push(std::ptr::from_ref(ty.data()).addr()));
        attributes
            .iter()
            .for_each(|slot| push(slot.map_or(0, |attribute| std::ptr::from_ref(attribute.data()).addr())));
        let slot = (hash as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - SLOTS.ilog2());
        Some((Signature(words), self.0.get_mut(slot as usize)?))
    }
}

impl Drop for Memo {
    fn drop(&mut self) {
        // A thread that is ending has no use for it.
        _ = SPARE.try_with(|spare| spare.set(std::mem::take(&mut self.0)));
    }
}
