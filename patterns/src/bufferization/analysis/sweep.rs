//! Follows buffers through the timeline: from operands to results, into and out of regions, and round loops.
//!
//! What a loop carries round is the buffer that it was given, or one that was allocated in that run and shares memory
//! with nothing else; anything else is copied. So a carried value stays in the alias set of its first value, and one
//! visit of the body is enough.

use std::ops::Range;

use foldry::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::conflicts::Conflict;
use super::memory::{AliasSet, Buffer, BufferId, Memory, Place, SetId};
use super::*;
use crate::bufferization::{Flow, Source, argument_attribute};

pub struct Sweep<'a> {
    pub ir: &'a Ir,
    pub scope: Op,
    pub facts: &'a Facts,
    pub timeline: Timeline,
    pub memory: Memory,
    places: SideTable<Value, Option<Place>>,
    /// The new buffer of each operand that is out of place.
    pub copies: FxHashMap<OperandId, Place>,
    /// The later regions and blocks that do not run after the current op, the last first.
    pub alternatives: Vec<Range<Position>>,
    /// The ops around the current one that may run their regions at once.
    pub parallel: Vec<Range<Position>>,
    pub written_arguments: Vec<usize>,
    pub returns: Vec<StepId>,
    pub conflicts: Vec<(OperandId, Conflict)>,
}

impl<'a> Sweep<'a> {
    pub fn new(ir: &'a Ir, scope: Op, facts: &'a Facts, timeline: Timeline) -> Self {
        Self {
            ir,
            scope,
            facts,
            timeline,
            memory: Memory::default(),
            places: SideTable::default(),
            copies: FxHashMap::default(),
            alternatives: Vec::new(),
            parallel: Vec::new(),
            written_arguments: Vec::new(),
            returns: Vec::new(),
            conflicts: Vec::new(),
        }
    }

    pub fn run(&mut self) -> Result<(), Diagnostic> {
        for position in 0..self.timeline.events.len() as Position {
            self.alternatives.pop_if(|later| later.start == position);
            self.parallel.pop_if(|around| around.end == position);
            match self.timeline.events[position as usize] {
                Event::Enter(step) => self.enter(step)?,
                Event::Leave(step) => self.leave(step),
                Event::BlockStart(block, kind) => self.start_block(block, kind),
                Event::BlockEnd => {}
            }
        }
        Ok(())
    }

    pub fn place(&self, tensor: TensorId) -> Place {
        self.places.get(self.timeline.tensors[tensor].value).expect("a tensor has a place before it is used")
    }

    /// The memory that the op sees through an operand.
    pub fn place_of(&self, id: OperandId) -> Place {
        match self.timeline.operands[id].decision {
            Decision::OutOfPlace { .. } => self.copies[&id],
            _ => self.place(self.timeline.operands[id].tensor),
        }
    }

    /// Notes that `value` may be at `place`, besides where it was known to be.
    fn flow_into(&mut self, value: Value, place: Place) {
        let joined = self.places.get(value).map_or(place, |known| self.memory.join(known, place));
        *self.places.entry(value) = Some(joined);
    }

    /// From here on, the reads of `value` protect its memory. If nothing has flowed into it, it is not ours to write.
    fn define(&mut self, value: Value) {
        let Some(tensor) = self.timeline.tensor(value) else { return };
        let place =
            *self.places.entry(value).get_or_insert_with(|| self.memory.allocate(AliasSet::borrowed(Some(value))));
        if !place.is_undefined {
            self.memory.set(place).reads.extend(self.timeline.reads(tensor));
        }
    }

    fn carried(&mut self, first: Place) -> Place {
        Place { set: first.set, buffer: self.memory.buffer(Buffer::Carried(first.buffer)), is_undefined: false }
    }

