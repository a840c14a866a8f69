//! Creating, moving, splitting and erasing blocks and regions.

use std::sync::OnceLock;

use smallvec::SmallVec;

use super::handles::{NONE, UnitId};
use super::limits::{MAX_NESTING, TooDeep};
use super::storage::{ARGUMENT, ArgumentData, BlockData, RegionData, ValueData};
use super::{
    Block, Change, Edits, InsertionPoint, Ir, Location, Op, OpDefinition, OpState, Region, Traits, Type, Value,
};

impl Ir {
    /// Makes an empty region for an op of kind `owner` that will be created in the block `host`.
    /// Further regions of that op come from [`Ir::create_sibling_region`].
    pub fn create_region(&mut self, host: Block, owner: &OpDefinition) -> Region {
        let is_function =
            owner.traits & (Traits::ISOLATED_FROM_ABOVE | Traits::SYMBOL_TABLE) == Traits::ISOLATED_FROM_ABOVE;
        let mut unit = host.unit;
        if is_function && host.unit == UnitId::OUTER && self.outer.is_none() {
            unit = UnitId(self.units.len() as u32);
            self.units.push(std::mem::take(&mut self.spare));
        }
        self.allocate_region(unit, self.depth(host) + 1)
    }

    /// Makes another empty region for the op that `region` is for.
    pub fn create_sibling_region(&mut self, region: Region) -> Region {
        self.allocate_region(region.unit, self.region_data(region).depth as usize)
    }

    /// Makes the next empty region of an op that will be created in the block `host`.
    pub(crate) fn add_region(&mut self, host: Block, state: &mut OpState) -> Region {
        let region = match state.regions.first() {
            Some(&first) => self.create_sibling_region(first),
            None => self.create_region(host, state.definition),
        };
        state.regions.push(region);
        region
    }

    fn allocate_region(&mut self, unit: UnitId, depth: usize) -> Region {
        assert!(depth <= MAX_NESTING, "cannot make a region: {TooDeep}");
        let regions = &mut self.unit_mut(unit).regions;
        regions.push(RegionData { parent: None, first: NONE, last: NONE, depth: depth as u32 });
        Region { unit, slot: regions.len() as u32 - 1 }
    }

    /// The number of regions around the ops of a block.
    #[inline(always)]
    pub fn depth(&self, block: Block) -> usize {
        self.region_data(self.region_of(block)).depth as usize
    }

    /// Whether the regions in an op would stay within the limit on nesting if it stood in a block of this depth.
    pub fn fits_at_depth(&self, op: Op, depth: usize) -> bool {
        let mut inner =
            self.regions(op).iter().flat_map(|&region| self.blocks(region)).flat_map(|block| self.ops(block));
        self.regions(op).is_empty() || depth < MAX_NESTING && inner.all(|op| self.fits_at_depth(op, depth + 1))
    }

    /// How many ops the storage of the regions of `scope` has held. The next op there gets this slot.
    pub(crate) fn slot_count(&self, scope: Op) -> usize {
        self.regions(scope).first().map_or(0, |region| self.unit(region.unit).ops.len())
    }

    /// About how many ops are inside `scope`, if they have a storage to themselves. Tables can start that large.
    pub(crate) fn size_hint(&self, scope: Op) -> usize {
        if self.has_own_storage(scope) { self.slot_count(scope) } else { 0 }
    }

    /// Corrects the depth of the regions in an op that has moved.
    #[inline]
    pub(super) fn update_depths(&mut self, op: Op) {
        for index in 0..self.regions(op).len() {
            let (region, depth) = (self.regions(op)[index], self.depth(self.block_of(op)) + 1);
            assert!(depth <= MAX_NESTING, "cannot move a region: {TooDeep}");
            let stored = &mut self.unit_mut(region.unit).regions[region.slot as usize].depth;
            if std::mem::replace(stored, depth as u32) != depth as u32 {
                let ops: Vec<Op> = self.blocks(region).flat_map(|block| self.ops(block)).collect();
                ops.into_iter().for_each(|inner| self.update_depths(inner));
            }
        }
    }

