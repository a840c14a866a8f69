//! [`OpView`]: an op that has been looked up once, for loops that ask it many questions.

use super::{Operands, Results};
use crate::ir::handles::{NONE, UnitId};
use crate::ir::storage::{ARGUMENT, Extra, OpData, Unit, UseData};
use crate::ir::{Attribute, Block, Ir, NamedAttribute, Op, OpDefinition, Region, Traits, Type};

/// An op together with its storage. Each question to an [`Ir`] finds the op anew; a view does not, and borrows the
/// program instead.
#[derive(Clone, Copy)]
pub struct OpView<'a> {
    unit: &'a Unit,
    data: &'a OpData,
    op: Op,
}

/// A place in a block: that of an op, or that of the arguments before all ops.
#[derive(Clone, Copy)]
pub(crate) struct Site {
    pub block: Block,
    order: u64,
}

impl Site {
    /// Nothing precedes this.
    pub(crate) const NOWHERE: Self = Self { block: Block { unit: UnitId::OUTER, slot: NONE }, order: 0 };

    /// The place after all ops of a block.
    #[inline(always)]
    pub(crate) fn end_of(block: Block) -> Self {
        Self { block, order: u64::MAX }
    }

    /// Whether this comes before `other`, in the same block.
    #[inline(always)]
    pub(crate) fn precedes(self, other: Self) -> bool {
        (self.block == other.block) & (self.order < other.order)
    }
}

impl Ir {
    /// Looks an op up.
    #[inline(always)]
    pub fn view(&self, op: Op) -> OpView<'_> {
        let unit = self.unit(op.unit);
        let data = &unit.ops[op.slot as usize];
        assert!(data.block != NONE, "the op has been erased");
        OpView { unit, data, op }
    }

    /// The ops of a block, in order.
    #[inline(always)]
    pub fn views(&self, block: Block) -> impl Iterator<Item = OpView<'_>> + Clone {
        let (unit, mut slot) = (self.unit(block.unit), self.block_data(block).first);
        std::iter::from_fn(move || {
            let data = unit.ops.get(slot as usize)?;
            Some(OpView { unit, data, op: Op { unit: block.unit, slot: std::mem::replace(&mut slot, data.next) } })
        })
    }
}

impl<'a> OpView<'a> {
    /// The handle.
    #[inline(always)]
    pub fn op(self) -> Op {
        self.op
    }

