//! The flat vectors behind the handles, and the intrusive lists through them.
//!
//! Links inside a unit are bare slots; only regions point across units. Nothing here checks or records an edit.

use std::sync::OnceLock;

use smallvec::SmallVec;

use super::handles::NONE;
use super::location::{Locations, PackedLocation};
use super::symbols::Symbols;
use super::verified::{Edits, Verified};
use super::{Attribute, Op, OpDefinition, Region, Type};

/// The sequence number of the first op of a block. It leaves room on both sides, so no op gets zero.
const FIRST_ORDER: u64 = 1 << 62;

/// The distance between the sequence numbers of ops that are appended.
const ORDER_STEP: u64 = 1 << 24;

#[derive(Clone, Default)]
pub(crate) struct Unit {
    pub ops: Vec<OpData>,
    pub values: Vec<ValueData>,
    pub uses: Vec<UseData>,
    pub attributes: Vec<Option<Attribute>>,
    pub extras: Vec<Extra>,
    pub blocks: Vec<BlockData>,
    pub arguments: Vec<ArgumentData>,
    pub regions: Vec<RegionData>,
    /// Many functions need none.
    pub locations: Option<Box<Locations>>,
    pub verified: Verified,
}

/// A run of slots in a pool.
#[derive(Clone, Copy)]
pub(crate) struct Run {
    pub start: u32,
    pub length: u32,
}

impl Run {
    #[inline]
    pub fn slots(self) -> std::ops::Range<u32> {
        self.start..self.start + self.length
    }

    #[inline]
    pub fn indices(self) -> std::ops::Range<usize> {
        self.start as usize..self.start as usize + self.length as usize
    }
}

#[derive(Clone)]
pub(crate) struct OpData {
    pub definition: &'static OpDefinition,
    /// Grows along the block, with gaps.
    pub order: u64,
    pub location: PackedLocation,
    /// `NONE` once the op is erased.
    pub block: u32,
    pub previous: u32,
    pub next: u32,
    pub operands: Run,
    pub results: Run,
    /// The first of as many slots as the definition has attributes.
    pub attributes: u32,
    pub extra: u32,
}

/// What most ops lack.
#[derive(Clone, Default)]
pub(crate) struct Extra {
    pub regions: SmallVec<[Region; 2]>,
    pub successors: SmallVec<[Successor; 2]>,
    pub discardable: Option<Attribute>,
}

#[derive(Clone, Copy)]
pub(crate) struct Successor {
    pub block: u32,
    /// Where the edge is among the block's predecessors.
    pub position: u32,
}

#[derive(Clone)]
pub(crate) struct ValueData {
    pub ty: Type,
    /// The slot of an op, or `ARGUMENT` with the slot of an `ArgumentData`, or `PLACEHOLDER`, or `NONE` for an erased argument.
    pub owner: u32,
    pub first_use: u32,
}

pub(crate) const ARGUMENT: u32 = 1 << 31;

/// The owner of a value that stands in for one that is not defined yet.
pub(crate) const PLACEHOLDER: u32 = NONE - 1;

#[derive(Clone)]
pub(crate) struct ArgumentData {
    pub block: u32,
    pub index: u32,
    pub location: PackedLocation,
}

#[derive(Clone, Copy)]
pub(crate) struct UseData {
    pub value: u32,
    pub op: u32,
    pub previous: u32,
    pub next: u32,
}

#[derive(Clone)]
pub(crate) struct BlockData {
    /// `NONE` while the block is in no region.
    pub region: u32,
    pub previous: u32,
    pub next: u32,
    pub first: u32,
    pub last: u32,
    pub erased: bool,
    pub edits: Edits,
    pub arguments: SmallVec<[u32; 4]>,
    /// Each terminator that leads here, with the position among its successors.
    pub predecessors: SmallVec<[(u32, u32); 2]>,
    pub symbols: OnceLock<Box<Symbols>>,
}

#[derive(Clone)]
pub(crate) struct RegionData {
    pub parent: Option<Op>,
    pub first: u32,
    pub last: u32,
    pub depth: u32,
}

impl Unit {
    #[inline]
    pub fn link_use(&mut self, slot: u32, value: u32) {
        let next = std::mem::replace(&mut self.values[value as usize].first_use, slot);
        let data = &mut self.uses[slot as usize];
        (data.value, data.previous, data.next) = (value, NONE, next);
        if let Some(next) = self.uses.get_mut(next as usize) {
            next.previous = slot;
        }
    }

    #[inline]
    pub fn unlink_use(&mut self, slot: u32) {
        let UseData { value, previous, next, .. } = self.uses[slot as usize];
        match self.uses.get_mut(previous as usize) {
            Some(previous) => previous.next = next,
            None => self.values[value as usize].first_use = next,
        }
        if let Some(next) = self.uses.get_mut(next as usize) {
            next.previous = previous;
        }
    }

