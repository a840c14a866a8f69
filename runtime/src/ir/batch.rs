//! [`Batch`]: ops that were made in another program, and move into this one with their storage.

use super::handles::{NONE, UnitId};
use super::limits::MAX_NESTING;
use super::storage::{ARGUMENT, PLACEHOLDER, Unit};
use super::{Block, Change, Ir, Op, Region};

/// The ops of one block of a program that holds nothing else. They use no value or block from outside them.
pub(crate) struct Batch {
    units: Vec<Unit>,
    block: u32,
    /// The depth of that block, and how many levels of regions lie in it.
    depth: u32,
    height: usize,
}

impl Batch {
    /// Takes the ops of a block outside the functions, unless fused locations tie them to their program.
    pub(crate) fn new(ir: Ir, block: Block) -> Option<Self> {
        let depth = ir.depth(block) as u32;
        let deepest = ir.units.iter().flat_map(|unit| &unit.regions).map(|region| region.depth).max()?;
        let is_free = !ir.units[0].locations.as_ref().is_some_and(|locations| locations.has_fusions());
        is_free.then(|| Self { units: ir.units, block: block.slot, depth, height: (deepest - depth) as usize })
    }

    /// Whether the ops can go into a block.
    pub(crate) fn fits(&self, ir: &Ir, block: Block) -> bool {
        block.unit == UnitId::OUTER && ir.depth(block) + self.height <= MAX_NESTING
    }
}

/// What is added to the numbers in a batch to make those in the program.
#[derive(Clone, Copy)]
struct Shift {
    /// For units of functions.
    unit: u32,
    /// For the ops and regions of the outer unit.
    op: u32,
    region: u32,
    depth: i32,
}

impl Shift {
    /// Corrects a handle, whose slot moves by `outer_distance` if it lies in the outer unit.
    fn handle(self, unit: &mut UnitId, slot: &mut u32, outer_distance: u32) {
        if *unit == UnitId::OUTER { *slot += outer_distance } else { unit.0 += self.unit }
    }

    /// Corrects the links that name a unit, and the depths.
    fn apply(self, unit: &mut Unit) {
        for region in &mut unit.regions {
            region.parent.iter_mut().for_each(|Op { unit, slot }| self.handle(unit, slot, self.op));
            region.depth = region.depth.saturating_add_signed(self.depth);
        }
        for Region { unit, slot } in unit.extras.iter_mut().flat_map(|extra| &mut extra.regions) {
            self.handle(unit, slot, self.region);
        }
    }
}

impl Ir {
    /// Moves ops to the end of a block that they [fit](Batch::fits).
    pub(crate) fn append_batch(&mut self, block: Block, mut batch: Batch) {
        let (outer, depth) = (self.unit(UnitId::OUTER), self.depth(block) as i32 - batch.depth as i32);
        let (op, region, blocks) = (outer.ops.len() as u32, outer.regions.len() as u32, outer.blocks.len() as u32);
        let shift = Shift { unit: self.units.len() as u32 - 1, op, region, depth };
        batch.units.iter_mut().for_each(|unit| shift.apply(unit));
        let mut units = batch.units.into_iter();
        self.units[0].append(units.next().unwrap_or_default());
        self.units.extend(units);
        let emptied = &mut self.units[0].blocks[(blocks + batch.block) as usize];
        let mut next = std::mem::replace(&mut emptied.first, NONE);
        emptied.last = NONE;
        while let Some(op) = Op::at(UnitId::OUTER, next) {
            next = self.units[0].ops[op.slot as usize].next;
            self.units[0].link_op(op.slot, block.slot, NONE);
            self.index_symbol(op);
            self.record(Change::Created(op));
        }
    }
}

/// Moves the links that are not absent further by `distance`.
#[inline(always)]
fn shift<const COUNT: usize>(links: [&mut u32; COUNT], distance: u32) {
    links.into_iter().for_each(|link| *link += if *link == NONE { 0 } else { distance });
}

/// Moves the items of `from` to the end of `to`, each once `correct` has changed it.
fn append<T>(to: &mut Vec<T>, from: Vec<T>, mut correct: impl FnMut(&mut T)) {
    to.extend(from.into_iter().map(|mut item| {
        correct(&mut item);
        item
    }));
}

impl Unit {
    /// Puts the pools of `other` after these, and corrects the bare slots in them.
    fn append(&mut self, other: Self) {
        let Self { ops, values, uses, attributes, extras, blocks, arguments, regions, locations, verified: _ } = other;
        let [op, value, used, attribute] =
            [self.ops.len(), self.values.len(), self.uses.len(), self.attributes.len()].map(|length| length as u32);
        let [extra, block, argument, region] =
            [self.extras.len(), self.blocks.len(), self.arguments.len(), self.regions.len()]
                .map(|length| length as u32);
        let listed = locations.map_or(0, |other| self.locations.get_or_insert_default().append(*other));
        append(&mut self.ops, ops, |data| {
            shift([&mut data.previous, &mut data.next], op);
            shift([&mut data.block], block);
            shift([&mut data.extra], extra);
            data.operands.start += used;
            data.results.start += value;
            data.attributes += attribute;
            data.location.shift(listed);
        });
        append(&mut self.values, values, |data| {
            shift([&mut data.first_use], used);
            data.owner += match data.owner {
                PLACEHOLDER | NONE => 0,
                ARGUMENT.. => argument,
                _ => op,
            };
        });
        append(&mut self.uses, uses, |data| {
            shift([&mut data.previous, &mut data.next], used);
            data.value += value;
            data.op += op;
        });
        self.attributes.extend(attributes);
        append(&mut self.extras, extras, |data| data.successors.iter_mut().for_each(|edge| edge.block += block));
        append(&mut self.blocks, blocks, |data| {
            shift([&mut data.previous, &mut data.next], block);
            shift([&mut data.first, &mut data.last], op);
            shift([&mut data.region], region);
            data.arguments.iter_mut().for_each(|slot| *slot += value);
            data.predecessors.iter_mut().for_each(|(slot, _)| *slot += op);
            data.symbols.take();
        });
        append(&mut self.arguments, arguments, |data| {
            data.block += block;
            data.location.shift(listed);
        });
        append(&mut self.regions, regions, |data| shift([&mut data.first, &mut data.last], block));
    }
}
