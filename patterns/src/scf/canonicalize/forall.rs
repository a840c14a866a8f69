//! The patterns of `scf.forall`.

use foldry::prelude::*;

use super::trips::{Trips, trips};
use super::{can_replace, casts, rebuild, replace_used, skip, splice};
use crate::cf::canonicalize::facts::integer;
use crate::cf::canonicalize::{canonicalize, ensure};
use crate::memref::index_list::Mixed;
use crate::scf::{Dimension, ForallOp};
use crate::tensor::{DimOp, InsertSliceOp, ParallelInsertSliceOp};

canonicalize!(ForallOp {
    DimOfForall at DimOp: dim_of_output,
    ShareUncastTensors: casts::share_uncast,
    StaticForallBounds: make_bounds_static,
    DropIdleOutputs: drop_idle_outputs,
    DropShortForallDimensions: drop_short_dimensions,
    FixForallCounters: fix_counters,
});

/// A result has the sizes of its output.
fn dim_of_output(rewriter: &mut Rewriter, dim: DimOp) -> Option<()> {
    let Definition::Result(source, index) = rewriter.definition_of(dim.source(rewriter)) else { return None };
    let output = rewriter.cast::<ForallOp>(source)?.outputs(rewriter).nth(index)?;
    ensure(rewriter.defining_op(output) != Some(source))?;
    rewriter.set_operand(Use { op: dim.op(), index: 0 }, output);
    Some(())
}

/// Replaces a loop with one over other dimensions that has the outputs for which `is_kept` holds.
fn replace(rewriter: &mut Rewriter, op: ForallOp, dimensions: &[Dimension], is_kept: impl Fn(usize) -> bool) {
    let pairs = op.outputs(rewriter).zip(op.results(rewriter)).enumerate();
    let (outputs, results): (ValueList, ValueList) = pairs.filter(|&(index, _)| is_kept(index)).map(|it| it.1).unzip();
    let mut state = ForallOp::state_with(rewriter, dimensions, &outputs);
    state.discardable = rewriter.discardable_attributes(op.op()).into();
    op.mapping_attr(rewriter).into_iter().for_each(|mapping| state.set_attribute("mapping", mapping));
    let new = rebuild(rewriter, op.op(), &mut state);
    results.into_iter().zip(rewriter.results(new)).for_each(|(old, new)| rewriter.replace_all_uses(old, new));
    rewriter.erase(op.op());
}

fn make_bounds_static(rewriter: &mut Rewriter, op: ForallOp) -> Option<()> {
    let fold = |bound: Mixed| bound.constant(rewriter).filter(|&number| number != DYNAMIC).map_or(bound, Mixed::Static);
    let old = op.dimensions(rewriter);
    let new: Vec<Dimension> =
        old.iter().map(|it| Dimension { lower: fold(it.lower), upper: fold(it.upper), step: fold(it.step) }).collect();
    ensure(new != old)?;
    replace(rewriter, op, &new, |_| true);
    Some(())
}

/// Whether all that the loop does at its end is known.
fn has_known_writes(ir: &Ir, op: ForallOp) -> bool {
    ir.ops(op.in_parallel_op(ir).block(ir)).all(|write| ir.is::<ParallelInsertSliceOp>(write))
}

