//! The ops that touch tensors in one line, and until when each operand needs its elements.

mod build;

use std::ops::Range;

use foldry::prelude::*;
use rustc_hash::FxHashMap;

use super::id;
use crate::bufferization::{Access, AnyBufferizable, Flow, Source};

/// The index of an event.
pub type Position = u32;

id!(StepId for Step);
id!(OperandId for Operand);
id!(TensorId for Tensor);
id!(CycleId for Position);

impl OperandId {
    pub const FIRST: Self = Self(0);
}

#[derive(Clone, Copy)]
pub enum Event {
    Enter(StepId),
    Leave(StepId),
    BlockStart(Block, BlockKind),
    BlockEnd,
}

/// Where the arguments of a block come from.
#[derive(Clone, Copy)]
pub enum BlockKind {
    /// From callers, as buffers.
    FunctionEntry,
    /// From the op around it, as buffers. The region ends before the position.
    RegionEntry(StepId, Position),
    /// From branches that come earlier.
    Join,
    /// From branches, of which some come later.
    Head,
    /// From something unknown, so they stay tensors.
    Opaque,
}

/// An op that has tensors among its operands or results, or inside it.
#[derive(Clone, Copy)]
pub struct Step {
    pub op: Op,
    pub role: Role,
    pub flow: Flow,
    pub enter: Position,
    pub leave: Position,
    operands: (u32, u32),
}

impl Step {
    /// Its tensor operands.
    pub fn operands(&self) -> impl Iterator<Item = OperandId> + use<> {
        (self.operands.0..self.operands.1).map(OperandId)
    }

    /// Whether it writes its operand 0 into a slice of its operand 1.
    pub fn inserts_slice(&self) -> bool {
        matches!(self.role, Role::Known(op) if op.inserts_slice())
    }
}

#[derive(Clone, Copy)]
pub enum Role {
    Known(AnyBufferizable),
    /// It leaves a region of this step.
    Yield(StepId),
    Branch,
    /// It leaves a function whose results become buffers.
    Return,
    /// It keeps its tensors.
    Unknown,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Decision {
    InPlace,
    /// The op gets a new buffer, with or without the old elements.
    OutOfPlace {
        copies: bool,
    },
    /// A copy goes round the loop, so that what it carries shares memory with nothing else.
    Detached,
    /// The slice that would be inserted into this operand is already there.
    AlreadyInserted,
}

pub struct Operand {
    pub step: StepId,
    pub index: usize,
    pub tensor: TensorId,
    pub access: Access,
    /// Whether the elements matter, to the op or to those that it passes the buffer to.
    pub is_needed: bool,
    pub decision: Decision,
    /// The outermost cycle that repeats the use but not the definition.
    cycle: Option<CycleId>,
    earlier_use: Option<OperandId>,
}

pub struct Tensor {
    pub value: Value,
    pub ty: Type,
    pub defined: Position,
    /// Only the results of ops without a flow of their own have a meaningful one.
    pub source: Source,
    pub is_needed: bool,
    /// For an argument of a loop, whether it is the same buffer each time round.
    pub is_stable: bool,
    last_use: Option<OperandId>,
}

#[derive(Default)]
pub struct Timeline {
    pub events: Vec<Event>,
    pub steps: Vec<Step>,
    pub operands: Vec<Operand>,
    pub tensors: Vec<Tensor>,
    pub unreachable: Vec<Block>,
    /// For some blocks, the blocks right after them to which they do not lead.
    pub bypassed: FxHashMap<Block, Range<Position>>,
    ids: SideTable<Value, Option<TensorId>>,
    cycle_ends: Vec<Position>,
}

impl Timeline {
    /// The id of a value that was a tensor when the timeline was made.
    pub fn tensor(&self, value: Value) -> Option<TensorId> {
        self.ids.get(value)
    }

