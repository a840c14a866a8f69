//! Questions about ops, values, blocks and regions. None of them allocates.

mod view;

use std::iter::successors;

pub use self::view::OpView;
pub(crate) use self::view::Site;
use super::handles::{NONE, UnitId};
use super::storage::{ARGUMENT, PLACEHOLDER, UseData};
use super::{
    Attribute, Block, Definition, Edge, Ir, NamedAttribute, Op, OpDefinition, OpHandle, Region, Traits, Type, Use,
    Value,
};

/// Some operands of an op, in order.
#[derive(Clone)]
pub struct Operands<'a> {
    unit: UnitId,
    uses: std::slice::Iter<'a, UseData>,
}

/// Some results of an op, in order.
#[derive(Clone)]
pub struct Results {
    unit: UnitId,
    slots: std::ops::Range<u32>,
}

macro_rules! value_iterator {
    ($iterator:ty, $field:ident, $slot:expr) => {
        impl Iterator for $iterator {
            type Item = Value;

            #[inline]
            fn next(&mut self) -> Option<Value> {
                self.$field.next().map(|item| Value { unit: self.unit, slot: $slot(item) })
            }

            #[inline]
            fn nth(&mut self, index: usize) -> Option<Value> {
                self.$field.nth(index).map(|item| Value { unit: self.unit, slot: $slot(item) })
            }

            #[inline]
            fn size_hint(&self) -> (usize, Option<usize>) {
                self.$field.size_hint()
            }
        }

        impl DoubleEndedIterator for $iterator {
            fn next_back(&mut self) -> Option<Value> {
                self.$field.next_back().map(|item| Value { unit: self.unit, slot: $slot(item) })
            }
        }

        impl ExactSizeIterator for $iterator {}
    };
}

value_iterator!(Operands<'_>, uses, |data: &UseData| data.value);
value_iterator!(Results, slots, |slot| slot);

impl Operands<'_> {
    /// Those at the given positions.
    #[inline]
    pub fn slice(&self, range: std::ops::Range<usize>) -> Self {
        Self { unit: self.unit, uses: self.uses.as_slice()[range].iter() }
    }
}

impl Results {
    /// Those at the given positions.
    #[inline]
    pub fn slice(&self, range: std::ops::Range<usize>) -> Self {
        assert!(range.end <= self.len(), "the op has too few results");
        Self { unit: self.unit, slots: self.slots.start + range.start as u32..self.slots.start + range.end as u32 }
    }
}

