//! `test`: small ops with regions, to try passes on. Sinking knows them only by what their definitions say.

use foldry::prelude::*;

foldry::include_generated!("test");

impl RegionBranch for RegionIfOp {
    fn runs_at_most_once(self, _ir: &Ir, _region: usize) -> bool {
        true
    }
}

impl RegionBranch for AnyCondOp {
    fn runs_at_most_once(self, _ir: &Ir, _region: usize) -> bool {
        true
    }
}