    /// Moves an op one level up that holds all regions below its own. That needs no walk to correct their depths.
    pub(crate) fn move_only_op(&mut self, op: Op, point: InsertionPoint) {
        let depth = self.depth(self.block_of(op)) as u32;
        let regions = self.units.iter_mut().flat_map(|unit| &mut unit.regions);
        regions.filter(|region| region.depth > depth).for_each(|region| region.depth -= 1);
        self.move_op(op, point);
    }

    /// Makes a block that is in no region yet, in the storage of `near`.
    pub(crate) fn create_detached_block(&mut self, near: Region) -> Block {
        let blocks = &mut self.unit_mut(near.unit).blocks;
        blocks.push(BlockData {
            region: NONE,
            previous: NONE,
            next: NONE,
            first: NONE,
            last: NONE,
            erased: false,
            edits: Edits::Own,
            arguments: SmallVec::new(),
            predecessors: SmallVec::new(),
            symbols: OnceLock::new(),
        });
        Block { unit: near.unit, slot: blocks.len() as u32 - 1 }
    }

    /// Puts an empty block that is in no region at the end of one.
    #[inline]
    pub(crate) fn attach_block(&mut self, block: Block, region: Region) {
        self.unit_mut(block.unit).link_block(block.slot, region.slot, NONE);
        self.record(Change::Block(block));
    }

    /// Makes an empty block with arguments of these types at the end of a region.
    pub fn append_block(&mut self, region: Region, argument_types: &[Type]) -> Block {
        let block = self.create_detached_block(region);
        self.attach_block(block, region);
        for &ty in argument_types {
            self.add_argument(block, ty, Location::Unknown);
        }
        block
    }

    /// Moves a block into a region of the same function, before another block or to the end.
    pub fn move_block(&mut self, block: Block, region: Region, before: Option<Block>) {
        assert!(block.unit == region.unit, "a block cannot move to another function; clone it");
        assert!(before.is_none_or(|next| self.region_of(next) == region), "the next block is not in the region");
        if let Some(parent) = self.region_parent(region).filter(|_| self.first_op(block).is_some()) {
            let is_outside = self.self_and_ancestors(parent).all(|outer| self.block_of(outer) != block);
            assert!(is_outside, "cannot move a block into itself");
        }
        if before == Some(block) {
            return;
        }
        let unit = self.unit_mut(block.unit);
        let from = Region::at(block.unit, unit.blocks[block.slot as usize].region);
        let old_depth = unit.regions.get(unit.blocks[block.slot as usize].region as usize).map(|old| old.depth);
        unit.unlink_block(block.slot);
        unit.link_block(block.slot, region.slot, before.map_or(NONE, |next| next.slot));
        if old_depth.is_some_and(|old| old != self.region_data(region).depth) {
            for op in self.ops(block).collect::<Vec<_>>() {
                self.update_depths(op);
            }
        }
        self.record(Change::Block(block));
        from.into_iter().for_each(|from| self.record(Change::Region(from)));
    }

    /// Moves all blocks of `from` into `to`, before a block or to the end.
    pub fn move_blocks(&mut self, from: Region, to: Region, before: Option<Block>) {
        while let Some(block) = self.entry_block(from) {
            self.move_block(block, to, before);
        }
    }

    /// Adds an argument at the end of a block's.
    pub fn add_argument(&mut self, block: Block, ty: Type, location: Location) -> Value {
        let location = self.pack_location(self.existing(block).unit, location);
        let unit = self.unit_mut(block.unit);
        let (slot, arguments) = (unit.values.len() as u32, &mut unit.blocks[block.slot as usize].arguments);
        unit.values.push(ValueData { ty, owner: ARGUMENT | unit.arguments.len() as u32, first_use: NONE });
        unit.arguments.push(ArgumentData { block: block.slot, index: arguments.len() as u32, location });
        arguments.push(slot);
        self.record(Change::Block(block));
        Value { unit: block.unit, slot }
    }

    /// Erases the arguments at the positions for which `keep` is false. They must be unused.
    pub fn retain_arguments(&mut self, block: Block, mut keep: impl FnMut(usize) -> bool) {
        let unit = self.unit_mut(block.unit);
        let mut kept = SmallVec::new();
        for (index, &slot) in unit.blocks[block.slot as usize].arguments.iter().enumerate() {
            let value = &mut unit.values[slot as usize];
            if keep(index) {
                unit.arguments[(value.owner & !ARGUMENT) as usize].index = kept.len() as u32;
                kept.push(slot);
            } else {
                assert!(value.first_use == NONE, "cannot erase a block argument while it is used");
                value.owner = NONE;
            }
        }
        unit.blocks[block.slot as usize].arguments = kept;
        self.record(Change::Block(block));
    }

