//! Making one `scf.if` of several that follow each other, or of one inside another.

use std::iter::successors;

use foldry::prelude::*;

use super::choices::{negated, uses_within};
use super::{ops_within, rebuild, run_once, splice};
use crate::arith::SelectOp;
use crate::cf::canonicalize::facts::boolean;
use crate::cf::canonicalize::{ensure, only_op};
use crate::scf::regions::terminator;
use crate::scf::{IfOp, YieldOp};

/// An op must be made anew to get more results, and is then looked over again. So one with more results or ops than
/// this is not joined by each next op that has results, but takes in all that follow when the driver returns to it.
const LARGE: usize = 32;

fn is_large(ir: &Ir, op: IfOp) -> bool {
    let mut ops = [Some(op.then_block(ir)), op.else_block(ir)].into_iter().flatten().flat_map(|it| ops_within(ir, it));
    op.results(ir).len() > LARGE || ops.nth(LARGE).is_some()
}

/// The condition without a negation around it, and whether it had none.
fn sense(ir: &Ir, op: IfOp) -> (Value, bool) {
    let condition = op.condition(ir);
    negated(ir, condition).map_or((condition, true), |inner| (inner, false))
}

/// `other` as an `scf.if` on the condition of `op`, or on its negation.
fn partner(ir: &Ir, op: IfOp, other: Option<Op>) -> Option<IfOp> {
    ir.cast(other?).filter(|&other| sense(ir, other).0 == sense(ir, op).0)
}

pub(super) fn with_earlier(rewriter: &mut Rewriter, op: IfOp) -> Option<()> {
    let ir = rewriter.ir();
    let earlier = |&next: &IfOp| {
        let is_free = op.results(ir).len() == 0 && next.results(ir).len() == 0;
        partner(ir, next, ir.previous_op(next.op())).filter(|&it| is_free || !is_large(ir, it))
    };
    let mut run: Vec<IfOp> = successors(earlier(&op), earlier).collect();
    let first = run.pop()?;
    run.reverse();
    run.push(op);
    combine(rewriter, first, &run)
}

pub(super) fn with_later(rewriter: &mut Rewriter, op: IfOp) -> Option<()> {
    let ir = rewriter.ir();
    let later = |&op: &IfOp| partner(ir, op, ir.next_op(op.op()));
    let run: Vec<IfOp> = successors(later(&op).filter(|_| is_large(ir, op)), later).collect();
    combine(rewriter, op, &run)
}

/// Moves the work of `others`, which follow `first`, into its regions.
fn combine(rewriter: &mut Rewriter, first: IfOp, others: &[IfOp]) -> Option<()> {
    ensure(!others.is_empty())?;
    let (regions, first_sense) = ([first.then_region(rewriter), first.else_region(rewriter)], sense(rewriter, first).1);
    let mut added = [ValueList::new(), ValueList::new()];
    for &other in others {
        let mut blocks = [Some(other.then_block(rewriter)), other.else_block(rewriter)];
        if sense(rewriter, other).1 != first_sense {
            blocks.reverse();
        }
        for (side, block) in blocks.into_iter().enumerate().filter_map(|(side, block)| Some((side, block?))) {
            let end = end_of(rewriter, regions[side]);
            added[side].extend(splice(rewriter, block, InsertionPoint::Before(end), &[]));
        }
    }
    let mut combined = first.op();
    if !added[0].is_empty() {
        for (region, added) in regions.into_iter().zip(added) {
            let end = end_of(rewriter, region);
            let yielded: ValueList = rewriter.operands(end).chain(added).collect();
            rewriter.set_operands(end, &yielded);
        }
        let (mut state, old) = (rewriter.state_of(combined), rewriter.results(combined));
        state.result_types.extend(others.iter().flat_map(|other| rewriter.result_types(other.op())));
        let old: ValueList = old.chain(others.iter().flat_map(|other| other.results(rewriter))).collect();
        rewriter.point = InsertionPoint::Before(combined);
        combined = rebuild(rewriter, combined, &mut state);
        old.into_iter().zip(rewriter.results(combined)).for_each(|(old, new)| rewriter.replace_all_uses(old, new));
        rewriter.erase(first.op());
    }
    others.iter().for_each(|other| rewriter.erase(other.op()));
    use_yielded_values(rewriter, combined);
    Some(())
}

/// The `scf.yield` of a region, which gets a block if it has none.
fn end_of(rewriter: &mut Rewriter, region: Region) -> Op {
    if let Some(block) = rewriter.entry_block(region) {
        return terminator(rewriter, block);
    }
    let (block, location) = (rewriter.append_block(region, &[]), rewriter.location);
    rewriter.create(InsertionPoint::End(block), &mut OpState { location, ..YieldOp::state(&[]) })
}

/// Makes the ops that have moved into `op`, and use its results, use what their region yields for those.
fn use_yielded_values(ir: &mut Ir, op: Op) {
    if ir.results(op).len() == 0 {
        return;
    }
    let op = IfOp::wrap(op);
    for block in [Some(op.then_block(ir)), op.else_block(ir)].into_iter().flatten() {
        let end = terminator(ir, block);
        // In order, since a later result may be yielded as an earlier one.
        for (index, result) in op.results(ir).enumerate() {
            let yielded = ir.operand(end, index);
            uses_within(ir, result, block).into_iter().for_each(|place| ir.set_operand(place, yielded));
        }
    }
}

/// An op that holds nothing but another, and yields what that does if either condition is false, tests both.
pub(super) fn nested(rewriter: &mut Rewriter, outer: IfOp) -> Option<()> {
    let ir = rewriter.ir();
    let (inner, end) = (ir.cast::<IfOp>(ir.first_op(outer.then_block(ir))?)?, outer.then_yield(ir).op());
    ensure(ir.next_op(inner.op()) == Some(end))?;
    let empty_else = |op: IfOp| op.else_block(ir).map_or(Some(None), |block| only_op(ir, block).map(Some));
    let (outer_else, inner_else) = (empty_else(outer)?, empty_else(inner)?);
    for (position, value) in ir.operands(end).enumerate() {
        let Definition::Result(source, index) = ir.definition_of(value) else { return None };
        ensure(source == inner.op() && ir.operand(inner_else?, index) == ir.operand(outer_else?, position))?;
    }
    let (first, second) = (outer.condition(ir), inner.condition(ir));
    run_once(rewriter, inner.op(), inner.then_block(rewriter), &[])?;
    // Not `arith.andi`: where the first condition is false, the second may be poison.
    let never = boolean(rewriter, false);
    let both = SelectOp::create(rewriter, first, second, never).result(rewriter);
    rewriter.set_operand(Use { op: outer.op(), index: 0 }, both);
    Some(())
}
