//! Creating, changing, moving and erasing ops. Each edit keeps the use lists, the edges and the symbol tables
//! right, and tells the journal.

use super::handles::NONE;
use super::storage::{OpData, Run, UseData, ValueData};
use super::{Arity, Attribute, Block, Edge, InsertionPoint, Ir, Name, Op, OpState, Traits, Type, Use, Value};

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
}

impl Ir {
    #[inline]
    pub(super) fn record(&mut self, change: Change) {
        if let Some(journal) = &mut self.journal {
            journal.push(change);
        }
    }

    /// Records which ops meet when this one leaves its place.
    #[inline]
    fn record_gap(&mut self, op: Op) {
        if let Some(previous) = self.previous_op(op).filter(|&previous| !self.regions(previous).is_empty())
            && let Some(next) = self.next_op(op)
        {
            self.record(Change::Adjacent(previous, next));
        }
    }

    /// Starts or stops recording edits, and returns the previous journal.
    pub(crate) fn set_journal(&mut self, journal: Option<Vec<Change>>) -> Option<Vec<Change>> {
        std::mem::replace(&mut self.journal, journal)
    }

    /// The edits since the journal was last emptied.
    pub(crate) fn journal(&self) -> &[Change] {
        self.journal.as_deref().unwrap_or_default()
    }

    /// Forgets the edits so far.
    pub(crate) fn clear_journal(&mut self) {
        self.journal.iter_mut().for_each(Vec::clear);
    }

    /// The use of the same value that [`Ir::uses`] gives after this one.
    pub(crate) fn next_use(&self, Use { op, index }: Use) -> Option<Use> {
        let unit = self.unit(op.unit);
        let slot = unit.uses[self.op_data(op).operands.start as usize + index].next;
        let op = Op { unit: op.unit, slot: unit.uses.get(slot as usize)?.op };
        Some(Use { op, index: (slot - self.op_data(op).operands.start) as usize })
    }

    /// The block of an insertion point.
    #[inline]
    pub fn block_at(&self, point: InsertionPoint) -> Block {
        match point {
            InsertionPoint::Before(op) => self.block_of(op),
            InsertionPoint::End(block) => block,
        }
    }

    /// The place before the first op of a block.
    pub fn start_of(&self, block: Block) -> InsertionPoint {
        self.first_op(block).map_or(InsertionPoint::End(block), InsertionPoint::Before)
    }

    /// The place after an op.
    pub fn after(&self, op: Op) -> InsertionPoint {
        self.next_op(op).map_or(InsertionPoint::End(self.block_of(op)), InsertionPoint::Before)
    }

    #[inline]
    fn check_operand(&self, user: Op, value: Value) {
        assert!(value.unit == user.unit, "an op cannot use a value of another function");
        assert!(!self.defining_op(value).is_some_and(|op| self.is_erased(op)), "the value's op has been erased");
    }

    /// Makes an op from its parts.
    pub fn create(&mut self, point: InsertionPoint, state: &mut OpState) -> Op {
        let (block, definition) = (self.block_at(point), state.definition);
        let op = Op { unit: block.unit, slot: self.unit(block.unit).ops.len() as u32 };
        let location = self.pack_location(block.unit, state.location);
        let operands = self.allocate_uses(op, &state.operands);
        let unit = self.unit_mut(block.unit);
        let results = Run { start: unit.values.len() as u32, length: state.result_types.len() as u32 };
        for &ty in &state.result_types {
            unit.values.push(ValueData { ty, owner: op.slot, first_use: NONE });
        }
        let attributes = unit.attributes.len() as u32;
        assert_eq!(state.attributes.len(), definition.attributes.len(), "one slot for each declared attribute");
        for (given, slot) in state.attributes.iter().zip(definition.attributes) {
            unit.attributes.push(given.or_else(|| slot.default.map(|make| make())));
        }
        let (previous, next, extra) = (NONE, NONE, NONE);
        let data = OpData {
            definition,
            order: 0,
            location,
            block: NONE,
            previous,
            next,
            operands,
            results,
            attributes,
            extra,
        };
        unit.ops.push(data);
        unit.link_op(op.slot, block.slot, if let InsertionPoint::Before(next) = point { next.slot } else { NONE });
        let is_plain = state.regions.is_empty() && state.successors.is_empty() && state.discardable.is_empty();
        if !is_plain || !definition.regions.is_empty() {
            self.attach_extras(op, state);
        }
        self.index_symbol(op);
        self.record(Change::Created(op));
        op
    }

    #[inline]
    fn allocate_uses(&mut self, op: Op, values: &[Value]) -> Run {
        values.iter().for_each(|&value| self.check_operand(op, value));
        let unit = self.unit_mut(op.unit);
        let run = Run { start: unit.uses.len() as u32, length: values.len() as u32 };
        for (slot, value) in run.slots().zip(values) {
            unit.uses.push(UseData { value: NONE, op: op.slot, previous: NONE, next: NONE });
            unit.link_use(slot, value.slot);
        }
        run
    }