    /// Moves `first` and the ops after it into a new block that follows theirs.
    pub fn split_block(&mut self, first: Op) -> Block {
        let old = self.block_of(first);
        let region = self.region_of(old);
        let new = self.create_detached_block(region);
        self.move_block(new, region, self.next_block(old));
        let mut next = Some(first);
        while let Some(op) = next {
            next = self.next_op(op);
            self.move_op(op, InsertionPoint::End(new));
        }
        new
    }

    /// Moves the ops of a block without predecessors to `point`, gives its arguments these values, and erases it.
    pub fn inline_block(&mut self, block: Block, point: InsertionPoint, values: &[Value]) {
        self.replace_arguments(block, values);
        while let Some(op) = self.first_op(block) {
            self.move_op(op, point);
        }
        self.erase_blocks(&[block]);
    }

    /// Joins `first`, which has lost its terminator, and `second`, which has no predecessors and whose arguments get
    /// these values. One of the two is erased, and the other is returned: the smaller part moves, so a chain of blocks
    /// is merged quickly in any order. An entry block always stays.
    pub fn merge_blocks(&mut self, first: Block, second: Block, values: &[Value]) -> Block {
        let links = self.arguments(first).len() + self.predecessors(first).len();
        let mut lengths = (0..links).map(drop).chain(self.ops(first).map(drop));
        if self.is_entry_block(first) || self.ops(second).all(|_| lengths.next().is_some()) {
            drop(lengths);
            self.inline_block(second, InsertionPoint::End(first), values);
            return first;
        }
        drop(lengths);
        self.replace_arguments(second, values);
        self.retain_arguments(second, |_| false);
        let unit = self.unit_mut(first.unit);
        let arguments = std::mem::take(&mut unit.blocks[first.slot as usize].arguments);
        for &slot in &arguments {
            unit.arguments[(unit.values[slot as usize].owner & !ARGUMENT) as usize].block = second.slot;
        }
        unit.blocks[second.slot as usize].arguments = arguments;
        for edge in self.predecessors(first).collect::<Vec<_>>() {
            self.set_successor(edge, second);
        }
        while let Some(op) = self.last_op(first) {
            self.move_op(op, self.start_of(second));
        }
        self.move_block(second, self.region_of(first), Some(first));
        self.erase_blocks(&[first]);
        second
    }

    fn replace_arguments(&mut self, block: Block, values: &[Value]) {
        assert_eq!(self.arguments(block).len(), values.len(), "the block needs one value for each argument");
        for (index, &value) in values.iter().enumerate() {
            self.replace_all_uses(self.argument(block, index), value);
        }
    }

    /// Erases blocks and all that is in them. They may hold and refer to each other, but nothing else may refer to them.
    pub fn erase_blocks(&mut self, blocks: &[Block]) {
        blocks.iter().for_each(|&block| self.drop_block_references(block));
        for &block in blocks {
            if self.is_block_erased(block) {
                continue;
            }
            assert!(self.predecessors(block).len() == 0, "cannot erase a block that an op still goes to");
            let is_used = self.arguments(block).any(|value| self.has_uses(value));
            assert!(!is_used && self.ops(block).all(|op| self.is_unused(op)), "cannot erase a block that is used");
            self.release_block(block);
        }
    }

    pub(super) fn drop_block_references(&mut self, block: Block) {
        let mut next = self.first_op(block);
        while let Some(op) = next {
            self.drop_references(op);
            next = self.next_op(op);
        }
    }

    pub(super) fn release_block(&mut self, block: Block) {
        while let Some(op) = self.last_op(block) {
            self.release(op);
        }
        let unit = self.unit_mut(block.unit);
        let from = Region::at(block.unit, unit.blocks[block.slot as usize].region);
        unit.unlink_block(block.slot);
        let data = &mut unit.blocks[block.slot as usize];
        data.erased = true;
        data.arguments.iter().for_each(|&slot| unit.values[slot as usize].owner = NONE);
        from.into_iter().for_each(|from| self.record(Change::Region(from)));
    }
}
