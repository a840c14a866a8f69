//! Whether a write may stay in place.

use foldry::prelude::*;

use super::memory::{AliasSet, MAX_VIEW_DEPTH, Place};
use super::sweep::Sweep;
use super::{Decision, OperandId, Position, Role, StepId};
use crate::bufferization::Access;
use crate::memref::Slice;

/// Why a write needs a new buffer.
#[derive(Clone, Copy)]
pub enum Conflict {
    /// This operand still needs the old elements, or is written by the same op.
    With(OperandId),
    /// The buffer may be that of this value.
    NotWritable(Value),
    /// Parallel runs would all write the same buffer, or the options ask for a copy.
    Private,
}

impl Sweep<'_> {
    /// Decides for the operands that a step writes.
    pub(super) fn decide_writes(&mut self, step: StepId) {
        if self.timeline.steps[step].inserts_slice() && !self.prepare_insertion(step) {
            return;
        }
        for id in self.timeline.steps[step].operands() {
            if !self.timeline.operands[id].access.writes() {
                continue;
            }
            if let Some(conflict) = self.first_conflict(id, None) {
                self.conflicts.extend(self.facts.options.print_conflicts.then_some((id, conflict)));
                self.take_out_of_place(id);
            }
            let set = self.memory.set(self.place_of(id));
            set.last_write = Some(id);
            self.written_arguments.extend(set.unwritten_arguments.drain(..));
        }
    }

    fn take_out_of_place(&mut self, id: OperandId) {
        let (old, operand) = (self.place_of(id), &mut self.timeline.operands[id]);
        let (enter, is_still_read) = (self.timeline.steps[operand.step].enter, operand.access == Access::Reuse);
        operand.decision = Decision::OutOfPlace { copies: operand.is_needed && !is_still_read && !old.is_undefined };
        if !is_still_read {
            self.memory.set(old).reads.remove(&(enter, id));
        }
        self.copies.insert(id, self.memory.allocate(AliasSet::born_at(enter)));
    }

    /// Keeps the source of an insertion apart from what is written, and says whether the write is still to decide.
    fn prepare_insertion(&mut self, step: StepId) -> bool {
        let (Some(source), Some(dest)) = (self.timeline.operand(step, 0), self.timeline.operand(step, 1)) else {
            return true;
        };
        let (op, from, to) = (self.timeline.steps[step].op, self.place_of(source), self.place_of(dest));
        let (slice, whole) = (Slice::of(op), self.ir.type_of(self.ir.operand(op, 1)));
        let is_itself = from.buffer == to.buffer && slice.is_all_of(self.ir, whole);
        if is_itself || self.memory.is_slice(self.ir, from.buffer, to.buffer, slice) {
            self.timeline.operands[dest].decision = Decision::AlreadyInserted;
            return false;
        }
        let is_shared = self.is_shared_insertion(op);
        let overlaps = match is_shared {
            true => self.parallel.last().is_some_and(|around| self.memory.set(from).shared_at >= around.start),
            false => self.memory.root(from.set) == self.memory.root(to.set),
        };
        // The source is the smaller of the two, so it is the one to copy if that is enough.
        if overlaps && (is_shared || self.first_conflict(dest, Some(source)).is_none()) {
            self.conflicts.extend(self.facts.options.print_conflicts.then_some((dest, Conflict::With(source))));
            self.take_out_of_place(source);
        }
        !is_shared
    }

    /// An insertion without a result has its effect on the tensor that parallel runs share.
    fn is_shared_insertion(&self, op: Op) -> bool {
        self.ir.results(op).len() == 0
    }

    fn first_conflict(&mut self, write: OperandId, ignored: Option<OperandId>) -> Option<Conflict> {
        if self.facts.options.copy_before_write {
            return Some(Conflict::Private);
        }
        let (place, step) = (self.place_of(write), self.timeline.operands[write].step);
        let (root, enter) = (self.memory.root(place.set), self.timeline.steps[step].enter);
        let set = self.memory.get(root);
        if let Some(value) = set.read_only {
            return Some(Conflict::NotWritable(value));
        }
        if let Some(other) = set.last_write.filter(|&other| self.timeline.operands[other].step == step) {
            return Some(Conflict::With(other));
        }
        // In a parallel region, a run owns what it has allocated and the slices that it will insert.
        let mut foreign = self.parallel.last().filter(|around| set.born <= around.start);
        let (mut from, mut insertions) = (enter, 0);
        for skipped in self.alternatives.iter().rev().chain([&(Position::MAX..Position::MAX)]) {
            for &(position, read) in set.reads.range((from, OperandId::FIRST)..(skipped.start, OperandId::FIRST)) {
                if position == enter && (read == write || Some(read) == ignored || self.is_in_step(read, write)) {
                    continue;
                }
                insertions += 1;
                let insertion = self.overwriting_insertion(position, read, place);
                let Some(insertion) = insertion.filter(|_| insertions <= MAX_VIEW_DEPTH) else {
                    return Some(Conflict::With(read));
                };
                foreign.take_if(|around| position < around.end && self.is_shared_insertion(insertion));
            }
            from = skipped.end;
        }
        foreign.map(|_| Conflict::Private)
    }

    /// Whether one op reads each element through `read` before it writes the same one through `write`.
    fn is_in_step(&self, read: OperandId, write: OperandId) -> bool {
        let (reader, writer) = (&self.timeline.operands[read], &self.timeline.operands[write]);
        let Role::Known(op) = self.timeline.steps[writer.step].role else { return false };
        self.place(reader.tensor).buffer == self.place(writer.tensor).buffer
            && op.is_elementwise(self.ir, reader.index, writer.index)
    }

    /// The op of `read`, if that is the destination of an insertion that replaces all that `written` covers. One that
    /// a loop repeats does not count, since it may insert another slice each time.
    fn overwriting_insertion(&self, position: Position, read: OperandId, written: Place) -> Option<Op> {
        let operand = &self.timeline.operands[read];
        let step = &self.timeline.steps[operand.step];
        let is_destination = position == step.enter && operand.index == 1 && step.inserts_slice();
        let whole = self.place(operand.tensor).buffer;
        (is_destination && self.memory.stays_within(self.ir, written.buffer, whole, Slice::of(step.op)))
            .then_some(step.op)
    }
}
