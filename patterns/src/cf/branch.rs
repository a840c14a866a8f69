//! `cf.br` and `cf.cond_br`, and the target of any branch.

use std::ops::Range;

use foldry::prelude::*;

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
