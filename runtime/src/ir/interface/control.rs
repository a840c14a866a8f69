//! The interfaces of terminators that leave a region, of selections, and of ops that say how likely each way is.

use crate::ir::{Attribute, Ir, Op, Operands, Value};

crate::op_interface! {
    /// `RegionBranchTerminatorOpInterface`: a terminator that passes values to the op around it, or to its regions.
    pub trait RegionBranchTerminator for AnyRegionBranchTerminator {
        /// The values that it passes on: by default all its operands.
        fn forwarded_operands(self, ir: &Ir) -> Operands<'_> { ir.operands(self.op()) }
    }
}

crate::op_interface! {
    /// `SelectLikeOpInterface`: an op whose result is one of two operands.
    pub trait SelectLike for AnySelectLike {
        /// What decides: by default the first operand.
        fn select_condition(self, ir: &Ir) -> Value { ir.operand(self.op(), 0) }

        /// The result where the condition holds, and where it does not: by default the next two operands.
        fn select_choices(self, ir: &Ir) -> [Value; 2] { [1, 2].map(|index| ir.operand(self.op(), index)) }
    }
}

fn weights(ir: &Ir, op: Op, name: &str) -> Vec<i64> {
    ir.attribute(op, name).and_then(Attribute::as_dense_array).into_iter().flat_map(|list| list.integers()).collect()
}

crate::op_interface! {
    /// `WeightedBranchOpInterface`: a branch that says how likely each successor is.
    pub trait WeightedBranch for AnyWeightedBranch {
        /// None, or one for each successor: by default those of its attribute `branch_weights`.
        fn successor_weights(self, ir: &Ir) -> Vec<i64> { weights(ir, self.op(), "branch_weights") }
    }
}

crate::op_interface! {
    /// `WeightedRegionBranchOpInterface`: an op that says how likely each of its regions is to run.
    pub trait WeightedRegionBranch for AnyWeightedRegionBranch {
        /// None, or one for each region: by default those of its attribute `region_weights`.
        fn weights_of_regions(self, ir: &Ir) -> Vec<i64> { weights(ir, self.op(), "region_weights") }
    }
}