    fn start_block(&mut self, block: Block, kind: BlockKind) {
        if let BlockKind::RegionEntry(owner, end) = kind
            && self.timeline.steps[owner].flow == Flow::Choice
        {
            self.alternatives.push(end..self.timeline.steps[owner].leave);
        }
        self.alternatives.extend(self.timeline.bypassed.get(&block).cloned());
        for (index, argument) in self.ir.arguments(block).enumerate() {
            match (kind, self.places.get(argument)) {
                (BlockKind::FunctionEntry, _) if self.timeline.tensor(argument).is_some() => {
                    let writable = argument_attribute(self.ir, self.scope, index, "bufferization.writable");
                    let read_only = (writable.and_then(Attribute::as_bool) == Some(false)).then_some(argument);
                    *self.places.entry(argument) = Some(self.memory.allocate(AliasSet::argument(index, read_only)));
                }
                (BlockKind::Head, Some(first)) => *self.places.entry(argument) = Some(self.carried(first)),
                _ => {}
            }
            self.define(argument);
        }
    }

    fn enter(&mut self, step: StepId) -> Result<(), Diagnostic> {
        let Step { op, role, flow, enter, leave, .. } = self.timeline.steps[step];
        match role {
            Role::Known(_) => self.decide_writes(step),
            Role::Yield(owner) => self.pass_out(step, owner)?,
            Role::Branch => self.branch(step),
            Role::Return => self.returns.push(step),
            Role::Unknown => {}
        }
        self.retain_operands(step);
        if matches!(flow, Flow::Loop | Flow::Shared) {
            let arguments: ValueList = carried_arguments(self.ir, op).collect();
            for (index, id) in self.timeline.passed(self.ir, step, arguments.len()) {
                let first = Place { is_undefined: false, ..self.place_of(id) };
                let place = if flow == Flow::Loop { self.carried(first) } else { first };
                if flow == Flow::Shared {
                    self.memory.set(place).shared_at = enter;
                }
                self.flow_into(arguments[index], place);
            }
        }
        if matches!(flow, Flow::Parallel | Flow::Shared) && leave > enter + 1 {
            self.parallel.push(enter..leave);
        }
        Ok(())
    }

    /// An unknown op may hand on the memory of its operands, which then has to stay as it is.
    fn retain_operands(&mut self, step: StepId) {
        let (ir, Step { op, role, .. }) = (self.ir, self.timeline.steps[step]);
        let may_hand_on = matches!(role, Role::Unknown)
            && (ir.result_types(op).any(Type::is_shaped)
                || !ir.regions(op).is_empty()
                || ir.next_op(op).is_none() && ir.parent(op) != Some(self.scope)
                || ir.successors(op).len() > 0);
        for id in self.timeline.steps[step].operands() {
            let Operand { index, tensor, .. } = self.timeline.operands[id];
            if may_hand_on || matches!(role, Role::Known(known) if known.retains(ir, index, self.facts)) {
                let set = self.memory.set(self.place_of(id));
                set.is_retained = true;
                set.read_only.get_or_insert(self.timeline.tensors[tensor].value);
            }
        }
    }

    fn pass_out(&mut self, step: StepId, owner: StepId) -> Result<(), Diagnostic> {
        let (ir, op, Step { op: owner_op, flow, enter, .. }) =
            (self.ir, self.timeline.steps[step].op, self.timeline.steps[owner]);
        let second = second_stage(ir, owner_op, op).filter(|_| flow == Flow::Loop);
        if flow == Flow::Choice || second.is_some() {
            for (index, id) in self.timeline.passed(ir, step, ir.results(owner_op).len()) {
                let targets = second.map(|block| ir.argument(block, index)).into_iter();
                targets
                    .chain([ir.result(owner_op, index)])
                    .for_each(|target| self.flow_into(target, self.place_of(id)));
            }
            return Ok(());
        }
        let (arguments, mut taken): (ValueList, _) = (carried_arguments(ir, owner_op).collect(), FxHashSet::default());
        for (index, id) in self.timeline.passed(ir, step, arguments.len()) {
            let is_stable = self.carry_round(id, arguments[index], enter, &mut taken);
            if !is_stable && !self.facts.options.allow_return_allocs_from_loops && !self.facts.options.copy_before_write
            {
                let message = format_args!("Yield operand #{index} is not equivalent to the corresponding iter bbArg");
                let hint = "with allow-return-allocs-from-loops, a loop may pass on a new buffer";
                return Err(ir.plain_error(op, message).with_note(ir.place(ir.location(owner_op)), hint));
            }
        }
        Ok(())
    }

