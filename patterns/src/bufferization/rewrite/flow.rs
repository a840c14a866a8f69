//! Gives buffer types to the values that control flow passes along, and makes what is passed fit them.

use foldry::prelude::*;

use super::{Rewrite, any_layout, common_type};
use crate::bufferization::Flow;
use crate::bufferization::analysis::{
    BlockKind, Role, Step, StepId, branch_arguments, carried_arguments, second_stage,
};
use crate::func::FuncOp;

impl Rewrite<'_> {
    fn was_tensor(&self, value: Value) -> bool {
        self.timeline.tensor(value).is_some()
    }

    /// Makes an operand have a type, by a cast or else a copy.
    fn fit(&mut self, place: Use, ty: Type) -> Result<(), Diagnostic> {
        let buffer = self.builder.operand(place.op, place.index);
        if self.builder.type_of(buffer) != ty {
            self.builder.go_to(place.op);
            let fitted = self.builder.convert(buffer, ty)?;
            self.builder.set_operand(place, fitted);
        }
        Ok(())
    }

    fn operand_type(&self, place: Use) -> Type {
        self.builder.type_of(self.builder.operand(place.op, place.index))
    }

    pub(super) fn start_block(&mut self, block: Block, kind: BlockKind) {
        for (index, argument) in self.builder.arguments(block).collect::<ValueList>().into_iter().enumerate() {
            let (tensor, incoming) = (self.builder.type_of(argument), self.incoming.get(&argument).copied());
            let any = move || any_layout(tensor, incoming.and_then(Type::memory_space));
            let ty = match kind {
                _ if !tensor.is_tensor() => continue,
                BlockKind::RegionEntry(..) | BlockKind::Opaque => return,
                BlockKind::FunctionEntry => FuncOp::wrap(self.scope).signature(&self.builder).0[index],
                BlockKind::Join => incoming.unwrap_or_else(any),
                BlockKind::Head => any(),
            };
            self.builder.set_type(argument, ty);
        }
    }

    fn note_incoming(&mut self, branch: Op) {
        for (index, argument) in branch_arguments(&self.builder, branch) {
            let ty = self.operand_type(Use { op: branch, index });
            if self.was_tensor(argument) {
                let known = self.incoming.entry(argument).or_insert(ty);
                *known = common_type(ty, [*known, ty]);
            }
        }
    }

    /// Passes the operands of a step, which are buffers by now, into a loop, round it, or to other blocks.
    pub(super) fn pass_on(&mut self, step: StepId) -> Result<(), Diagnostic> {
        match self.timeline.steps[step] {
            Step { role: Role::Yield(owner), .. } if self.timeline.steps[owner].flow == Flow::Loop => {
                self.pass_round(step, self.timeline.steps[owner].op)
            }
            Step { flow: Flow::Loop | Flow::Shared, .. } => self.pass_in(step),
            Step { role: Role::Branch, op, .. } => {
                self.note_incoming(op);
                Ok(())
            }
            _ => Ok(()),
        }
    }

    fn is_stable(&self, argument: Value) -> bool {
        self.timeline.tensor(argument).is_some_and(|tensor| self.timeline.tensors[tensor].is_stable)
    }

    fn pass_in(&mut self, step: StepId) -> Result<(), Diagnostic> {
        let Step { op, flow, .. } = self.timeline.steps[step];
        let arguments: ValueList = carried_arguments(&self.builder, op).collect();
        for (position, id) in self.timeline.passed(&self.builder, step, arguments.len()) {
            let (argument, index) = (arguments[position], self.timeline.operands[id].index);
            let (buffer, first) = (self.builder.operand(op, index), self.operand_type(Use { op, index }));
            if flow == Flow::Shared {
                self.builder.replace_all_uses(argument, buffer);
                continue;
            }
            let keeps_type = self.is_stable(argument) || first.layout().is_none();
            let ty = if keeps_type { first } else { any_layout(first, first.memory_space()) };
            self.builder.set_type(argument, ty);
            self.fit(Use { op, index }, ty)?;
        }
        Ok(())
    }

    fn pass_round(&mut self, step: StepId, owner: Op) -> Result<(), Diagnostic> {
        let op = self.timeline.steps[step].op;
        if let Some(second) = second_stage(&self.builder, owner, op) {
            for (position, id) in self.timeline.passed(&self.builder, step, self.builder.results(owner).len()) {
                let ty = self.operand_type(Use { op, index: self.timeline.operands[id].index });
                let argument = self.builder.argument(second, position);
                self.builder.set_type(argument, ty);
            }
            return Ok(());
        }
        let arguments: ValueList = carried_arguments(&self.builder, owner).collect();
        for (position, id) in self.timeline.passed(&self.builder, step, arguments.len()) {
            let (index, ty) = (self.timeline.operands[id].index, self.builder.type_of(arguments[position]));
            if self.is_stable(arguments[position]) {
                let buffer = self.builder.operand(op, index);
                let cast = self.builder.cast_to(buffer, ty)?;
                self.builder.set_operand(Use { op, index }, cast);
            }
            self.fit(Use { op, index }, ty)?;
        }
        Ok(())
    }

    /// Gives the results of a choice or a loop the types of the buffers that reach them.
    pub(super) fn retype_results(&mut self, step: StepId) -> Result<(), Diagnostic> {
        let (ir, Step { op, flow, .. }): (&Ir, _) = (&self.builder, &self.timeline.steps[step]);
        let results = ir.results(*op);
        let types: TypeList = match (flow, ir.regions(*op)) {
            (Flow::Parallel | Flow::Shared, _) => return Ok(()),
            (Flow::Loop, &[_, second]) => {
                ir.entry_block(second).into_iter().flat_map(|it| ir.argument_types(it)).collect()
            }
            (Flow::Loop, _) => carried_arguments(ir, *op).map(|argument| ir.type_of(argument)).collect(),
            (Flow::Choice, regions) => {
                let last_ops = regions.iter().flat_map(|&region| ir.blocks(region)).filter_map(|it| ir.last_op(it));
                let exits: Vec<Op> = last_ops.filter(|&last| ir.successors(last).len() == 0).collect();
                self.fit_exits(&exits, ir.result_types(*op).map(|ty| (ty, ty.is_tensor())).collect(), true)?
            }
        };
        for (result, ty) in results.zip(types) {
            if self.was_tensor(result) {
                self.builder.set_type(result, ty);
            }
        }
        Ok(())
    }

    /// Makes the last operands of some terminators agree, and gives their types. Of each of `wanted` it is said
    /// whether it stands for a tensor; if `infers`, only the shape and the element type of those count.
    fn fit_exits(&mut self, exits: &[Op], wanted: Vec<(Type, bool)>, infers: bool) -> Result<TypeList, Diagnostic> {
        let (count, mut types) = (wanted.len(), TypeList::new());
        for (position, (mut ty, is_tensor)) in wanted.into_iter().enumerate() {
            if is_tensor {
                let place =
                    |&op: &Op| Some(Use { op, index: self.builder.operands(op).len().checked_sub(count)? + position });
                let places: smallvec::SmallVec<[Use; 2]> = exits.iter().filter_map(place).collect();
                if infers {
                    ty = common_type(ty, places.iter().map(|&place| self.operand_type(place)));
                }
                places.into_iter().try_for_each(|place| self.fit(place, ty))?;
            }
            types.push(ty);
        }
        Ok(types)
    }

    pub(super) fn fit_branches(&mut self) -> Result<(), Diagnostic> {
        for &Step { op, .. } in self.timeline.steps.iter().filter(|step| matches!(step.role, Role::Branch)) {
            for (index, argument) in branch_arguments(&self.builder, op) {
                self.fit(Use { op, index }, self.builder.type_of(argument))?;
            }
        }
        Ok(())
    }

    pub(super) fn fit_returns(&mut self, infers: bool) -> Result<Option<Type>, Diagnostic> {
        let returns: Vec<&Step> = self.timeline.steps.iter().filter(|step| matches!(step.role, Role::Return)).collect();
        let Some(first) = returns.first() else { return Ok(None) };
        let (inputs, outputs) = FuncOp::wrap(self.scope).signature(&self.builder);
        let mut wanted: Vec<(Type, bool)> = outputs.iter().map(|&ty| (ty, false)).collect();
        first.operands().for_each(|id| wanted[self.timeline.operands[id].index].1 = true);
        let outputs = self.fit_exits(&returns.iter().map(|step| step.op).collect::<Vec<_>>(), wanted, infers)?;
        Ok(infers.then(|| Type::function(inputs.iter().copied(), outputs)))
    }
}
