//! The patterns of `cf.br`.

use foldry::prelude::*;

use super::forward::{is_forwarder, skip_forwarders};
use super::{canonicalize, ensure, only_edge, replace_with_branch};
use crate::cf::BranchOp;

canonicalize!(BranchOp { MergeStraightBlocks: merge, ForwardBranch: forward });

/// A block that only this branch leads to is the rest of the branch's own.
fn merge(rewriter: &mut Rewriter, branch: BranchOp) -> Option<()> {
    let (first, second) = (rewriter.block_of(branch.op()), branch.dest(rewriter));
    ensure(only_edge(rewriter, second).is_some() && second != first)?;
    // In unreachable code, a block may be passed its own values.
    ensure(branch.dest_operands(rewriter).all(|value| rewriter.defining_block(value) != second))?;
    let operands: ValueList = branch.dest_operands(rewriter).collect();
    rewriter.erase(branch.op());
    rewriter.merge_blocks(first, second, &operands);
    Some(())
}

fn forward(rewriter: &mut Rewriter, branch: BranchOp) -> Option<()> {
    ensure(is_forwarder(rewriter, branch.dest(rewriter)))?;
    let target = skip_forwarders(rewriter, branch.op(), &branch.target(rewriter))?;
    replace_with_branch(rewriter, branch.op(), &target);
    Some(())
}
