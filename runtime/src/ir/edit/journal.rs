//! The journal, in which edits are recorded while the driver runs, and the smallest steps that write to it.

use crate::ir::handles::{NONE, UnitId};
use crate::ir::storage::{Run, Unit, UseData};
use crate::ir::{Block, Ir, Op, Region, Value};

/// An edit, as the journal records it. The op or block may have been erased since.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Change {
    /// An op is new.
    Created(Op),
    /// The operands, attributes, successors or types of an op have changed.
    Modified(Op),
    /// An op is in a new place, and was in this block.
    Moved(Op, Block),
    /// An op is gone, from this block.
    Erased(Op, Block),
    /// What stood between an op with regions and this other op is gone.
    Adjacent(Op, Op),
    /// A value has one use less.
    LostUse(Value),
    /// All uses of the first value have gone to the second.
    Replaced(Value, Value),
    /// The arguments, the predecessors or the place of a block have changed.
    Block(Block),
    /// A region has lost a block.
    Region(Region),
}

impl Ir {
    #[inline(always)]
    pub(in crate::ir) fn record(&mut self, change: Change) {
        if change.unit() == UnitId::OUTER {
            self.unit_mut(UnitId::OUTER).note_outer_change(change);
        }
        if let Some(journal) = &mut self.journal {
            journal.push(change);
        }
    }

    /// A unit together with the journal, for an edit of many small steps.
    #[inline(always)]
    pub(super) fn editor(&mut self, id: UnitId) -> Editor<'_> {
        let (unit, journal) = self.unit_and_journal(id);
        Editor { id, unit, journal }
    }

    /// Starts or stops recording edits, and returns the previous journal.
    #[inline]
    pub(crate) fn set_journal(&mut self, journal: Option<Vec<Change>>) -> Option<Vec<Change>> {
        std::mem::replace(&mut self.journal, journal)
    }

    /// The edits since the journal was last emptied.
    #[inline]
    pub(crate) fn journal(&self) -> &[Change] {
        self.journal.as_deref().unwrap_or_default()
    }
}

/// A unit that has been looked up once. Its ops must exist.
pub(super) struct Editor<'a> {
    id: UnitId,
    pub unit: &'a mut Unit,
    journal: Option<&'a mut Vec<Change>>,
}

impl Editor<'_> {
    #[inline(always)]
    pub(super) fn record(&mut self, change: Change) {
        if self.id == UnitId::OUTER {
            self.unit.note_outer_change(change);
        }
        if let Some(journal) = &mut self.journal {
            journal.push(change);
        }
    }

    #[inline(always)]
    pub(super) fn check_operand(&self, value: Value) {
        assert!(value.unit == self.id, "an op cannot use a value of another function");
        let owner = self.unit.values[value.slot as usize].owner;
        // The owner of an argument lies past the end of the ops.
        match self.unit.ops.get(owner as usize) {
            Some(source) => assert!(source.block != NONE, "the value's op has been erased"),
            None => assert!(owner != NONE, "the block argument has been erased"),
        }
    }

    #[inline(always)]
    pub(super) fn allocate_uses(&mut self, op: Op, values: &[Value]) -> Run {
        let run = Run { start: self.unit.uses.len() as u32, length: values.len() as u32 };
        for (slot, &value) in run.slots().zip(values) {
            self.check_operand(value);
            let next = std::mem::replace(&mut self.unit.values[value.slot as usize].first_use, slot);
            if let Some(next) = self.unit.uses.get_mut(next as usize) {
                next.previous = slot;
            }
            self.unit.uses.push(UseData { value: value.slot, op: op.slot, previous: NONE, next });
        }
        run
    }

    #[inline(always)]
    pub(super) fn drop_operands(&mut self, op: Op) {
        let operands = &mut self.unit.ops[op.slot as usize].operands;
        for slot in std::mem::replace(operands, Run { length: 0, ..*operands }).slots() {
            let value = Value { unit: self.id, slot: self.unit.uses[slot as usize].value };
            self.unit.unlink_use(slot);
            self.record(Change::LostUse(value));
        }
    }

    /// Takes an op out of its block, and returns that block.
    #[inline(always)]
    pub(super) fn unlink(&mut self, op: Op) -> Block {
        let data = &self.unit.ops[op.slot as usize];
        let (block, previous, next) = (Block { unit: self.id, slot: data.block }, data.previous, data.next);
        let extra = self.unit.ops.get(previous as usize).and_then(|data| self.unit.extras.get(data.extra as usize));
        if extra.is_some_and(|extra| !extra.regions.is_empty()) && next != NONE {
            self.record(Change::Adjacent(Op { slot: previous, ..op }, Op { slot: next, ..op }));
        }
        self.unit.unlink_op(op.slot);
        block
    }

    /// Marks an op as erased.
    #[inline(always)]
    pub(super) fn release(&mut self, op: Op) {
        let block = self.unlink(op);
        self.record(Change::Erased(op, block));
        self.unit.ops[op.slot as usize].block = NONE;
    }
}