/// Drops the outputs that are never written, and those whose result is unused.
fn drop_idle_outputs(rewriter: &mut Rewriter, op: ForallOp) -> Option<()> {
    let ir = rewriter.ir();
    ensure(has_known_writes(ir, op))?;
    let (end, rank, body) = (op.in_parallel_op(ir), op.rank(ir), op.body(ir));
    let is_write = |place: Use| place.index == 1 && ir.parent(place.op) == Some(end.op());
    let is_needed = |(shared, result)| ir.has_uses(result) && ir.uses(shared).any(is_write);
    let needed: Vec<bool> = op.shared_outputs(ir).zip(op.results(ir)).map(is_needed).collect();
    ensure(needed.contains(&false))?;
    can_replace(ir, op.op(), op.outputs(ir))?;
    let triples = op.outputs(ir).zip(op.shared_outputs(ir)).zip(op.results(ir));
    let idle: Vec<_> = triples.zip(&needed).filter(|&(_, &needed)| !needed).map(|(triple, _)| triple).collect();
    let writes = idle.iter().flat_map(|&((_, shared), _)| ir.uses(shared)).filter(|&place| is_write(place));
    for write in writes.collect::<Vec<Use>>() {
        rewriter.erase(write.op);
    }
    for ((output, shared), result) in idle {
        rewriter.replace_all_uses(shared, output);
        rewriter.replace_all_uses(result, output);
    }
    rewriter.retain_arguments(body, |index| index < rank || needed[index - rank]);
    replace(rewriter, op, &op.dimensions(rewriter), |index| needed[index]);
    Some(())
}

/// Removes a loop with an empty dimension, and the dimensions that have one point. A loop that is mapped to a
/// device keeps its dimensions.
fn drop_short_dimensions(rewriter: &mut Rewriter, op: ForallOp) -> Option<()> {
    ensure(op.mapping(rewriter).is_none_or(<[_]>::is_empty))?;
    let (mut dimensions, body) = (op.dimensions(rewriter), op.body(rewriter));
    let counts: Vec<Option<Trips>> = dimensions.iter().map(|&it| trips(rewriter, it, true)).collect();
    if counts.contains(&Some(Trips::Never)) {
        return skip(rewriter, op.op(), op.outputs(rewriter).collect());
    }
    if counts.is_empty() {
        return run_once(rewriter, op);
    }
    ensure(counts.contains(&Some(Trips::Once)))?;
    fix_counters(rewriter, op);
    rewriter.retain_arguments(body, |index| counts.get(index) != Some(&Some(Trips::Once)));
    let mut counts = counts.into_iter();
    dimensions.retain(|_| counts.next() != Some(Some(Trips::Once)));
    replace(rewriter, op, &dimensions, |_| true);
    Some(())
}

/// A counter that has one value is its lower bound.
fn fix_counters(rewriter: &mut Rewriter, op: ForallOp) -> Option<()> {
    let (body, mut done) = (op.body(rewriter), None);
    for (index, dimension) in op.dimensions(rewriter).into_iter().enumerate() {
        let counter = rewriter.argument(body, index);
        if rewriter.has_uses(counter) && trips(rewriter, dimension, true) == Some(Trips::Once) {
            let lower = match dimension.lower {
                Mixed::Static(number) => integer(rewriter, Type::index(), number),
                Mixed::Dynamic(value) => value,
            };
            done = replace_used(rewriter, counter, lower);
        }
    }
    done
}

/// Replaces a loop without dimensions with its body, and each of its writes with a `tensor.insert_slice`.
fn run_once(rewriter: &mut Rewriter, op: ForallOp) -> Option<()> {
    ensure(has_known_writes(rewriter, op))?;
    can_replace(rewriter, op.op(), op.outputs(rewriter))?;
    let (end, body) = (op.in_parallel_op(rewriter), op.body(rewriter));
    let outputs: ValueList = op.outputs(rewriter).collect();
    let mut results = outputs.clone();
    rewriter.point = InsertionPoint::Before(end.op());
    for write in rewriter.ops(end.block(rewriter)).collect::<Vec<Op>>() {
        let Definition::Argument(_, index) = rewriter.definition_of(rewriter.operand(write, 1)) else { continue };
        // The two ops have the same operands and attributes.
        let mut state = OpState { definition: InsertSliceOp::DEFINITION, ..rewriter.state_of(write) };
        state.operands[1] = results[index];
        state.result_types.push(rewriter.type_of(results[index]));
        let inserted = rewriter.insert(&mut state);
        results[index] = rewriter.result(inserted, 0);
    }
    rewriter.point = InsertionPoint::Before(op.op());
    splice(rewriter, body, InsertionPoint::Before(op.op()), &outputs);
    rewriter.replace(op.op(), &results);
    Some(())
}
