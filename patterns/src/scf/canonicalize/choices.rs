//! The patterns of `scf.if`, `scf.index_switch` and `scf.execute_region`.

use foldry::prelude::*;

use super::{combine, flow, ops_within, replace_used, run_once, skip};
use crate::arith::{SelectOp, XOrIOp};
use crate::cf::canonicalize::facts::{Uses, assume, constant_int, uses_among};
use crate::cf::canonicalize::{canonicalize, ensure, only_op, replace_with_branch};
use crate::cf::{BranchOp, Target};
use crate::scf::{ExecuteRegionOp, IfOp, IndexSwitchOp, YieldOp};

canonicalize!(IfOp {
    IfOnNegation: swap_sides,
    CombineWithEarlierIfs: combine::with_earlier,
    IfOnConstant: take_constant,
    AssumeIfCondition: assume_condition,
    IfToSelect: select_results,
    SimplifyIfResults: flow::simplify::<IfOp>,
    CombineNestedIfs: combine::nested,
    CombineWithLaterIfs: combine::with_later,
    DropEmptyElse: drop_empty_else,
});

canonicalize!(IndexSwitchOp {
    IndexSwitchOnConstant: take_case,
    SimplifyIndexSwitchResults: flow::simplify::<IndexSwitchOp>
});

canonicalize!(ExecuteRegionOp {
    InlineBlock: inline_block,
    InlineBlocks: inline_blocks,
    SimplifyExecuteRegionResults: flow::simplify::<ExecuteRegionOp>,
});

/// The condition of which this one is the negation.
pub(super) fn negated(ir: &Ir, condition: Value) -> Option<Value> {
    let xor = ir.defined_by::<XOrIOp>(condition)?;
    constant_int(ir, xor.rhs(ir))?.is_one().then(|| xor.lhs(ir))
}

fn swap_sides(rewriter: &mut Rewriter, op: IfOp) -> Option<()> {
    let (yes, no) = (op.then_block(rewriter), op.else_block(rewriter)?);
    let condition = negated(rewriter, op.condition(rewriter))?;
    // `arith` folds a double negation. Waiting for that keeps a cycle of negations from being followed forever.
    ensure(negated(rewriter, condition).is_none())?;
    let (first, second) = (op.then_region(rewriter), op.else_region(rewriter));
    rewriter.move_block(yes, second, None);
    rewriter.move_block(no, first, None);
    rewriter.set_operand(Use { op: op.op(), index: 0 }, condition);
    Some(())
}

fn take_constant(rewriter: &mut Rewriter, op: IfOp) -> Option<()> {
    let holds = constant_int(rewriter, op.condition(rewriter))?.is_one();
    match if holds { Some(op.then_block(rewriter)) } else { op.else_block(rewriter) } {
        Some(block) => run_once(rewriter, op.op(), block, &[]),
        None => skip(rewriter, op.op(), ValueList::new()),
    }
}

/// The uses of a value at any depth in the only block of a region.
pub(super) fn uses_within(ir: &Ir, value: Value, block: Block) -> Uses {
    uses_among(ir, value, ops_within(ir, block), |user| ir.ancestor_in(user, ir.region_of(block)).is_some())
}

/// Inside each region, the condition is a constant.
fn assume_condition(rewriter: &mut Rewriter, op: IfOp) -> Option<()> {
    let condition = op.condition(rewriter);
    ensure(!rewriter.has_one_use(condition) && constant_int(rewriter, condition).is_none())?;
    let sides = [(true, Some(op.then_block(rewriter))), (false, op.else_block(rewriter))];
    let done = sides.map(|(side, block)| assume(rewriter, uses_within(rewriter, condition, block?), side));
    done[0].or(done[1])
}

