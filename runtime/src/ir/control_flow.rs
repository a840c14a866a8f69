//! The interfaces through which passes understand branches, ops with regions, and loops.

use std::ops::Range;

use super::{Ir, Value, ValueList};

crate::op_interface! {
    /// `BranchOpInterface`: a terminator that passes values to the arguments of its successors.
    pub trait Branch for AnyBranch {
        /// The positions of the operands that go to one successor.
        fn successor_operands(self, ir: &Ir, successor: usize) -> Range<usize>;

        /// Replaces the operands that go to one successor.
        fn set_successor_operands(self, ir: &mut Ir, successor: usize, values: &[Value]);

        /// The positions of the operands of each successor. An op with many successors should find them in one pass.
        fn all_successor_operands(self, ir: &Ir) -> Vec<Range<usize>> {
            (0..ir.successors(self.op()).len()).map(|successor| self.successor_operands(ir, successor)).collect()
        }

        /// Replaces the operands of each successor. An op with many successors should do so in one pass.
        fn set_all_successor_operands(self, ir: &mut Ir, values: &[ValueList]) {
            for (successor, values) in values.iter().enumerate() {
                self.set_successor_operands(ir, successor, values);
            }
        }
    }
}

crate::op_interface! {
    /// `RegionBranchOpInterface`: an op that decides which of its regions run.
    pub trait RegionBranch for AnyRegionBranch {
        /// Whether the region at a position runs at most once each time that the op does.
        fn runs_at_most_once(self, _ir: &Ir, _region: usize) -> bool { false }
    }
}

crate::op_interface! {
    /// `LoopLikeOpInterface`: an op that runs regions again and again.
    pub trait LoopLike for AnyLoopLike {
        /// The positions of the regions that are repeated.
        fn loop_regions(self, ir: &Ir) -> Range<usize> { 0..ir.regions(self.op()).len() }
    }
}