    /// What kind of op this is.
    #[inline(always)]
    pub fn definition(self) -> &'static OpDefinition {
        self.data.definition
    }

    /// The block that holds the op.
    #[inline(always)]
    pub fn block(self) -> Block {
        Block { unit: self.op.unit, slot: self.data.block }
    }

    /// Whether the op is the last of its block.
    #[inline(always)]
    pub fn is_last(self) -> bool {
        self.data.next == NONE
    }

    #[inline(always)]
    fn uses(self) -> std::slice::Iter<'a, UseData> {
        self.unit.uses[self.data.operands.indices()].iter()
    }

    /// All operands.
    #[inline(always)]
    pub fn operands(self) -> Operands<'a> {
        Operands { unit: self.op.unit, uses: self.uses() }
    }

    /// The types of all operands.
    #[inline(always)]
    pub fn operand_types(self) -> impl ExactSizeIterator<Item = Type> + Clone + use<'a> {
        self.uses().map(move |operand| self.unit.values[operand.value as usize].ty)
    }

    /// The op that defines each operand, or `None` for a block argument or a value that has been erased.
    #[inline(always)]
    pub fn sources(self) -> impl ExactSizeIterator<Item = Option<OpView<'a>>> + Clone + use<'a> {
        // The owner of an argument has its top bit set, so it lies past the end of the ops.
        const { assert!(ARGUMENT.leading_zeros() == 0) };
        self.uses().map(move |operand| {
            let slot = self.unit.values[operand.value as usize].owner;
            let data = self.unit.ops.get(slot as usize).filter(|data| data.block != NONE)?;
            Some(OpView { data, op: Op { slot, ..self.op }, ..self })
        })
    }

    /// Where each operand is defined, or `None` for a value that has been erased.
    #[inline(always)]
    pub(crate) fn operand_sites(self) -> impl Iterator<Item = Option<Site>> + use<'a> {
        self.uses().map(move |operand| {
            let owner = self.unit.values[operand.value as usize].owner;
            let (block, order) = match self.unit.ops.get(owner as usize) {
                Some(source) => (source.block, source.order),
                None => (self.unit.arguments.get((owner & !ARGUMENT) as usize)?.block, 0),
            };
            Some(Site { block: Block::at(self.op.unit, block)?, order })
        })
    }

    /// Where the op is.
    #[inline(always)]
    pub(crate) fn site(self) -> Site {
        Site { block: self.block(), order: self.data.order }
    }

    /// Whether the verifier has accepted the types and attributes that the op has now.
    #[inline(always)]
    pub(crate) fn has_verified_signature(self) -> bool {
        self.unit.has_verified_signature(self.op.slot)
    }

    /// All results.
    #[inline(always)]
    pub fn results(self) -> Results {
        Results { unit: self.op.unit, slots: self.data.results.slots() }
    }

    /// The types of all results.
    #[inline(always)]
    pub fn result_types(self) -> impl ExactSizeIterator<Item = Type> + Clone + use<'a> {
        self.unit.values[self.data.results.indices()].iter().map(|result| result.ty)
    }

    /// Whether no result is used.
    #[inline(always)]
    pub fn is_unused(self) -> bool {
        self.unit.values[self.data.results.indices()].iter().all(|result| result.first_use == NONE)
    }

    /// The attributes that the definition declares, in its order.
    #[inline(always)]
    pub fn attribute_slots(self) -> &'a [Option<Attribute>] {
        let start = self.data.attributes as usize;
        &self.unit.attributes[start..start + self.data.definition.attributes.len()]
    }

    /// The attribute of a name, declared or not.
    // Inlined, the names are compared as a word or two.
    #[inline(always)]
    pub fn attribute(self, name: &str) -> Option<Attribute> {
        match self.definition().attribute_slot(name) {
            Some(slot) => self.attribute_slots()[slot],
            None => self.undeclared_attribute(name),
        }
    }

    fn undeclared_attribute(self, name: &str) -> Option<Attribute> {
        let properties = self.definition().traits.contains(Traits::UNKNOWN).then(|| self.attribute_slots()[0]);
        let properties = properties.flatten().and_then(Attribute::as_dictionary).unwrap_or_default();
        properties.iter().chain(self.discardable_attributes()).find(|it| it.0.as_str() == name).map(|it| it.1)
    }

    /// The attribute that a constant op stands for: its first.
    #[inline(always)]
    pub fn constant_value(self) -> Option<Attribute> {
        if self.definition().traits.contains(Traits::CONSTANT_LIKE) { *self.attribute_slots().first()? } else { None }
    }

    /// Whether the op surely has no regions, successors or discardable attributes, as most ops do not.
    #[inline(always)]
    pub fn is_plain(self) -> bool {
        self.data.extra == NONE
    }

    #[inline(always)]
    fn extra(self) -> Option<&'a Extra> {
        self.unit.extras.get(self.data.extra as usize)
    }

    /// The attributes that the definition does not declare, sorted by name.
    #[inline(always)]
    pub fn discardable_attributes(self) -> &'static [NamedAttribute] {
        self.discardable_dictionary().and_then(Attribute::as_dictionary).unwrap_or_default()
    }

    #[inline(always)]
    pub(crate) fn discardable_dictionary(self) -> Option<Attribute> {
        self.extra()?.discardable
    }

    /// All regions.
    #[inline(always)]
    pub fn regions(self) -> &'a [Region] {
        self.extra().map_or(&[], |extra| &extra.regions)
    }

    /// The successor at a position.
    #[inline]
    pub fn successor(self, index: usize) -> Block {
        let successor = self.extra().and_then(|extra| extra.successors.get(index));
        Block { unit: self.op.unit, slot: successor.expect("the op has too few successors").block }
    }

    /// The blocks that a terminator may go to.
    #[inline(always)]
    pub fn successors(self) -> impl ExactSizeIterator<Item = Block> + DoubleEndedIterator + Clone + use<'a> {
        let (unit, successors) = (self.op.unit, self.extra().map_or(&[][..], |extra| &extra.successors));
        successors.iter().map(move |successor| Block { unit, slot: successor.block })
    }
}
