//! `cf.br` and `cf.cond_br`, and what all branches share.

use std::ops::Range;

use foldry::prelude::*;
use foldry::verify::traits::require;

use super::{BranchOp, CondBranchOp};

/// Where one edge of a branch leads.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Target {
    /// The block.
    pub block: Block,
    /// The values of its arguments.
    pub operands: ValueList,
}

impl Target {
    /// An edge to `block` that passes `operands`.
    pub fn new(block: Block, operands: impl IntoIterator<Item = Value>) -> Self {
        Self { block, operands: operands.into_iter().collect() }
    }
}

/// Checks that each successor gets values of the types of its arguments, from the operands at these positions.
pub(super) fn verify_edges(ir: &Ir, op: Op, ranges: impl IntoIterator<Item = Range<usize>>) -> Result<(), Diagnostic> {
    for (index, (range, block)) in ranges.into_iter().zip(ir.successors(op)).enumerate() {
        let (found, wanted) = (range.len(), ir.arguments(block).len());
        if found != wanted {
            let message = format!("branch has {found} operands for successor #{index}, but target block has {wanted}");
            return Err(ir.plain_error(op, message));
        }
        let mut pairs = ir.operands(op).slice(range).zip(ir.argument_types(block));
        if let Some(argument) = pairs.position(|(value, ty)| ir.type_of(value) != ty) {
            let message = format!("type mismatch for bb argument #{argument} of successor #{index}");
            return Err(ir.plain_error(op, message));
        }
    }
    Ok(())
}

impl BranchOp {
    /// Where it leads.
    pub fn target(self, ir: &Ir) -> Target {
        Target::new(self.dest(ir), self.dest_operands(ir))
    }
}

impl Branch for BranchOp {
    fn successor_operands(self, ir: &Ir, _successor: usize) -> Range<usize> {
        0..ir.operands(self.op()).len()
    }

    fn set_successor_operands(self, ir: &mut Ir, _successor: usize, values: &[Value]) {
        ir.set_operands(self.op(), values);
    }
}

impl Verify for BranchOp {
    fn verify(self, ir: &Ir) -> Result<(), Diagnostic> {
        verify_edges(ir, self.op(), [self.successor_operands(ir, 0)])
    }
}

impl CondBranchOp {
    /// Where it leads if the condition has this value.
    pub fn target(self, ir: &Ir, condition: bool) -> Target {
        match condition {
            true => Target::new(self.true_dest(ir), self.true_dest_operands(ir)),
            false => Target::new(self.false_dest(ir), self.false_dest_operands(ir)),
        }
    }
}

impl Branch for CondBranchOp {
    fn successor_operands(self, ir: &Ir, successor: usize) -> Range<usize> {
        ir.operand_range(self.op(), 1 + successor)
    }

    fn set_successor_operands(self, ir: &mut Ir, successor: usize, values: &[Value]) {
        ir.set_operand_group(self.op(), 1 + successor, values);
    }
}

impl Verify for CondBranchOp {
    fn verify(self, ir: &Ir) -> Result<(), Diagnostic> {
        verify_edges(ir, self.op(), [0, 1].map(|successor| self.successor_operands(ir, successor)))?;
        let Some(weights) = self.branch_weights(ir).filter(|weights| !weights.is_empty()) else { return Ok(()) };
        if weights.len() != 2 {
            let message = "expects number of branch weights to match number of successors";
            return Err(ir.error(self.op(), format_args!("{message}: {} vs 2", weights.len())));
        }
        require(ir, self.op(), weights != [0, 0], "branch weights cannot all be zero")
    }
}