/// Ops.
impl Ir {
    /// What kind of op this is.
    #[inline]
    pub fn definition(&self, op: Op) -> &'static OpDefinition {
        self.op_data(op).definition
    }

    /// The full name, such as `arith.addi`.
    pub fn name(&self, op: Op) -> &'static str {
        self.definition(op).name
    }

    /// Whether the op has all of `traits`.
    #[inline]
    pub fn has_trait(&self, op: Op, traits: Traits) -> bool {
        self.definition(op).traits.contains(traits)
    }

    /// Whether the op has `traits`, or is unknown and so might.
    #[inline]
    pub fn might_have_trait(&self, op: Op, traits: Traits) -> bool {
        let own = self.definition(op).traits;
        own.contains(traits) || own.contains(Traits::UNKNOWN)
    }

    /// Whether the op is a `T`.
    #[inline]
    pub fn is<T: OpHandle>(&self, op: Op) -> bool {
        self.definition(op) == T::DEFINITION
    }

    /// The typed handle, if the op is a `T`.
    #[inline]
    pub fn cast<T: OpHandle>(&self, op: Op) -> Option<T> {
        self.is::<T>(op).then(|| T::wrap(op))
    }

    /// Whether the op has been erased. This is the only question that an erased op answers.
    #[inline]
    pub fn is_erased(&self, op: Op) -> bool {
        self.unit(op.unit).ops[op.slot as usize].block == NONE
    }

    /// All operands.
    #[inline]
    pub fn operands(&self, op: Op) -> Operands<'_> {
        self.view(op).operands()
    }

    /// The operand at a position.
    #[inline]
    pub fn operand(&self, op: Op, index: usize) -> Value {
        self.operands(op).nth(index).expect("the op has too few operands")
    }

    /// The operands of one group of the definition.
    #[inline]
    pub fn operand_group(&self, op: Op, group: usize) -> Operands<'_> {
        self.operands(op).slice(self.operand_range(op, group))
    }

    /// The positions of the operands of one group of the definition.
    #[inline]
    pub fn operand_range(&self, op: Op, group: usize) -> std::ops::Range<usize> {
        self.definition(op).operands.range(group, self.operands(op).len(), || self.attribute_slots(op))
    }

    /// All results.
    #[inline]
    pub fn results(&self, op: Op) -> Results {
        self.view(op).results()
    }

    /// The result at a position.
    #[inline]
    pub fn result(&self, op: Op, index: usize) -> Value {
        self.results(op).nth(index).expect("the op has too few results")
    }

    /// The results of one group of the definition.
    #[inline]
    pub fn result_group(&self, op: Op, group: usize) -> Results {
        let results = self.results(op);
        results.slice(self.definition(op).results.range(group, results.len(), || self.attribute_slots(op)))
    }

    /// The types of all operands.
    #[inline]
    pub fn operand_types(&self, op: Op) -> impl ExactSizeIterator<Item = Type> + Clone {
        self.view(op).operand_types()
    }

    /// The types of all results.
    #[inline]
    pub fn result_types(&self, op: Op) -> impl ExactSizeIterator<Item = Type> + Clone {
        self.view(op).result_types()
    }

    /// The attributes that the definition declares, in its order.
    #[inline]
    pub fn attribute_slots(&self, op: Op) -> &[Option<Attribute>] {
        self.view(op).attribute_slots()
    }

    /// Whether the attribute in a slot has its default value, or is absent.
    #[inline]
    pub fn has_default_attribute(&self, op: Op, slot: usize) -> bool {
        self.attribute_slots(op)[slot]
            .is_none_or(|value| self.definition(op).attributes[slot].default.is_some_and(|make| make() == value))
    }

    /// The attributes that the definition does not declare, sorted by name.
    #[inline]
    pub fn discardable_attributes(&self, op: Op) -> &'static [NamedAttribute] {
        self.view(op).discardable_attributes()
    }

    /// The attribute of a name, declared or not.
    #[inline(always)]
    pub fn attribute(&self, op: Op, name: &str) -> Option<Attribute> {
        self.view(op).attribute(name)
    }

    /// All regions.
    #[inline]
    pub fn regions(&self, op: Op) -> &[Region] {
        self.view(op).regions()
    }

    /// The blocks that a terminator may go to.
    #[inline]
    pub fn successors(&self, op: Op) -> impl ExactSizeIterator<Item = Block> + DoubleEndedIterator + Clone {
        self.view(op).successors()
    }

    /// The successor at a position.
    pub fn successor(&self, op: Op, index: usize) -> Block {
        self.view(op).successor(index)
    }

    /// The block that holds the op.
    #[inline]
    pub fn block_of(&self, op: Op) -> Block {
        Block { unit: op.unit, slot: self.op_data(op).block }
    }

    /// The op around this one.
    #[inline]
    pub fn parent(&self, op: Op) -> Option<Op> {
        self.block_parent(self.block_of(op))
    }

    /// The ops around this one, innermost first.
    pub fn ancestors(&self, op: Op) -> impl Iterator<Item = Op> {
        successors(self.parent(op), |&op| self.parent(op))
    }

    pub(super) fn self_and_ancestors(&self, op: Op) -> impl Iterator<Item = Op> {
        successors(Some(op), |&op| self.parent(op))
    }

    /// The next op of the block.
    #[inline]
    pub fn next_op(&self, op: Op) -> Option<Op> {
        Op::at(op.unit, self.op_data(op).next)
    }

    /// The previous op of the block.
    #[inline]
    pub fn previous_op(&self, op: Op) -> Option<Op> {
        Op::at(op.unit, self.op_data(op).previous)
    }

    /// Whether `first` comes before `second` in the block that holds both. This takes constant time.
    #[inline]
    pub fn is_before(&self, first: Op, second: Op) -> bool {
        self.op_data(first).order < self.op_data(second).order
    }

    /// Whether no result of the op is used.
    #[inline]
    pub fn is_unused(&self, op: Op) -> bool {
        self.view(op).is_unused()
    }
}

