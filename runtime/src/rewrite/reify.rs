//! The interface of ops that can compute the sizes of their results.

use super::{FoldResult, Rewriter};

crate::op_interface! {
    /// `ReifyRankedShapedTypeOpInterface`: an op that can compute the sizes of its results from its operands.
    pub trait ReifyShapes for AnyReifyShapes {
        /// Makes the ops that this takes, and gives the size of each dimension of each result. By default it cannot.
        fn reify_result_shapes(self, _rewriter: &mut Rewriter) -> Option<Vec<Vec<FoldResult>>> { None }
    }
}
