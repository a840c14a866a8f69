//! Leading edges past blocks that only branch on.

use foldry::prelude::*;
use rustc_hash::FxHashSet;

use super::{only_op, replace_with_branch};
use crate::cf::{BranchOp, Target};

/// An edge into an endless loop of empty blocks stays as it is, as in MLIR, if the way round is at most this long.
/// A longer way is shortened, so that it is not walked again for each edge.
const SHORT_CYCLE: usize = 16;

/// The `cf.br` to another block that is all of `block` and the only user of its arguments.
fn forwarder(ir: &Ir, block: Block) -> Option<BranchOp> {
    let branch = ir.cast::<BranchOp>(only_op(ir, block)?).filter(|branch| branch.dest(ir) != block)?;
    ir.arguments(block).flat_map(|argument| ir.users(argument)).all(|user| user == branch.op()).then_some(branch)
}

/// Where `branch`, which is all of the block of `target`, takes that edge.
fn step(ir: &Ir, target: &Target, branch: BranchOp) -> Target {
    let passed = |value| match ir.definition_of(value) {
        Definition::Argument(block, index) if block == target.block => target.operands[index],
        _ => value,
    };
    Target::new(branch.dest(ir), branch.dest_operands(ir).map(passed))
}

/// Whether an edge to `block` may be led past it.
pub(super) fn is_forwarder(ir: &Ir, block: Block) -> bool {
    forwarder(ir, block).is_some()
}

/// Where an edge of `source` ends up after the empty blocks on its way, if there are any. The branches of those
/// blocks are led there too, so a chain with many entries is walked once.
pub(super) fn skip_forwarders(rewriter: &mut Rewriter, source: Op, target: &Target) -> Option<Target> {
    let (mut chain, mut seen) = (Vec::new(), FxHashSet::default());
    let mut block = target.block;
    while let Some(branch) = forwarder(rewriter, block) {
        if !seen.insert(block) || branch.op() == source {
            if chain.len() <= SHORT_CYCLE {
                return None;
            }
            break;
        }
        chain.push(branch);
        block = branch.dest(rewriter);
    }
    let mut next = chain.pop()?;
    for branch in chain.into_iter().rev() {
        let (home, end) = (rewriter.block_of(branch.op()), step(rewriter, &branch.target(rewriter), next));
        replace_with_branch(rewriter, branch.op(), &end);
        next = BranchOp::wrap(rewriter.last_op(home)?);
    }
    Some(step(rewriter, target, next))
}