    fn attach_extras(&mut self, op: Op, state: &mut OpState) {
        let required = state.definition.regions.iter().filter(|part| part.arity == Arity::One).count();
        while state.regions.len() < required {
            let region = match state.regions.first() {
                Some(&first) => self.create_sibling_region(first),
                None => self.create_region(self.block_of(op), state.definition),
            };
            state.regions.push(region);
        }
        for &region in &state.regions {
            let previous = self.unit_mut(region.unit).regions[region.slot as usize].parent.replace(op);
            assert!(previous.is_none(), "the region already belongs to an op");
        }
        let discardable = (!state.discardable.is_empty()).then(|| Attribute::dictionary(state.discardable.drain(..)));
        let extra = self.unit_mut(op.unit).extra_mut(op.slot);
        (extra.regions, extra.discardable) = (std::mem::take(&mut state.regions), discardable);
        for (index, &block) in state.successors.iter().enumerate() {
            assert!(block.unit == op.unit, "an op cannot go to a block of another function");
            let unit = self.unit_mut(op.unit);
            let successor = unit.link_edge(op.slot, index, block.slot);
            unit.extra_mut(op.slot).successors.push(successor);
            self.record(Change::Block(block));
        }
    }

    /// Makes one operand use another value.
    pub fn set_operand(&mut self, Use { op, index }: Use, value: Value) {
        self.check_operand(op, value);
        let old = self.operand(op, index);
        let slot = self.op_data(op).operands.start + index as u32;
        let unit = self.unit_mut(op.unit);
        unit.unlink_use(slot);
        unit.link_use(slot, value.slot);
        self.record(Change::LostUse(old));
        self.record(Change::Modified(op));
    }

    /// Replaces all operands. Segment sizes are the caller's to update.
    pub fn set_operands(&mut self, op: Op, values: &[Value]) {
        self.drop_operands(op);
        let operands = self.allocate_uses(op, values);
        self.unit_mut(op.unit).ops[op.slot as usize].operands = operands;
        self.record(Change::Modified(op));
    }

    /// Replaces the operands of one group of the definition, and updates the segment sizes.
    pub fn set_operand_group(&mut self, op: Op, group: usize, values: &[Value]) {
        let mut operands: Vec<Value> = self.operands(op).collect();
        operands.splice(self.operand_range(op, group), values.iter().copied());
        let groups = &self.definition(op).operands;
        if let Some(slot) = groups.segments {
            let size = |index| if index == group { values.len() } else { self.operand_range(op, index).len() } as i64;
            let sizes = Attribute::dense_array(32, (0..groups.groups.len()).map(size));
            self.set_attribute_slot(op, slot, Some(sizes));
        }
        self.set_operands(op, &operands);
    }

    #[inline]
    fn drop_operands(&mut self, op: Op) {
        for slot in self.op_data(op).operands.slots() {
            let unit = self.unit_mut(op.unit);
            unit.unlink_use(slot);
            let value = Value { unit: op.unit, slot: unit.uses[slot as usize].value };
            self.record(Change::LostUse(value));
        }
        self.unit_mut(op.unit).ops[op.slot as usize].operands.length = 0;
    }

    /// Makes every use of `old` use `new`.
    #[inline]
    pub fn replace_all_uses(&mut self, old: Value, new: Value) {
        assert!(old.unit == new.unit, "an op cannot use a value of another function");
        if old == new || !self.has_uses(old) {
            return;
        }
        while self.has_uses(old) {
            let unit = self.unit_mut(old.unit);
            let slot = unit.values[old.slot as usize].first_use;
            unit.unlink_use(slot);
            unit.link_use(slot, new.slot);
            let user = Op { unit: old.unit, slot: unit.uses[slot as usize].op };
            self.record(Change::Modified(user));
        }
        self.record(Change::Replaced(old, new));
    }

    /// Changes the type of a value.
    pub fn set_type(&mut self, value: Value, ty: Type) {
        self.unit_mut(value.unit).values[value.slot as usize].ty = ty;
        for op in self.users(value).chain(self.defining_op(value)).collect::<Vec<_>>() {
            self.record(Change::Modified(op));
        }
    }

    /// Sets or clears the attribute that the definition declares at `slot`.
    pub fn set_attribute_slot(&mut self, op: Op, slot: usize, value: Option<Attribute>) {
        let value = value.or_else(|| self.definition(op).attributes[slot].default.map(|make| make()));
        self.unindex_symbol(op);
        let start = self.op_data(op).attributes as usize;
        self.unit_mut(op.unit).attributes[start + slot] = value;
        self.index_symbol(op);
        self.record(Change::Modified(op));
    }

