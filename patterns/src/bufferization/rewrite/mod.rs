//! Replaces tensors with buffers, in the order of the timeline.
//!
//! Each result is replaced as soon as its op is, so an op finds buffers among its operands when its turn comes, and
//! their types are known. Only the results of unknown ops stay tensors.

mod builder;
mod flow;
mod module;

use foldry::diagnostic::Place;
use foldry::prelude::*;
use rustc_hash::FxHashMap;

pub use self::builder::BufferRewriter;
pub(super) use self::builder::{any_layout, common_type};
pub(super) use self::module::{Globals, convert_signature, drop_hints};
use super::analysis::{Decision, Event, OperandId, Role, Step, StepId, TensorId, Timeline};
use super::{Access, Facts, Source, ToBufferOp, ToTensorOp};
use crate::func;

struct Rewrite<'a> {
    builder: BufferRewriter<'a>,
    timeline: &'a Timeline,
    scope: Op,
    /// For each tensor that an unknown op defines its buffer, and for each other the last tensor made for an unknown op.
    bridges: FxHashMap<TensorId, Value>,
    /// The new buffers of operands that are still read from their old ones.
    separate: FxHashMap<OperandId, Value>,
    /// For each block argument, the type of all buffers that branches have passed to it so far.
    incoming: FxHashMap<Value, Type>,
}

/// Rewrites the ops of `scope`. If it is a function whose results take the types that its body gives them, this
/// returns its new type.
pub(super) fn rewrite(
    ir: &mut Ir,
    scope: Op,
    timeline: &Timeline,
    facts: &Facts,
    infers_results: bool,
) -> Result<Option<Type>, Diagnostic> {
    ir.erase_blocks(&timeline.unreachable);
    let builder = BufferRewriter::new(ir, scope, facts);
    let mut rewrite = Rewrite {
        builder,
        timeline,
        scope,
        bridges: FxHashMap::default(),
        separate: FxHashMap::default(),
        incoming: FxHashMap::default(),
    };
    for &event in &timeline.events {
        match event {
            Event::Enter(step) => rewrite.enter(step)?,
            Event::Leave(step) => rewrite.leave(step)?,
            Event::BlockStart(block, kind) => rewrite.start_block(block, kind),
            Event::BlockEnd => {}
        }
    }
    rewrite.fit_branches()?;
    let signature = rewrite.fit_returns(infers_results)?;
    for op in rewrite.builder.spare {
        if ir.is_unused(op) {
            ir.erase(op);
        }
    }
    Ok(signature)
}