/// Values.
impl Ir {
    /// The type of a value.
    #[inline]
    pub fn type_of(&self, value: Value) -> Type {
        self.value_data(value).ty
    }

    /// Whether what defines the value still exists.
    pub fn is_defined(&self, value: Value) -> bool {
        self.defining_op(value).map_or(self.value_data(value).owner < PLACEHOLDER, |op| !self.is_erased(op))
    }

    /// What defines the value.
    #[inline]
    pub fn definition_of(&self, value: Value) -> Definition {
        if let Some(op) = self.defining_op(value) {
            return Definition::Result(op, (value.slot - self.op_data(op).results.start) as usize);
        }
        let slot = self.value_data(value).owner & !ARGUMENT;
        let argument = self.unit(value.unit).arguments.get(slot as usize).expect("the value has been erased");
        Definition::Argument(Block { unit: value.unit, slot: argument.block }, argument.index as usize)
    }

    /// The op of which the value is a result.
    #[inline]
    pub fn defining_op(&self, value: Value) -> Option<Op> {
        let owner = self.value_data(value).owner;
        (owner & ARGUMENT == 0).then_some(Op { unit: value.unit, slot: owner })
    }

    /// The op of which the value is a result, if that is a `T`.
    #[inline]
    pub fn defined_by<T: OpHandle>(&self, value: Value) -> Option<T> {
        self.cast(self.defining_op(value)?)
    }

    /// The block in which the value is defined.
    #[inline]
    pub fn defining_block(&self, value: Value) -> Block {
        match self.definition_of(value) {
            Definition::Result(op, _) => self.block_of(op),
            Definition::Argument(block, _) => block,
        }
    }

    /// The attribute that the value equals, if a constant op defines it.
    #[inline]
    pub fn constant(&self, value: Value) -> Option<Attribute> {
        self.constant_value(self.defining_op(value)?)
    }

    /// The attribute that a constant op stands for: its first.
    #[inline]
    pub fn constant_value(&self, op: Op) -> Option<Attribute> {
        self.view(op).constant_value()
    }

    /// Whether a poison op defines the value.
    #[inline]
    pub fn is_poison(&self, value: Value) -> bool {
        self.defining_op(value).is_some_and(|op| self.has_trait(op, Traits::POISON))
    }

    /// The uses of the value, latest first.
    #[inline]
    pub fn uses(&self, value: Value) -> impl Iterator<Item = Use> {
        let unit = self.unit(value.unit);
        let live = |slot: u32| (slot != NONE).then_some(slot);
        successors(live(self.value_data(value).first_use), move |&slot| live(unit.uses[slot as usize].next)).map(
            move |slot| {
                let op = unit.uses[slot as usize].op;
                let index = (slot - unit.ops[op as usize].operands.start) as usize;
                Use { op: Op { unit: value.unit, slot: op }, index }
            },
        )
    }

    /// The op of each use.
    #[inline]
    pub fn users(&self, value: Value) -> impl Iterator<Item = Op> {
        self.uses(value).map(|place| place.op)
    }

    /// Whether the value is used.
    #[inline]
    pub fn has_uses(&self, value: Value) -> bool {
        self.value_data(value).first_use != NONE
    }

    /// Whether the value is used exactly once.
    #[inline]
    pub fn has_one_use(&self, value: Value) -> bool {
        self.unit(value.unit).uses.get(self.value_data(value).first_use as usize).is_some_and(|only| only.next == NONE)
    }
}

/// Blocks and regions.
impl Ir {
    /// The ops of a block, in order.
    #[inline]
    pub fn ops(&self, block: Block) -> impl Iterator<Item = Op> + Clone {
        self.views(block).map(OpView::op)
    }

    /// The first op of a block.
    #[inline]
    pub fn first_op(&self, block: Block) -> Option<Op> {
        Op::at(block.unit, self.block_data(block).first)
    }

    /// The last op of a block, which is its terminator if it has one.
    #[inline]
    pub fn last_op(&self, block: Block) -> Option<Op> {
        Op::at(block.unit, self.block_data(block).last)
    }

