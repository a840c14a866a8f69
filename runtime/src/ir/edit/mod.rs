//! Creating, changing, moving and erasing ops. Each edit keeps the use lists, the edges and the symbol tables
//! right, and tells the journal.

mod journal;

pub use self::journal::Change;
use super::handles::NONE;
use super::storage::{OpData, PLACEHOLDER, Run, UseData, ValueData};
use super::{
    Arity, Attribute, Block, Edge, InsertionPoint, Ir, Location, Name, Op, OpDefinition, OpState, Type, Use, Value,
};

/// What an op stores besides its operands, regions, successors and location.
#[derive(Clone, Copy)]
pub(crate) struct OpKind<'a> {
    pub definition: &'static OpDefinition,
    pub result_types: &'a [Type],
    pub attributes: &'a [Option<Attribute>],
    /// A dictionary.
    pub discardable: Option<Attribute>,
}

impl Ir {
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
            InsertionPoint::End(block) => self.existing(block),
        }
    }

    #[inline(always)]
    pub(super) fn existing(&self, block: Block) -> Block {
        self.block_data(block);
        block
    }

    /// The place before the first op of a block.
    pub fn start_of(&self, block: Block) -> InsertionPoint {
        self.first_op(block).map_or(InsertionPoint::End(block), InsertionPoint::Before)
    }

    /// The place after an op.
    pub fn after(&self, op: Op) -> InsertionPoint {
        self.next_op(op).map_or(InsertionPoint::End(self.block_of(op)), InsertionPoint::Before)
    }

    /// Makes an op from its parts.
    pub fn create(&mut self, point: InsertionPoint, state: &mut OpState) -> Op {
        let definition = state.definition;
        assert_eq!(state.attributes.len(), definition.attributes.len(), "one slot for each declared attribute");
        let slots = state.attributes.iter().zip(definition.attributes);
        let attributes = slots.map(|(given, slot)| given.or_else(|| slot.stored_default()));
        let op = self.allocate(point, definition, state.location, &state.operands, &state.result_types, attributes);
        let is_plain = state.regions.is_empty() && state.successors.is_empty() && state.discardable.is_empty();
        if !is_plain || !definition.regions.is_empty() {
            self.attach_extras(op, state);
        }
        self.index_symbol(op);
        self.record(Change::Created(op));
        op
    }

    /// Makes an op from what another stores, which is quicker than from a state. That must have no regions or
    /// successors.
    #[inline(always)]
    pub(crate) fn create_alike(&mut self, block: Block, kind: OpKind, location: Location, operands: &[Value]) -> Op {
        let (point, attributes) = (InsertionPoint::End(block), kind.attributes.iter().copied());
        let op = self.allocate(point, kind.definition, location, operands, kind.result_types, attributes);
        if kind.discardable.is_some() {
            self.unit_mut(op.unit).extra_mut(op.slot).discardable = kind.discardable;
        }
        if self.unit(block.unit).minds_symbols(block.slot) {
            self.index_symbol(op);
        }
        self.record(Change::Created(op));
        op
    }

    #[inline(always)]
    fn allocate(
        &mut self,
        point: InsertionPoint,
        definition: &'static OpDefinition,
        location: Location,
        operands: &[Value],
        result_types: &[Type],
        attributes: impl Iterator<Item = Option<Attribute>>,
    ) -> Op {
        let block = self.block_at(point);
        let location = self.pack_location(block.unit, location);
        let mut editor = self.editor(block.unit);
        let op = Op { unit: block.unit, slot: editor.unit.ops.len() as u32 };
        let operands = editor.allocate_uses(op, operands);
        let unit = editor.unit;
        let data = OpData {
            definition,
            order: 0,
            location,
            block: NONE,
            previous: NONE,
            next: NONE,
            operands,
            results: Run { start: unit.values.len() as u32, length: result_types.len() as u32 },
            attributes: unit.attributes.len() as u32,
            extra: NONE,
        };
        for &ty in result_types {
            unit.values.push(ValueData { ty, owner: op.slot, first_use: NONE });
        }
        for attribute in attributes {
            unit.attributes.push(attribute);
        }
        match point {
            InsertionPoint::End(_) => unit.append_op(data, block.slot),
            InsertionPoint::Before(next) => {
                unit.ops.push(data);
                unit.link_op(op.slot, block.slot, next.slot);
            }
        }
        op
    }

    fn attach_extras(&mut self, op: Op, state: &mut OpState) {
        let required = state.definition.regions.iter().filter(|part| part.arity == Arity::One).count();
        while state.regions.len() < required {
            self.add_region(self.block_of(op), state);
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
            self.existing(block);
            let unit = self.unit_mut(op.unit);
            let successor = unit.link_edge(op.slot, index, block.slot);
            unit.extra_mut(op.slot).successors.push(successor);
            self.record(Change::Block(block));
        }
    }

    /// Makes one operand use another value.
    pub fn set_operand(&mut self, Use { op, index }: Use, value: Value) {
        self.editor(op.unit).check_operand(value);
        let old = self.operand(op, index);
        let slot = self.op_data(op).operands.start + index as u32;
        let unit = self.unit_mut(op.unit);
        unit.unlink_use(slot);
        unit.link_use(slot, value.slot);
        if unit.values[old.slot as usize].ty != unit.values[value.slot as usize].ty {
            unit.note_new_signature(op.slot);
        }
        self.record(Change::LostUse(old));
        self.record(Change::Modified(op));
    }

    /// Replaces all operands. Segment sizes are the caller's to update.
    pub fn set_operands(&mut self, op: Op, values: &[Value]) {
        self.drop_operands(op);
        let operands = self.editor(op.unit).allocate_uses(op, values);
        let unit = self.unit_mut(op.unit);
        unit.ops[op.slot as usize].operands = operands;
        unit.note_new_signature(op.slot);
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
        assert!(!self.is_erased(op), "the op has been erased");
        self.editor(op.unit).drop_operands(op);
    }

    /// Makes every use of `old` use `new`.
    #[inline]
    pub fn replace_all_uses(&mut self, old: Value, new: Value) {
        assert!(old.unit == new.unit, "an op cannot use a value of another function");
        if old == new || !self.has_uses(old) {
            return;
        }
        let mut editor = self.editor(old.unit);
        editor.check_operand(new);
        if editor.unit.values[old.slot as usize].ty != editor.unit.values[new.slot as usize].ty {
            editor.unit.note_new_signature(0);
        }
        let mut slot = std::mem::replace(&mut editor.unit.values[old.slot as usize].first_use, NONE);
        while let Some(&UseData { op, next, .. }) = editor.unit.uses.get(slot as usize) {
            editor.unit.link_use(slot, new.slot);
            editor.record(Change::Modified(Op { unit: old.unit, slot: op }));
            slot = next;
        }
        editor.record(Change::Replaced(old, new));
    }

    /// Changes the type of a value.
    pub fn set_type(&mut self, value: Value, ty: Type) {
        self.unit_mut(value.unit).values[value.slot as usize].ty = ty;
        for op in self.users(value).chain(self.defining_op(value)).collect::<Vec<_>>() {
            self.unit_mut(op.unit).note_new_signature(op.slot);
            self.record(Change::Modified(op));
        }
    }

    /// Sets or clears the attribute that the definition declares at `slot`.
    pub fn set_attribute_slot(&mut self, op: Op, slot: usize, value: Option<Attribute>) {
        let declared = self.definition(op).attributes.get(slot).expect("the op has too few attributes");
        let value = value.or_else(|| declared.stored_default());
        self.unindex_symbol(op);
        let start = self.op_data(op).attributes as usize;
        let unit = self.unit_mut(op.unit);
        unit.attributes[start + slot] = value;
        unit.note_new_signature(op.slot);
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
        self.existing(block);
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
        let is_plain = self.is_plain(op);
        if !is_plain {
            let mut around = self.block_parent(block).into_iter().flat_map(|parent| self.self_and_ancestors(parent));
            assert!(self.regions(op).is_empty() || around.all(|outer| outer != op), "cannot move an op into itself");
            drop(around);
            self.unindex_symbol(op);
        }
        let mut editor = self.editor(op.unit);
        let from = editor.unlink(op);
        editor.unit.link_op(
            op.slot,
            block.slot,
            if let InsertionPoint::Before(next) = point { next.slot } else { NONE },
        );
        editor.record(Change::Moved(op, from));
        if !is_plain {
            self.update_depths(op);
            self.index_symbol(op);
            let count = self.successors(op).len();
            (0..count).for_each(|index| self.record(Change::Block(self.successor(op, index))));
        }
    }

    /// Whether only its block and its operands know of an op, as is so for most.
    #[inline(always)]
    fn is_plain(&self, op: Op) -> bool {
        let view = self.view(op);
        view.is_plain() && !view.definition().may_be_symbol()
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
    pub fn erase(&mut self, op: Op) {
        if self.is_plain(op) && self.is_unused(op) {
            let mut editor = self.editor(op.unit);
            editor.drop_operands(op);
            return editor.release(op);
        }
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
        self.editor(op.unit).release(op);
    }

    /// A value that stands in for one that the reader has not met yet.
    pub(crate) fn create_placeholder(&mut self, near: Block, ty: Type) -> Value {
        let values = &mut self.unit_mut(near.unit).values;
        values.push(ValueData { ty, owner: PLACEHOLDER, first_use: NONE });
        Value { unit: near.unit, slot: values.len() as u32 - 1 }
    }
}
