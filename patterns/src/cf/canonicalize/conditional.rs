//! The patterns of `cf.cond_br`. To branch on poison is undefined, so each may take the condition as true or false.

use foldry::prelude::*;

use super::facts::{assume, constant_int, uses_among};
use super::forward::{is_forwarder, skip_forwarders};
use super::{canonicalize, ensure, only_edge, only_op, replace_with_branch};
use crate::arith::SelectOp;
use crate::cf::{CondBranchOp, Target};
use crate::ub::UnreachableOp;

canonicalize!(CondBranchOp {
    BranchOnConstant: take_constant,
    ForwardConditionalBranch: forward,
    BranchToOneBlock: select_operands,
    AssumeBranchCondition: assume_condition,
    AvoidUnreachable: avoid_unreachable,
});

fn take(rewriter: &mut Rewriter, branch: CondBranchOp, side: bool) -> Option<()> {
    replace_with_branch(rewriter, branch.op(), &branch.target(rewriter, side));
    Some(())
}

/// Each value of the condition with the block that it leads to.
fn sides(ir: &Ir, branch: CondBranchOp) -> [(bool, Block); 2] {
    [(true, branch.true_dest(ir)), (false, branch.false_dest(ir))]
}

fn take_constant(rewriter: &mut Rewriter, branch: CondBranchOp) -> Option<()> {
    take(rewriter, branch, constant_int(rewriter, branch.condition(rewriter))?.is_one())
}

fn forward(rewriter: &mut Rewriter, branch: CondBranchOp) -> Option<()> {
    let (op, mut done) = (branch.op(), None);
    for (index, (side, block)) in sides(rewriter, branch).into_iter().enumerate() {
        if is_forwarder(rewriter, block)
            && let Some(target) = skip_forwarders(rewriter, op, &branch.target(rewriter, side))
        {
            rewriter.set_successor(Edge { op, index }, target.block);
            branch.set_successor_operands(rewriter, index, &target.operands);
            done = Some(());
        }
    }
    done
}

fn select_operands(rewriter: &mut Rewriter, branch: CondBranchOp) -> Option<()> {
    ensure(branch.true_dest(rewriter) == branch.false_dest(rewriter))?;
    let (yes, no, condition) =
        (branch.target(rewriter, true), branch.target(rewriter, false), branch.condition(rewriter));
    // Selects pay only if the block can then be merged.
    ensure(yes == no || rewriter.predecessors(yes.block).len() == 2)?;
    let choose = |(yes, no)| match yes == no {
        true => yes,
        false => SelectOp::create(rewriter, condition, yes, no).result(rewriter),
    };
    let target = Target::new(yes.block, yes.operands.into_iter().zip(no.operands).map(choose));
    replace_with_branch(rewriter, branch.op(), &target);
    Some(())
}

/// In a block that only one side leads to, the condition is a constant.
fn assume_condition(rewriter: &mut Rewriter, branch: CondBranchOp) -> Option<()> {
    let condition = branch.condition(rewriter);
    ensure(!rewriter.has_one_use(condition))?;
    let done = sides(rewriter, branch).map(|(side, block)| {
        only_edge(rewriter, block)?;
        let uses = uses_among(rewriter, condition, rewriter.ops(block), |op| rewriter.block_of(op) == block);
        assume(rewriter, uses, side)
    });
    done[0].or(done[1])
}

fn avoid_unreachable(rewriter: &mut Rewriter, branch: CondBranchOp) -> Option<()> {
    let is_unreachable = |block| only_op(rewriter, block).is_some_and(|op| rewriter.is::<UnreachableOp>(op));
    let (side, _) = sides(rewriter, branch).into_iter().find(|&(_, block)| is_unreachable(block))?;
    take(rewriter, branch, !side)
}