impl Rewrite<'_> {
    fn enter(&mut self, step: StepId) -> Result<(), Diagnostic> {
        let Step { op, role, .. } = self.timeline.steps[step];
        self.builder.go_to(op);
        if matches!(role, Role::Unknown) {
            return self.keep_tensors(step);
        }
        // The ops in a terminator take effect together, so all their copies come first.
        if let Some(parent) =
            self.builder.parent(op).filter(|&parent| self.builder.has_trait(parent, Traits::TERMINATOR))
            && self.timeline.steps[step].inserts_slice()
        {
            self.builder.point = InsertionPoint::Before(parent);
        }
        self.timeline.steps[step].operands().try_for_each(|id| self.prepare_operand(id))?;
        self.pass_on(step)
    }

    /// Makes an operand the buffer that the analysis has chosen.
    fn prepare_operand(&mut self, id: OperandId) -> Result<(), Diagnostic> {
        let operand = &self.timeline.operands[id];
        let place = Use { op: self.builder.op, index: operand.index };
        let given = self.builder.operand(place.op, place.index);
        let old =
            if self.builder.type_of(given).is_tensor() { self.buffer_of_unknown(operand.tensor, given) } else { given };
        let space = self.builder.type_of(old).memory_space();
        let mut new = match operand.decision {
            Decision::InPlace | Decision::AlreadyInserted => old,
            Decision::OutOfPlace { copies: false } => self.builder.allocate_like(old, space)?,
            Decision::OutOfPlace { copies: true } | Decision::Detached => self.builder.duplicate(old, space)?,
        };
        if operand.access == Access::Reuse {
            self.separate.insert(id, std::mem::replace(&mut new, old));
        }
        if new != given {
            self.builder.set_operand(place, new);
        }
        Ok(())
    }

    fn buffer_of_unknown(&mut self, id: TensorId, tensor: Value) -> Value {
        *self.bridges.entry(id).or_insert_with(|| {
            let ir: &mut Ir = &mut self.builder;
            let point = match ir.definition_of(tensor) {
                Definition::Result(op, _) => ir.after(op),
                Definition::Argument(block, _) => ir.start_of(block),
            };
            let mut state = ToBufferOp::state(any_layout(ir.type_of(tensor), None), tensor);
            state.location = ir.value_location(tensor);
            state.set_attribute("read_only", Attribute::unit());
            let op = ir.create(point, &mut state);
            ir.result(op, 0)
        })
    }

    /// Gives an unknown op tensors again, if it is allowed to stay.
    fn keep_tensors(&mut self, step: StepId) -> Result<(), Diagnostic> {
        let (builder, step) = (&mut self.builder, &self.timeline.steps[step]);
        let (op, options) = (step.op, &builder.facts.options);
        let is_boundary = builder.is::<func::ReturnOp>(op)
            || builder.is::<func::CallOp>(op)
            || builder.is::<ToTensorOp>(op)
            || builder.definition(op).dialect() == "func" && !options.bufferize_function_boundaries;
        let blocks = builder.regions(op).iter().flat_map(|&region| builder.blocks(region));
        let mut defined = builder.result_types(op).chain(blocks.flat_map(|block| builder.argument_types(block)));
        let has_tensors = step.operands().next().is_some() || defined.any(Type::is_tensor);
        drop(defined);
        if has_tensors && !is_boundary && !options.allow_unknown_ops {
            let hint =
                "with allow-unknown-ops it keeps its tensors; to take part, it implements BufferizableOpInterface";
            return Err(builder.error(op, "was not bufferized").with_note(Place::Unknown, hint));
        }
        for operand in step.operands().map(|id| &self.timeline.operands[id]) {
            let buffer = builder.operand(op, operand.index);
            if builder.type_of(buffer).is_tensor() {
                continue;
            }
            let is_visible = |tensor: &Value| {
                let block = builder.defining_block(*tensor);
                std::iter::once(op).chain(builder.ancestors(op)).any(|outer| builder.block_of(outer) == block)
            };
            let tensor = self.bridges.get(&operand.tensor).copied().filter(is_visible).unwrap_or_else(|| {
                ToTensorOp::create(builder, self.timeline.tensors[operand.tensor].ty, buffer).result(builder)
            });
            self.bridges.insert(operand.tensor, tensor);
            builder.set_operand(Use { op, index: operand.index }, tensor);
        }
        Ok(())
    }

    fn leave(&mut self, id: StepId) -> Result<(), Diagnostic> {
        let (timeline, step) = (self.timeline, &self.timeline.steps[id]);
        let Role::Known(known) = step.role else { return Ok(()) };
        self.builder.go_to(step.op);
        self.retype_results(id)?;
        self.builder.go_to(step.op);
        let destination = |result: Value| {
            let Source::Operand(index) = timeline.tensors[timeline.tensor(result)?].source else { return None };
            let separate = timeline.operand(id, index).and_then(|operand| self.separate.get(&operand));
            Some(separate.copied().unwrap_or_else(|| self.builder.operand(step.op, index)))
        };
        self.builder.destinations = self.builder.results(step.op).map(destination).collect();
        if step.operands().any(|operand| timeline.operands[operand].decision == Decision::AlreadyInserted) {
            let results: ValueList = self.builder.destinations.iter().flatten().copied().collect();
            return self.builder.finish(&results);
        }
        let has_tensors = step.operands().next().is_some()
            || self.builder.results(step.op).any(|result| timeline.tensor(result).is_some());
        if has_tensors { known.bufferize(&mut self.builder) } else { Ok(()) }
    }
}
