//! Lays a function out as a [`Timeline`].

use foldry::prelude::*;

use super::{
    BlockKind, CycleId, Decision, Event, Operand, OperandId, Position, Role, Step, StepId, Tensor, TensorId, Timeline,
};
use crate::bufferization::analysis::blocks;
use crate::bufferization::{Access, AnyBufferizable, Facts, Flow, Source};
use crate::func;

/// Most functions have no more steps, operands or tensors, and so never grow their lists.
const USUAL_SIZE: usize = 64;

impl Timeline {
    pub fn new(ir: &Ir, scope: Op, facts: &Facts) -> Result<Self, Diagnostic> {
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
