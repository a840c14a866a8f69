//! The checks that the control-flow interfaces of the prelude bring.

use std::ops::Range;

use super::traits::require;
use crate::diagnostic::Diagnostic;
use crate::ir::{Block, Branch, Ir, Op, WeightedBranch, WeightedRegionBranch};

type Checked = Result<(), Diagnostic>;

/// `BranchOpInterface`: each successor gets values of the types of its arguments.
#[inline]
pub fn branch(ir: &Ir, branch: impl Branch) -> Checked {
    let op = branch.op();
    let mut successors = ir.successors(op).enumerate();
    if successors.len() <= 2 {
        return successors.try_for_each(|(index, to)| edge(ir, op, index, to, branch.successor_operands(ir, index)));
    }
    successors
        .zip(branch.all_successor_operands(ir))
        .try_for_each(|((index, to), range)| edge(ir, op, index, to, range))
}

fn edge(ir: &Ir, op: Op, index: usize, block: Block, operands: Range<usize>) -> Checked {
    let (found, wanted) = (operands.len(), ir.arguments(block).len());
    if found != wanted {
        let message = format!("branch has {found} operands for successor #{index}, but target block has {wanted}");
        return Err(ir.plain_error(op, message));
    }
    let mut pairs = ir.operands(op).slice(operands).zip(ir.argument_types(block));
    match pairs.position(|(value, ty)| ir.type_of(value) != ty) {
        Some(argument) => {
            Err(ir.plain_error(op, format_args!("type mismatch for bb argument #{argument} of successor #{index}")))
        }
        None => Ok(()),
    }
}

/// `WeightedBranchOpInterface`
pub fn branch_weights(ir: &Ir, op: impl WeightedBranch) -> Checked {
    weights(ir, op.op(), &op.successor_weights(ir), ir.successors(op.op()).len(), ["branch", "successors"])
}

/// `WeightedRegionBranchOpInterface`
pub fn region_weights(ir: &Ir, op: impl WeightedRegionBranch) -> Checked {
    weights(ir, op.op(), &op.weights_of_regions(ir), ir.regions(op.op()).len(), ["region", "regions"])
}

fn weights(ir: &Ir, op: Op, weights: &[i64], count: usize, [kind, parts]: [&str; 2]) -> Checked {
    if !weights.is_empty() && weights.len() != count {
        let found = weights.len();
        let message = format!("expects number of {kind} weights to match number of {parts}: {found} vs {count}");
        return Err(ir.error(op, message));
    }
    let holds = weights.is_empty() || weights.iter().any(|&weight| weight != 0);
    require(ir, op, holds, "branch weights cannot all be zero")
}

/// `SelectLikeOpInterface`
pub fn select(ir: &Ir, op: Op) -> Checked {
    let holds = ir.operands(op).len() >= 3 && ir.results(op).len() == 1;
    require(ir, op, holds, "must have one result, a condition and two operands to select from")
}
