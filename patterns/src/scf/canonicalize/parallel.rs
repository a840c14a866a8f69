//! The patterns of `scf.parallel`.

use foldry::prelude::*;

use super::trips::{Trips, dimension, trips};
use super::{can_replace, flow, move_to_new_argument, rebuild, replace_used, skip, splice};
use crate::cf::canonicalize::{canonicalize, ensure};
use crate::scf::{ParallelOp, regions};

canonicalize!(ParallelOp { DropShortParallelDimensions: drop_short_dimensions, MergeParallelLoops: merge_nested });

/// The lower bound, the upper bound and the step of each counter.
fn ranges(ir: &Ir, op: ParallelOp) -> impl Iterator<Item = [Value; 3]> {
    op.lower_bound(ir).zip(op.upper_bound(ir)).zip(op.step(ir)).map(|((lower, upper), step)| [lower, upper, step])
}

/// Replaces a loop with one over these ranges, which has the blocks of `source`.
fn replace(rewriter: &mut Rewriter, op: ParallelOp, ranges: &[[Value; 3]], source: ParallelOp) {
    let [lower, upper, step] = [0, 1, 2].map(|part| ranges.iter().map(|range| range[part]).collect::<ValueList>());
    let (types, inits): (TypeList, ValueList) =
        (rewriter.result_types(op.op()).collect(), op.init_vals(rewriter).collect());
    let new = rebuild(rewriter, source.op(), &mut ParallelOp::state(&types, &lower, &upper, &step, &inits));
    let results: ValueList = rewriter.results(new).collect();
    rewriter.replace(op.op(), &results);
}

/// Removes a loop with an empty dimension, and the dimensions that have one point.
fn drop_short_dimensions(rewriter: &mut Rewriter, op: ParallelOp) -> Option<()> {
    let count = |[lower, upper, step]: [Value; 3]| trips(rewriter, dimension(lower, upper, step), true);
    let counts: Vec<Option<Trips>> = ranges(rewriter, op).map(count).collect();
    if counts.contains(&Some(Trips::Never)) {
        return skip(rewriter, op.op(), op.init_vals(rewriter).collect());
    }
    ensure(counts.contains(&Some(Trips::Once)))?;
    if counts.iter().all(|&count| count == Some(Trips::Once)) {
        return run_once(rewriter, op);
    }
    let (body, mut kept) = (op.body(rewriter), Vec::new());
    for (index, range) in ranges(rewriter, op).collect::<Vec<_>>().into_iter().enumerate() {
        match (counts[index], rewriter.argument(body, index)) {
            (Some(Trips::Once), counter) => _ = replace_used(rewriter, counter, range[0]),
            _ => kept.push(range),
        }
    }
    rewriter.retain_arguments(body, |index| counts[index] != Some(Trips::Once));
    replace(rewriter, op, &kept, op);
    Some(())
}

/// Replaces a loop with its body, and each result with one reduction.
fn run_once(rewriter: &mut Rewriter, op: ParallelOp) -> Option<()> {
    let (ir, point) = (rewriter.ir(), InsertionPoint::Before(op.op()));
    let (reduce, body, lower) = (op.reduce_op(ir), op.body(ir), op.lower_bound(ir).collect::<ValueList>());
    let blocks: Vec<Block> = reduce.reductions(ir).iter().map(|&region| regions::block(ir, region)).collect();
    let ends = blocks.iter().map(|&block| regions::terminator(ir, block)).chain([reduce.op(), op.op()]);
    can_replace(ir, op.op(), ends.flat_map(|end| ir.operands(end)))?;
    rewriter.inline_block(body, point, &lower);
    let mut results = ValueList::new();
    for (index, block) in blocks.into_iter().enumerate() {
        let pair = [rewriter.operand(op.op(), 3 * lower.len() + index), rewriter.operand(reduce.op(), index)];
        results.extend(splice(rewriter, block, point, &pair));
    }
    rewriter.erase(reduce.op());
    rewriter.replace(op.op(), &results);
    Some(())
}

/// Two loops without results, of which the inner is all of the outer and has bounds from outside, are one.
fn merge_nested(rewriter: &mut Rewriter, outer: ParallelOp) -> Option<()> {
    let (ir, body) = (rewriter.ir(), outer.body(rewriter));
    let inner = ir.cast::<ParallelOp>(ir.first_op(body)?)?;
    ensure(ir.next_op(inner.op()) == ir.last_op(body) && outer.results(ir).len() + inner.results(ir).len() == 0)?;
    ensure(ir.operands(inner.op()).all(|bound| flow::is_from_outside(ir, outer.op(), bound)))?;
    let all: Vec<[Value; 3]> = ranges(ir, outer).chain(ranges(ir, inner)).collect();
    let inner_body = inner.body(ir);
    let (counters, replaced): (ValueList, _) =
        (ir.arguments(body).chain(ir.arguments(inner_body)).collect(), ir.arguments(inner_body).len());
    counters.into_iter().for_each(|counter| move_to_new_argument(rewriter, counter, inner_body));
    rewriter.retain_arguments(inner_body, |index| index >= replaced);
    replace(rewriter, outer, &all, inner);
    Some(())
}