    /// Sets or clears the attribute of a name, declared or not.
    pub fn set_attribute(&mut self, op: Op, name: &str, value: Option<Attribute>) {
        if let Some(slot) = self.definition(op).attribute_slot(name) {
            return self.set_attribute_slot(op, slot, value);
        }
        let name = Name::new(name);
        let others = self.discardable_attributes(op).iter().copied().filter(|entry| entry.0 != name);
        let dictionary = Attribute::dictionary(others.chain(value.map(|value| (name, value))));
        self.unindex_symbol(op);
        self.unit_mut(op.unit).extra_mut(op.slot).discardable = Some(dictionary);
        self.index_symbol(op);
        self.record(Change::Modified(op));
    }

    /// Makes an edge lead to another block.
    pub fn set_successor(&mut self, Edge { op, index }: Edge, block: Block) {
        assert!(block.unit == op.unit, "an op cannot go to a block of another function");
        self.record(Change::Block(self.successor(op, index)));
        let unit = self.unit_mut(op.unit);
        let old = unit.extra_mut(op.slot).successors[index];
        unit.unlink_edge(old);
        unit.extra_mut(op.slot).successors[index] = unit.link_edge(op.slot, index, block.slot);
        self.record(Change::Block(block));
        self.record(Change::Modified(op));
    }

    /// Moves an op, with all that is inside it, within its function.
    pub fn move_op(&mut self, op: Op, point: InsertionPoint) {
        let block = self.block_at(point);
        assert!(block.unit == op.unit, "an op cannot move to another function; clone it");
        if point == InsertionPoint::Before(op) {
            return;
        }
        let from = self.block_of(op);
        self.record_gap(op);
        self.unindex_symbol(op);
        let unit = self.unit_mut(op.unit);
        unit.unlink_op(op.slot);
        unit.link_op(op.slot, block.slot, if let InsertionPoint::Before(next) = point { next.slot } else { NONE });
        self.update_depths(op);
        self.index_symbol(op);
        self.record(Change::Moved(op, from));
        let count = self.successors(op).len();
        (0..count).for_each(|index| self.record(Change::Block(self.successor(op, index))));
    }

    /// Makes the uses of each result use the value at its position, and erases the op.
    pub fn replace(&mut self, op: Op, values: &[Value]) {
        assert_eq!(self.results(op).len(), values.len(), "'{}' needs one value for each result", self.name(op));
        for (result, &value) in self.results(op).zip(values) {
            self.replace_all_uses(result, value);
        }
        self.erase(op);
    }

    /// Erases an op and all that is inside it.
    ///
    /// # Panics
    /// If another op still uses one of its results.
    #[inline]
    pub fn erase(&mut self, op: Op) {
        self.drop_references(op);
        assert!(self.is_unused(op), "cannot erase '{}' while its results are used", self.name(op));
        self.release(op);
    }

    /// Erases ops that may use or hold each other.
    ///
    /// # Panics
    /// If another op still uses one of their results.
    pub fn erase_ops(&mut self, ops: &[Op]) {
        ops.iter().for_each(|&op| self.drop_references(op));
        for &op in ops {
            if !self.is_erased(op) {
                self.erase(op);
            }
        }
    }

    /// Makes the op and those inside it stop using values and blocks.
    pub(super) fn drop_references(&mut self, op: Op) {
        self.drop_operands(op);
        if self.op_data(op).extra == NONE {
            return;
        }
        let count = self.successors(op).len();
        for index in (0..count).rev() {
            self.record(Change::Block(self.successor(op, index)));
            let unit = self.unit_mut(op.unit);
            let successor = unit.extra_mut(op.slot).successors[index];
            unit.unlink_edge(successor);
            unit.extra_mut(op.slot).successors.pop();
        }
        for block in self.inner_blocks(op) {
            self.drop_block_references(block);
        }
    }

    pub(super) fn inner_blocks(&self, op: Op) -> Vec<Block> {
        self.regions(op).iter().flat_map(|&region| self.blocks(region)).collect()
    }

    /// Marks an op that refers to nothing as erased, with all that is inside it.
    pub(super) fn release(&mut self, op: Op) {
        if !self.regions(op).is_empty() {
            self.inner_blocks(op).into_iter().for_each(|block| self.release_block(block));
        }
        self.unindex_symbol(op);
        self.record_gap(op);
        self.record(Change::Erased(op, self.block_of(op)));
        let unit = self.unit_mut(op.unit);
        unit.unlink_op(op.slot);
        unit.ops[op.slot as usize].block = NONE;
    }

    /// A value that stands in for one that the reader has not met yet.
    pub(crate) fn create_placeholder(&mut self, near: Block, ty: Type) -> Value {
        let values = &mut self.unit_mut(near.unit).values;
        values.push(ValueData { ty, owner: NONE, first_use: NONE });
        Value { unit: near.unit, slot: values.len() as u32 - 1 }
    }

    #[inline]
    fn index_symbol(&mut self, op: Op) {
        if self.definition(op).traits.intersects(Traits::SYMBOL | Traits::UNKNOWN) {
            self.add_symbol(op);
        }
    }

    #[inline]
    fn unindex_symbol(&mut self, op: Op) {
        if self.definition(op).traits.intersects(Traits::SYMBOL | Traits::UNKNOWN) {
            self.remove_symbol(op);
        }
    }
}