    /// Puts an op into a block, before the op `next` or at the end.
    #[inline]
    pub fn link_op(&mut self, slot: u32, block: u32, next: u32) {
        let previous = match self.ops.get_mut(next as usize) {
            Some(next) => std::mem::replace(&mut next.previous, slot),
            None => std::mem::replace(&mut self.blocks[block as usize].last, slot),
        };
        match self.ops.get_mut(previous as usize) {
            Some(previous) => previous.next = slot,
            None => self.blocks[block as usize].first = slot,
        }
        let data = &mut self.ops[slot as usize];
        (data.block, data.previous, data.next) = (block, previous, next);
        self.number(slot, previous, next);
    }

    /// Adds an op at the end of a block, as most are.
    #[inline(always)]
    pub fn append_op(&mut self, mut data: OpData, block: u32) {
        let (slot, block_data) = (self.ops.len() as u32, &mut self.blocks[block as usize]);
        (data.block, data.previous) = (block, std::mem::replace(&mut block_data.last, slot));
        match self.ops.get_mut(data.previous as usize) {
            Some(previous) => (previous.next, data.order) = (slot, previous.order + ORDER_STEP),
            None => (block_data.first, data.order) = (slot, FIRST_ORDER),
        }
        self.ops.push(data);
    }

    #[inline]
    pub fn unlink_op(&mut self, slot: u32) {
        let OpData { block, previous, next, .. } = self.ops[slot as usize];
        match self.ops.get_mut(previous as usize) {
            Some(previous) => previous.next = next,
            None => self.blocks[block as usize].first = next,
        }
        match self.ops.get_mut(next as usize) {
            Some(next) => next.previous = previous,
            None => self.blocks[block as usize].last = previous,
        }
    }

    #[inline]
    fn number(&mut self, slot: u32, previous: u32, next: u32) {
        let order = |slot: u32| self.ops.get(slot as usize).map(|op| op.order);
        self.ops[slot as usize].order = match (order(previous), order(next)) {
            (None, None) => FIRST_ORDER,
            (Some(low), None) => low + ORDER_STEP,
            (None, Some(high)) => high - ORDER_STEP,
            (Some(low), Some(high)) if high - low > 1 => low + (high - low) / 2,
            (Some(low), Some(_)) => return self.renumber(slot, low),
        };
    }

    /// Spreads out the shortest run from `first` whose span exceeds the square of its length. That costs a
    /// logarithmic number of steps for each insertion, on average (Dietz and Sleator, 1987).
    #[cold]
    fn renumber(&mut self, first: u32, low: u64) {
        let (mut count, mut end) = (1, self.ops[first as usize].next);
        let step = loop {
            let Some(op) = self.ops.get(end as usize) else { break ORDER_STEP };
            if op.order - low > (count + 1) * (count + 1) {
                break (op.order - low) / (count + 1);
            }
            (count, end) = (count + 1, op.next);
        };
        let mut slot = first;
        for position in 1..=count {
            let op = &mut self.ops[slot as usize];
            op.order = low + position * step;
            slot = op.next;
        }
    }

    /// Puts a block into a region, before the block `next` or at the end.
    pub fn link_block(&mut self, slot: u32, region: u32, next: u32) {
        let previous = match self.blocks.get_mut(next as usize) {
            Some(next) => std::mem::replace(&mut next.previous, slot),
            None => std::mem::replace(&mut self.regions[region as usize].last, slot),
        };
        match self.blocks.get_mut(previous as usize) {
            Some(previous) => previous.next = slot,
            None => self.regions[region as usize].first = slot,
        }
        let data = &mut self.blocks[slot as usize];
        (data.region, data.previous, data.next) = (region, previous, next);
    }

    pub fn unlink_block(&mut self, slot: u32) {
        let BlockData { region, previous, next, .. } = self.blocks[slot as usize];
        if region == NONE {
            return;
        }
        match self.blocks.get_mut(previous as usize) {
            Some(previous) => previous.next = next,
            None => self.regions[region as usize].first = next,
        }
        match self.blocks.get_mut(next as usize) {
            Some(next) => next.previous = previous,
            None => self.regions[region as usize].last = previous,
        }
        self.blocks[slot as usize].region = NONE;
    }

    pub fn link_edge(&mut self, op: u32, index: usize, block: u32) -> Successor {
        let predecessors = &mut self.blocks[block as usize].predecessors;
        predecessors.push((op, index as u32));
        Successor { block, position: predecessors.len() as u32 - 1 }
    }

    pub fn unlink_edge(&mut self, Successor { block, position }: Successor) {
        let predecessors = &mut self.blocks[block as usize].predecessors;
        predecessors.swap_remove(position as usize);
        if let Some(&(op, index)) = predecessors.get(position as usize) {
            self.extra_mut(op).successors[index as usize].position = position;
        }
    }

    pub fn extra_mut(&mut self, op: u32) -> &mut Extra {
        let data = &mut self.ops[op as usize];
        if data.extra == NONE {
            data.extra = self.extras.len() as u32;
            self.extras.push(Extra::default());
        }
        &mut self.extras[data.extra as usize]
    }
}