    /// The arguments of a block.
    #[inline]
    pub fn arguments(&self, block: Block) -> impl ExactSizeIterator<Item = Value> + DoubleEndedIterator + Clone {
        self.block_data(block).arguments.iter().map(move |&slot| Value { unit: block.unit, slot })
    }

    /// The argument of a block at a position.
    pub fn argument(&self, block: Block, index: usize) -> Value {
        Value {
            unit: block.unit,
            slot: *self.block_data(block).arguments.get(index).expect("the block has too few arguments"),
        }
    }

    /// The types of the arguments of a block.
    pub fn argument_types(&self, block: Block) -> impl ExactSizeIterator<Item = Type> + Clone {
        self.arguments(block).map(|value| self.type_of(value))
    }

    /// The edges that lead to a block, in no particular order.
    pub fn predecessors(&self, block: Block) -> impl ExactSizeIterator<Item = Edge> + Clone {
        let edge = move |&(slot, index): &(u32, u32)| Edge { op: Op { unit: block.unit, slot }, index: index as usize };
        self.block_data(block).predecessors.iter().map(edge)
    }

    /// The blocks that the last op of a block may go to.
    pub fn block_successors(&self, block: Block) -> impl DoubleEndedIterator<Item = Block> + Clone {
        self.last_op(block).into_iter().flat_map(|op| self.successors(op))
    }

    /// Whether the block has been erased.
    pub fn is_block_erased(&self, block: Block) -> bool {
        self.unit(block.unit).blocks[block.slot as usize].erased
    }

    /// The region that holds a block.
    #[inline]
    pub fn region_of(&self, block: Block) -> Region {
        Region::at(block.unit, self.block_data(block).region).expect("the block is in no region")
    }

    /// The op around a block.
    #[inline]
    pub fn block_parent(&self, block: Block) -> Option<Op> {
        self.region_parent(self.region_of(block))
    }

    /// The next block of the region.
    #[inline]
    pub fn next_block(&self, block: Block) -> Option<Block> {
        Block::at(block.unit, self.block_data(block).next)
    }

    /// Whether the block is the first of its region.
    pub fn is_entry_block(&self, block: Block) -> bool {
        self.block_data(block).previous == NONE
    }

    /// The blocks of a region, in order.
    #[inline]
    pub fn blocks(&self, region: Region) -> impl Iterator<Item = Block> + Clone {
        successors(self.entry_block(region), |&block| self.next_block(block))
    }

    /// The first block of a region.
    #[inline]
    pub fn entry_block(&self, region: Region) -> Option<Block> {
        Block::at(region.unit, self.region_data(region).first)
    }

    /// The block of a region that has exactly one.
    pub fn single_block(&self, region: Region) -> Option<Block> {
        self.entry_block(region).filter(|&block| self.next_block(block).is_none())
    }

    /// The op that holds a region.
    #[inline]
    pub fn region_parent(&self, region: Region) -> Option<Op> {
        self.region_data(region).parent
    }

    /// `op` or the op around it that lies directly in `region`.
    pub fn ancestor_in(&self, op: Op, region: Region) -> Option<Op> {
        self.self_and_ancestors(op).find(|&op| self.region_of(self.block_of(op)) == region)
    }

    /// Calls `visit` for each op in `region` at any depth, each before the ops inside it.
    pub fn walk_region(&self, region: Region, visit: &mut impl FnMut(Op)) {
        for block in self.blocks(region) {
            for view in self.views(block) {
                visit(view.op());
                for &inner in view.regions() {
                    self.walk_region(inner, visit);
                }
            }
        }
    }

    /// As [`Ir::walk_region`] over the regions of `scope`, but it stays out of the functions inside.
    pub fn walk_scope(&self, scope: Op, visit: &mut impl FnMut(Op)) {
        for &region in self.regions(scope) {
            for block in self.blocks(region) {
                for view in self.views(block) {
                    visit(view.op());
                    if view.regions().first().is_some_and(|inner| inner.unit == region.unit) {
                        self.walk_scope(view.op(), visit);
                    }
                }
            }
        }
    }

    /// Calls `visit` for `op` and each op inside it, each before the ops inside it.
    pub fn walk(&self, op: Op, mut visit: impl FnMut(Op)) {
        visit(op);
        for &region in self.regions(op) {
            self.walk_region(region, &mut visit);
        }
    }
}
