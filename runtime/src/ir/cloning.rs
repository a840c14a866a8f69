//! Copying ops with all that is inside them.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::handles::UnitId;
use super::limits::{MAX_NESTING, TooDeep};
use super::{Block, InsertionPoint, Ir, Op, OpState, Region, Use, Value};

/// What the values and blocks of an original stand for in its clone. Others stand for themselves.
#[derive(Clone, Default, Debug)]
pub struct Mapping {
    values: FxHashMap<Value, Value>,
    blocks: FxHashMap<Block, Block>,
    /// The bodies of functions, which are copied slot for slot.
    units: FxHashMap<UnitId, UnitId>,
}

impl Mapping {
    /// What a value stands for.
    #[inline]
    pub fn value(&self, value: Value) -> Value {
        self.values.get(&value).copied().unwrap_or_else(|| Value { unit: self.unit(value.unit), ..value })
    }

    /// What a block stands for.
    pub fn block(&self, block: Block) -> Block {
        self.blocks.get(&block).copied().unwrap_or_else(|| Block { unit: self.unit(block.unit), ..block })
    }

    /// Makes clones use `new` where the original uses `old`.
    pub fn map_value(&mut self, old: Value, new: Value) {
        self.values.insert(old, new);
    }

    /// Makes clones go to `new` where the original goes to `old`.
    pub fn map_block(&mut self, old: Block, new: Block) {
        self.blocks.insert(old, new);
    }

    #[inline]
    fn unit(&self, unit: UnitId) -> UnitId {
        self.units.get(&unit).copied().unwrap_or(unit)
    }
}

/// The operands that stood for themselves when their op was cloned, with the values of the original.
type Pending = Vec<(Use, Value)>;

impl Ir {
    /// The parts of an op but for its regions, to make a similar one.
    pub fn state_of(&self, op: Op) -> OpState {
        let view = self.view(op);
        let mut state = OpState {
            location: self.location(op),
            attributes: SmallVec::from_slice(view.attribute_slots()),
            discardable: view.discardable_attributes().into(),
            ..OpState::new(view.definition())
        };
        view.operands().for_each(|value| state.operands.push(value));
        view.result_types().for_each(|ty| state.result_types.push(ty));
        view.successors().for_each(|block| state.successors.push(block));
        state
    }

    /// Copies an op and all that is inside it to `point`, and adds what it defines to `mapping`.
    pub fn clone_op(&mut self, op: Op, point: InsertionPoint, mapping: &mut Mapping) -> Op {
        let mut pending = Vec::new();
        let clone = self.clone_structure(op, point, mapping, &mut pending);
        // Only now is every value known, since a use may come before its definition.
        for (place, original) in pending {
            let value = mapping.value(original);
            if value != self.operand(place.op, place.index) {
                self.set_operand(place, value);
            }
        }
        clone
    }

    fn clone_structure(&mut self, op: Op, point: InsertionPoint, mapping: &mut Mapping, pending: &mut Pending) -> Op {
        let (mut state, host) = (self.state_of(op), self.block_at(point));
        let mut unmapped: SmallVec<[(usize, Value); 4]> = SmallVec::new();
        for (index, operand) in state.operands.iter_mut().enumerate() {
            let original = std::mem::replace(operand, mapping.value(*operand));
            if *operand == original {
                unmapped.push((index, original));
                if original.unit != host.unit {
                    *operand = self.create_placeholder(host, self.type_of(original));
                }
            }
        }
        state.successors.iter_mut().for_each(|block| *block = mapping.block(*block));
        if self.has_own_storage(op) && host.unit == UnitId::OUTER && self.outer.is_none() {
            state.regions = self.clone_storage(op, host, mapping);
        } else {
            self.clone_regions(op, host, &mut state, mapping, pending);
        }
        let clone = self.create(point, &mut state);
        self.results(op).zip(self.results(clone)).for_each(|(old, new)| mapping.map_value(old, new));
        pending.extend(unmapped.into_iter().map(|(index, original)| (Use { op: clone, index }, original)));
        clone
    }

    fn clone_regions(
        &mut self,
        op: Op,
        host: Block,
        state: &mut OpState,
        mapping: &mut Mapping,
        pending: &mut Pending,
    ) {
        for index in 0..self.regions(op).len() {
            let region = self.add_region(host, state);
            let blocks: Vec<Block> = self.blocks(self.regions(op)[index]).collect();
            for &block in &blocks {
                let copy = self.append_block(region, &[]);
                mapping.map_block(block, copy);
                for argument in self.arguments(block).collect::<Vec<_>>() {
                    let value = self.add_argument(copy, self.type_of(argument), self.value_location(argument));
                    mapping.map_value(argument, value);
                }
            }
            for block in blocks {
                let (end, mut next) = (InsertionPoint::End(mapping.block(block)), self.first_op(block));
                while let Some(inner) = next {
                    self.clone_structure(inner, end, mapping, pending);
                    next = self.next_op(inner);
                }
            }
        }
    }

    /// Copies the unit of a function, and gives the regions for a function in `host`.
    fn clone_storage(&mut self, function: Op, host: Block, mapping: &mut Mapping) -> SmallVec<[Region; 2]> {
        let (old, new) = (self.regions(function)[0].unit, UnitId(self.units.len() as u32));
        let (old_depth, new_depth) = (self.depth(self.block_of(function)), self.depth(host));
        assert!(new_depth <= old_depth || self.fits_at_depth(function, new_depth), "cannot make a region: {TooDeep}");
        let mut unit = self.unit(old).clone();
        unit.verified.is_current = false;
        for region in &mut unit.regions {
            region.parent = region.parent.filter(|&parent| parent != function).map(|op| Op { unit: new, ..op });
            // Only an erased region can lie outside the limits.
            region.depth = (region.depth as usize + new_depth).saturating_sub(old_depth).min(MAX_NESTING) as u32;
        }
        unit.extras.iter_mut().flat_map(|extra| &mut extra.regions).for_each(|region| region.unit = new);
        self.units.push(unit);
        mapping.units.insert(old, new);
        self.regions(function).iter().map(|&region| Region { unit: new, ..region }).collect()
    }
}