/// A result that is one of two different values from outside is a select.
fn select_results(rewriter: &mut Rewriter, op: IfOp) -> Option<()> {
    let ends = [op.then_yield(rewriter), op.else_yield(rewriter)?].map(YieldOp::op);
    let (condition, mut done) = (op.condition(rewriter), None);
    for (index, result) in op.results(rewriter).enumerate() {
        let [yes, no] = ends.map(|end| rewriter.operand(end, index));
        if yes != no
            && rewriter.has_uses(result)
            && [yes, no].iter().all(|&it| flow::is_from_outside(rewriter, op.op(), it))
        {
            let chosen = SelectOp::create(rewriter, condition, yes, no).result(rewriter);
            done = replace_used(rewriter, result, chosen);
        }
    }
    done
}

fn drop_empty_else(rewriter: &mut Rewriter, op: IfOp) -> Option<()> {
    let block = op.else_block(rewriter).filter(|_| op.results(rewriter).len() == 0)?;
    only_op(rewriter, block)?;
    rewriter.erase_blocks(&[block]);
    Some(())
}

fn take_case(rewriter: &mut Rewriter, op: IndexSwitchOp) -> Option<()> {
    let value = constant_int(rewriter, op.arg(rewriter))?.to_i64()?;
    run_once(rewriter, op.op(), op.block_for(rewriter, value), &[])
}

fn inline_block(rewriter: &mut Rewriter, op: ExecuteRegionOp) -> Option<()> {
    let block = rewriter.single_block(op.region(rewriter)).filter(|_| !op.no_inline(rewriter))?;
    rewriter.cast::<YieldOp>(rewriter.last_op(block)?)?;
    run_once(rewriter, op.op(), block, &[])
}

fn has_blocks_to_inline(ir: &Ir, op: ExecuteRegionOp) -> bool {
    // An unknown terminator may leave the region, and would then leave the one around it.
    let is_known = |block| {
        ir.last_op(block).is_some_and(|end| !ir.has_trait(end, Traits::UNKNOWN) || ir.successors(end).len() > 0)
    };
    !op.no_inline(ir) && ir.single_block(op.region(ir)).is_none() && ir.blocks(op.region(ir)).all(is_known)
}

/// Makes the blocks of the op part of the region around it, if that may have several. All such ops in the rest of
/// the block go too, last first, so that splitting the block moves each op once.
fn inline_blocks(rewriter: &mut Rewriter, op: ExecuteRegionOp) -> Option<()> {
    let parent = rewriter.parent(op.op())?;
    let is_function = rewriter.definition(parent).attribute_slot("function_type").is_some();
    ensure(is_function && !rewriter.has_trait(parent, Traits::SINGLE_BLOCK) || rewriter.is::<ExecuteRegionOp>(parent))?;
    ensure(has_blocks_to_inline(rewriter, op))?;
    let rest = std::iter::successors(Some(op.op()), |&op| rewriter.next_op(op)).filter_map(|op| rewriter.cast(op));
    let all: Vec<ExecuteRegionOp> = rest.filter(|&op| has_blocks_to_inline(rewriter, op)).collect();
    for op in all.into_iter().rev() {
        let (before, region, entry) = (rewriter.block_of(op.op()), op.region(rewriter), op.entry_block(rewriter));
        let (after, location) = (rewriter.split_block(op.op()), rewriter.location(op.op()));
        let ends = rewriter.blocks(region).filter_map(|block| rewriter.cast(rewriter.last_op(block)?));
        for end in ends.collect::<Vec<YieldOp>>() {
            replace_with_branch(rewriter, end.op(), &Target::new(after, end.results(rewriter)));
        }
        let outer = rewriter.region_of(before);
        rewriter.move_blocks(region, outer, Some(after));
        rewriter.create(InsertionPoint::End(before), &mut OpState { location, ..BranchOp::state(&[], entry) });
        let types: TypeList = rewriter.result_types(op.op()).collect();
        let arguments: ValueList = types.into_iter().map(|ty| rewriter.add_argument(after, ty, location)).collect();
        rewriter.replace(op.op(), &arguments);
    }
    Some(())
}
