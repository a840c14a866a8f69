//! Lays the ops that touch tensors out in one line, and finds until when each operand needs its elements.

use std::ops::Range;

use foldry::prelude::*;
use rustc_hash::FxHashMap;

use super::{blocks, id};
use crate::bufferization::{Access, AnyBufferizable, Facts, Flow, Source};
use crate::func;

/// The index of an event.
pub type Position = u32;

/// Most functions have no more steps, operands or tensors, and so never grow their lists.
const USUAL_SIZE: usize = 64;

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
    pub(super) fn new(ir: &Ir, scope: Op, facts: &Facts) -> Result<Self, Diagnostic> {
        let mut builder = Builder { ir, facts, timeline: Self::with_room(), cycles: Vec::new() };
        let around = if facts.converted.contains(&scope) { Around::Function } else { Around::Unknown };
        ir.regions(scope).iter().try_for_each(|&region| builder.region(region, around))?;
        builder.timeline.find_needs(ir);
        Ok(builder.timeline)
    }

    fn with_room() -> Self {
        Self {
            events: Vec::with_capacity(USUAL_SIZE * 2),
            steps: Vec::with_capacity(USUAL_SIZE),
            operands: Vec::with_capacity(USUAL_SIZE),
            tensors: Vec::with_capacity(USUAL_SIZE),
            ..Self::default()
        }
    }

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

/// What passes values to a region and takes those that leave it.
#[derive(Clone, Copy)]
enum Around {
    Function,
    Step(StepId),
    Unknown,
}

struct Builder<'a> {
    ir: &'a Ir,
    facts: &'a Facts,
    timeline: Timeline,
    /// The cycles around the current op, outermost first. Each repeats what comes from its position on.
    cycles: Vec<(Position, CycleId)>,
}