    /// Passes an operand back to an argument of the loop that starts at `start`, and says whether it is that buffer.
    fn carry_round(&mut self, id: OperandId, argument: Value, start: Position, taken: &mut FxHashSet<SetId>) -> bool {
        let (Some(target), place) = (self.timeline.tensor(argument), self.place_of(id)) else { return true };
        let is_stable = place.buffer == self.place(target).buffer;
        let root = self.memory.root(place.set);
        let set = self.memory.get(root);
        if !(is_stable || set.born > start && set.read_only.is_none() && taken.insert(root)) {
            self.timeline.operands[id].decision = Decision::Detached;
        }
        self.timeline.tensors[target].is_stable = is_stable;
        is_stable
    }

    fn branch(&mut self, step: StepId) {
        let (ir, Step { op, enter, .. }) = (self.ir, self.timeline.steps[step]);
        let mut taken = FxHashSet::default();
        for (index, argument) in branch_arguments(ir, op) {
            let (Some(id), Some(target)) = (self.timeline.operand(step, index), self.timeline.tensor(argument)) else {
                continue;
            };
            match self.timeline.tensors[target].defined {
                head if head < enter => _ = self.carry_round(id, argument, head, &mut taken),
                _ => self.flow_into(argument, self.place_of(id)),
            }
        }
    }

    fn leave(&mut self, step: StepId) {
        let (ir, Step { op, flow, .. }) = (self.ir, self.timeline.steps[step]);
        match flow {
            Flow::Choice => {}
            Flow::Loop | Flow::Shared => self.leave_loop(step),
            Flow::Parallel => {
                for result in ir.results(op) {
                    *self.places.entry(result) =
                        self.timeline.tensor(result).map(|tensor| self.result_place(step, tensor));
                }
            }
        }
        ir.results(op).for_each(|result| self.define(result));
    }

    fn leave_loop(&mut self, step: StepId) {
        let (ir, op) = (self.ir, self.timeline.steps[step].op);
        let arguments: ValueList = carried_arguments(ir, op).collect();
        let mut first_buffers: FxHashMap<BufferId, BufferId> = FxHashMap::default();
        for (index, id) in self.timeline.passed(ir, step, arguments.len()) {
            let Some(argument) = self.timeline.tensor(arguments[index]) else { continue };
            if self.timeline.tensors[argument].is_stable {
                first_buffers.insert(self.place(argument).buffer, self.place_of(id).buffer);
            }
            if ir.regions(op).len() == 1 {
                self.flow_into(ir.result(op, index), self.place(argument));
            }
        }
        for result in ir.results(op) {
            if let Some(place) = self.places.entry(result) {
                place.buffer = first_buffers.get(&place.buffer).copied().unwrap_or(place.buffer);
            }
        }
    }

    fn result_place(&mut self, step: StepId, result: TensorId) -> Place {
        let (Step { op, enter, .. }, value) = (self.timeline.steps[step], self.timeline.tensors[result].value);
        let source = self.timeline.tensors[result].source.clone();
        let operand = |sweep: &Self, index: usize| {
            let id = sweep.timeline.operand(step, index).expect("the source of a buffer is a tensor operand");
            let place = sweep.place_of(id);
            Place { is_undefined: place.is_undefined && !sweep.timeline.operands[id].access.writes(), ..place }
        };
        match source {
            Source::New => self.memory.allocate(AliasSet::born_at(enter)),
            Source::Uninitialized => Place { is_undefined: true, ..self.memory.allocate(AliasSet::born_at(enter)) },
            Source::Borrowed => self.memory.allocate(AliasSet::borrowed(None)),
            Source::ReadOnly => self.memory.allocate(AliasSet::borrowed(Some(value))),
            Source::Operand(index) => operand(self, index),
            Source::Slice(index) => {
                let whole = operand(self, index);
                Place { buffer: self.memory.buffer(Buffer::Slice(whole.buffer, crate::memref::Slice::of(op))), ..whole }
            }
            Source::AnyOf { operands, result, read_only } => {
                let own = if read_only { AliasSet::borrowed(Some(value)) } else { AliasSet::born_at(enter) };
                let mut place = self.memory.allocate(own);
                for index in operands {
                    place = self.memory.join(place, operand(self, index));
                }
                let earlier = result.and_then(|index| self.places.get(self.ir.result(op, index)));
                earlier.map_or(place, |earlier| self.memory.join(place, earlier))
            }
        }
    }
}
