//! Writes the decisions into the program, in the attributes that MLIR uses for this.

use foldry::prelude::*;

use super::conflicts::Conflict;
use super::{Decision, OperandId, Plan, Role};
use crate::bufferization::behavior::Summary;
use crate::bufferization::{Facts, Source};
use crate::func::FuncOp;

/// Marks the ops of a plan. `conflicts` counts those that have been marked in the whole program.
pub fn annotate(ir: &mut Ir, plan: &Plan, facts: &Facts, conflicts: &mut usize) {
    let timeline = &plan.timeline;
    for step in timeline.steps.iter().filter(|step| step.operands().next().is_some()) {
        if !facts.options.bufferize_function_boundaries && ir.definition(step.op).dialect() == "func" {
            continue;
        }
        let mut marks = vec!["none"; ir.operands(step.op).len()];
        for operand in step.operands().map(|id| &timeline.operands[id]) {
            marks[operand.index] =
                if matches!(operand.decision, Decision::OutOfPlace { .. }) { "false" } else { "true" };
        }
        let marks = Attribute::array(marks.into_iter().map(Attribute::string));
        ir.set_attribute(step.op, "__inplace_operands_attr__", Some(marks));
        let argument = |source: &Source| if let Source::Operand(index) = *source { index as i64 } else { -1 };
        let arguments = plan.summary.iter().flat_map(|summary| &summary.results).map(argument);
        if matches!(step.role, Role::Return) && arguments.clone().any(|index| index >= 0) {
            let arguments = Attribute::array(arguments.map(|index| Attribute::integer(Type::integer(64), index)));
            ir.set_attribute(step.op, "__equivalent_func_args__", Some(arguments));
        }
    }
    for &(write, conflict) in &plan.conflicts {
        let mark_use = |ir: &mut Ir, id: OperandId, what: &str| {
            let operand = &timeline.operands[id];
            let name = format!("C_{conflicts}[{what}: {}]", operand.index);
            ir.set_attribute(timeline.steps[operand.step].op, &name, Some(Attribute::unit()));
        };
        match conflict {
            Conflict::With(read) => {
                mark_use(ir, write, "CONFL-WRITE");
                mark_use(ir, read, "READ");
                mark_definition(
                    ir,
                    timeline.tensors[timeline.operands[read].tensor].value,
                    &format!("C_{conflicts}[DEF"),
                );
            }
            Conflict::NotWritable(value) => mark_definition(ir, value, &format!("W_{conflicts}[NOT-WRITABLE")),
            Conflict::Private => mark_use(ir, write, "CONFL-WRITE"),
        }
        *conflicts += 1;
    }
}

fn mark_definition(ir: &mut Ir, value: Value, prefix: &str) {
    let (op, kind, index) = match ir.definition_of(value) {
        Definition::Result(op, index) => (Some(op), "result", index),
        Definition::Argument(block, index) => (ir.block_parent(block), "bbArg", index),
    };
    if let Some(op) = op {
        ir.set_attribute(op, &format!("{prefix}: {kind} {index}]"), Some(Attribute::unit()));
    }
}

/// Gives each tensor argument of a function its `bufferization.access`.
pub fn annotate_arguments(ir: &mut Ir, function: FuncOp, summary: &Summary) {
    let (inputs, given) = (function.signature(ir).0, function.arg_attrs(ir).unwrap_or_default());
    if !inputs.iter().any(|ty| ty.is_tensor()) {
        return;
    }
    let dictionaries = summary.arguments.iter().enumerate().map(|(index, argument)| {
        let access = match (argument.access.reads(), argument.access.writes()) {
            (true, true) => "read-write",
            (true, false) => "read",
            (false, true) => "write",
            (false, false) => "none",
        };
        let access = inputs[index].is_tensor().then(|| (Name::new("bufferization.access"), Attribute::string(access)));
        let others = given.get(index).and_then(|given| given.as_dictionary()).unwrap_or_default();
        Attribute::dictionary(access.into_iter().chain(others.iter().copied()))
    });
    ir.set_attribute(function.op(), "arg_attrs", Some(Attribute::array(dictionaries)));
}