impl Builder<'_> {
    fn next_position(&self) -> Position {
        self.timeline.events.len() as Position
    }

    fn event(&mut self, event: Event) -> Position {
        self.timeline.events.push(event);
        self.next_position() - 1
    }

    fn define(&mut self, value: Value, defined: Position, source: impl FnOnce() -> Source) {
        let ty = self.ir.type_of(value);
        if ty.is_tensor() {
            let tensor =
                Tensor { value, ty, defined, source: source(), is_needed: false, is_stable: false, last_use: None };
            *self.timeline.ids.entry(value) = Some(TensorId::push(&mut self.timeline.tensors, tensor));
        }
    }

    /// Overlapping cycles of blocks count as one. A use is repeated without its definition only if the head of a
    /// cycle lies between them: since the definition dominates the use, a jump to before it has to pass it again.
    fn region(&mut self, region: Region, around: Around) -> Result<(), Diagnostic> {
        let (ir, start) = (self.ir, self.next_position());
        let has_known_edges = ir.single_block(region).is_some() || blocks::has_known_edges(ir, region);
        let (outer_cycles, mut open) = (self.cycles.len(), None);
        let (order, mut starts) = (blocks::order(ir, region, &mut self.timeline.unreachable), Vec::new());
        for (place, ordered) in order.iter().enumerate() {
            let kind = match (place, around, ordered.last_back_edge) {
                (0, Around::Function, _) => BlockKind::FunctionEntry,
                (1.., _, Some(_)) if has_known_edges => BlockKind::Head,
                (1.., _, None) if has_known_edges => BlockKind::Join,
                _ => BlockKind::Opaque,
            };
            let position = self.event(Event::BlockStart(ordered.block, kind));
            ir.arguments(ordered.block).for_each(|argument| self.define(argument, position, || Source::ReadOnly));
            starts.extend((order.len() > 1).then_some(position));
            if let Some(last) = ordered.last_back_edge {
                let (cycle, end) = open.unwrap_or_else(|| (CycleId::push(&mut self.timeline.cycle_ends, 0), last));
                open = Some((cycle, end.max(last)));
                self.cycles.truncate(outer_cycles);
                self.cycles.push((position, cycle));
            }
            ir.ops(ordered.block).try_for_each(|op| self.op(op, around, has_known_edges))?;
            if let Some((cycle, _)) = open.take_if(|&mut (_, end)| end == place) {
                self.timeline.cycle_ends[cycle] = self.event(Event::BlockEnd);
                self.cycles.pop();
            }
        }
        self.timeline.bypassed.extend(blocks::bypassed(ir, &order, &starts, self.next_position()));
        if let (Around::Step(owner), Some(entry)) = (around, ir.entry_block(region)) {
            let kind = BlockKind::RegionEntry(owner, self.next_position());
            self.timeline.events[start as usize] = Event::BlockStart(entry, kind);
        }
        Ok(())
    }

    fn role(&self, op: Op, around: Around, has_known_edges: bool) -> Role {
        let ir = self.ir;
        if let Some(known) = ir.interface::<AnyBufferizable>(op).filter(|op| op.is_supported(ir, self.facts)) {
            return Role::Known(known);
        }
        match around {
            _ if !ir.has_trait(op, Traits::TERMINATOR) => Role::Unknown,
            _ if ir.successors(op).len() > 0 && has_known_edges => Role::Branch,
            _ if ir.successors(op).len() > 0 => Role::Unknown,
            Around::Function if ir.is::<func::ReturnOp>(op) => Role::Return,
            Around::Step(owner) => Role::Yield(owner),
            Around::Function | Around::Unknown => Role::Unknown,
        }
    }

    fn op(&mut self, op: Op, around: Around, has_known_edges: bool) -> Result<(), Diagnostic> {
        let (ir, facts) = (self.ir, self.facts);
        let regions = if ir.has_trait(op, Traits::ISOLATED_FROM_ABOVE) { &[] } else { ir.regions(op) };
        let has_tensors = ir.result_types(op).any(Type::is_tensor) || ir.operand_types(op).any(Type::is_tensor);
        if !has_tensors && regions.is_empty() {
            return Ok(());
        }
        let role = self.role(op, around, has_known_edges);
        let flow = if let Role::Known(known) = role { known.flow() } else { Flow::Parallel };
        let (enter, first) = (self.next_position(), self.timeline.operands.len() as u32);
        let step = Step { op, role, flow, enter, leave: enter, operands: (first, first) };
        let step = StepId::push(&mut self.timeline.steps, step);
        self.event(Event::Enter(step));
        self.operands(step)?;

        let cycle =
            (flow != Flow::Choice && !regions.is_empty()).then(|| CycleId::push(&mut self.timeline.cycle_ends, 0));
        self.cycles.extend(cycle.map(|cycle| (enter, cycle)));
        let (inside, tensors) =
            (if flow == Flow::Parallel { Around::Unknown } else { Around::Step(step) }, self.timeline.tensors.len());
        regions.iter().try_for_each(|&region| self.region(region, inside))?;
        let is_plain_inside = self.timeline.steps.len() as u32 == step.0 + 1 && self.timeline.tensors.len() == tensors;
        if is_plain_inside {
            self.timeline.events.truncate(enter as usize + usize::from(has_tensors));
        }
        if let Some(cycle) = cycle {
            self.timeline.cycle_ends[cycle] = self.next_position();
            self.cycles.pop();
        }
        if is_plain_inside && !has_tensors {
            self.timeline.steps.pop();
            return Ok(());
        }

        let leave = self.event(Event::Leave(step));
        self.timeline.steps[step].leave = leave;
        for (index, result) in ir.results(op).enumerate() {
            self.define(result, leave, || match role {
                Role::Known(known) => known.buffer_source(ir, index, facts),
                _ => Source::ReadOnly,
            });
        }
        Ok(())
    }

    fn operands(&mut self, step: StepId) -> Result<(), Diagnostic> {
        let (ir, Step { op, role, flow, .. }) = (self.ir, self.timeline.steps[step]);
        for (index, value) in ir.operands(op).enumerate().filter(|&(_, value)| ir.type_of(value).is_tensor()) {
            let Some(tensor) = self.timeline.tensor(value) else {
                return Err(ir.error(op, "cannot be bufferized: it uses a tensor before its definition"));
            };
            let access = match role {
                Role::Known(_) if matches!(flow, Flow::Loop | Flow::Shared) => Access::Update,
                Role::Known(known) => known.access(ir, index, self.facts),
                Role::Yield(owner) if self.timeline.steps[owner].flow == Flow::Choice => Access::None,
                _ => Access::Read,
            };
            let defined = self.timeline.tensors[tensor].defined;
            let cycle = self.cycles.get(self.cycles.partition_point(|&(start, _)| start <= defined)).map(|it| it.1);
            let (is_needed, earlier_use) = (access.reads(), self.timeline.tensors[tensor].last_use);
            let operand =
                Operand { step, index, tensor, access, is_needed, decision: Decision::InPlace, cycle, earlier_use };
            self.timeline.tensors[tensor].last_use = Some(OperandId::push(&mut self.timeline.operands, operand));
        }
        self.timeline.steps[step].operands.1 = self.timeline.operands.len() as u32;
        Ok(())
    }
}