    /// The operand of a step at a position among all its operands, if that is a tensor.
    pub fn operand(&self, step: StepId, index: usize) -> Option<OperandId> {
        let (start, end) = self.steps[step].operands;
        let found = self.operands[start as usize..end as usize].binary_search_by_key(&index, |operand| operand.index);
        found.ok().map(|offset| OperandId(start + offset as u32))
    }

    /// The last `count` operands of a step, each tensor with its position among them.
    pub fn passed(&self, ir: &Ir, step: StepId, count: usize) -> smallvec::SmallVec<[(usize, OperandId); 4]> {
        let first = ir.operands(self.steps[step].op).len().saturating_sub(count);
        self.steps[step].operands().filter_map(|id| Some((self.operands[id].index.checked_sub(first)?, id))).collect()
    }

    /// Each use that needs the elements of a tensor, with the last position at which it does.
    pub(super) fn reads(&self, tensor: TensorId) -> impl Iterator<Item = (Position, OperandId)> {
        let uses = std::iter::successors(self.tensors[tensor].last_use, |&id| self.operands[id].earlier_use);
        uses.filter(|&id| self.operands[id].is_needed).map(|id| {
            let operand = &self.operands[id];
            (operand.cycle.map_or(self.steps[operand.step].enter, |cycle| self.cycle_ends[cycle]), id)
        })
    }

    /// Goes backwards, so that the uses of a result are seen before the operands whose buffer it takes.
    fn find_needs(&mut self, ir: &Ir) {
        for step in (0..self.steps.len() as u32).rev().map(StepId) {
            let (op, role) = (self.steps[step].op, self.steps[step].role);
            let needed = |value| self.tensor(value).filter(|&tensor| self.tensors[tensor].is_needed);
            let passed_on: smallvec::SmallVec<[OperandId; 4]> = match role {
                Role::Yield(owner) if self.steps[owner].flow == Flow::Choice => {
                    let owner = self.steps[owner].op;
                    let passed = self.passed(ir, step, ir.results(owner).len()).into_iter();
                    passed.filter(|&(result, _)| needed(ir.result(owner, result)).is_some()).map(|it| it.1).collect()
                }
                _ => (ir.results(op).filter_map(needed))
                    .flat_map(|result| self.tensors[result].source.operands())
                    .filter_map(|&index| self.operand(step, index))
                    .collect(),
            };
            for id in passed_on {
                self.operands[id].is_needed |= self.operands[id].access == Access::None;
            }
            for id in self.steps[step].operands() {
                let operand = &self.operands[id];
                self.tensors[operand.tensor].is_needed |= operand.is_needed;
            }
        }
    }
}

/// The arguments that a loop carries round, or that the runs of a shared op share.
pub fn carried_arguments(ir: &Ir, op: Op) -> impl ExactSizeIterator<Item = Value> {
    let block = |region| ir.entry_block(region).expect("the regions of a loop have a block");
    let count = match *ir.regions(op) {
        [_, second] => ir.last_op(block(second)).map_or(0, |terminator| ir.operands(terminator).len()),
        _ => ir.results(op).len(),
    };
    let arguments = ir.arguments(block(ir.regions(op)[0]));
    let first = arguments.len() - count;
    arguments.skip(first)
}

/// The entry block of the second region of a loop, if `terminator` ends the first.
pub fn second_stage(ir: &Ir, owner: Op, terminator: Op) -> Option<Block> {
    let &[first, second] = ir.regions(owner) else { return None };
    ir.entry_block(second).filter(|_| ir.region_of(ir.block_of(terminator)) == first)
}

/// Each position of an operand that a branch passes on, with the block argument that it goes to.
pub fn branch_arguments(ir: &Ir, op: Op) -> Vec<(usize, Value)> {
    let operands = ir.interface::<AnyBranch>(op).map(|branch| branch.all_successor_operands(ir)).unwrap_or_default();
    operands.into_iter().zip(ir.successors(op)).flat_map(|(range, block)| range.zip(ir.arguments(block))).collect()
}
