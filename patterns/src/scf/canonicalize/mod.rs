//! The patterns of `scf`, and the edits that they share. To choose by poison is undefined, as it is in `cf`.

mod casts;
mod choices;
mod combine;
mod flow;
mod for_loop;
mod forall;
mod parallel;
mod trips;
mod while_loop;

use foldry::prelude::*;

use super::regions::terminator;
use crate::cf::canonicalize::ensure;

/// Makes an op of `state` at the rewriter's point, and gives it the blocks of `old`.
fn rebuild(rewriter: &mut Rewriter, old: Op, state: &mut OpState) -> Op {
    let host = rewriter.block_at(rewriter.point);
    for index in 0..rewriter.regions(old).len() {
        let from = rewriter.regions(old)[index];
        let to = rewriter.create_region(host, state.definition);
        rewriter.move_blocks(from, to, None);
        state.regions.push(to);
    }
    rewriter.insert(state)
}

/// Replaces an op with one that has only the results at these positions, in their order. The others must be unused.
fn keep_results(rewriter: &mut Rewriter, op: Op, kept: &[usize]) {
    let mut state = rewriter.state_of(op);
    state.result_types = kept.iter().map(|&index| state.result_types[index]).collect();
    let new = rebuild(rewriter, op, &mut state);
    for (&index, result) in kept.iter().zip(rewriter.results(new)) {
        let old = rewriter.result(op, index);
        rewriter.replace_all_uses(old, result);
    }
    rewriter.erase(op);
}

/// Moves the ops of a block to `point` but for its terminator, whose operands are the result.
fn splice(rewriter: &mut Rewriter, block: Block, point: InsertionPoint, arguments: &[Value]) -> ValueList {
    let end = terminator(rewriter, block);
    rewriter.inline_block(block, point, arguments);
    let yielded = rewriter.operands(end).collect();
    rewriter.erase(end);
    yielded
}

/// Whether none of the values is a result of `op`. In a graph region or in unreachable code, one may be, and the op
/// cannot be replaced with it.
fn can_replace(ir: &Ir, op: Op, mut values: impl Iterator<Item = Value>) -> Option<()> {
    ensure(values.all(|value| ir.defining_op(value) != Some(op)))
}

/// Replaces an op with one run of one of its blocks.
fn run_once(rewriter: &mut Rewriter, op: Op, block: Block, arguments: &[Value]) -> Option<()> {
    can_replace(rewriter, op, rewriter.operands(terminator(rewriter, block)).chain(arguments.iter().copied()))?;
    let yielded = splice(rewriter, block, InsertionPoint::Before(op), arguments);
    rewriter.replace(op, &yielded);
    Some(())
}

/// Replaces an op with values, and drops its regions.
fn skip(rewriter: &mut Rewriter, op: Op, values: ValueList) -> Option<()> {
    can_replace(rewriter, op, values.iter().copied())?;
    rewriter.replace(op, &values);
    Some(())
}

/// Makes the uses of `old` use `new`, if there are any.
fn replace_used(ir: &mut Ir, old: Value, new: Value) -> Option<()> {
    ensure(old != new && ir.has_uses(old))?;
    ir.replace_all_uses(old, new);
    Some(())
}

/// Gives a block one more argument, with the type and the location of `value`.
fn add_argument_like(ir: &mut Ir, block: Block, value: Value) -> Value {
    ir.add_argument(block, ir.type_of(value), ir.value_location(value))
}

/// Makes the uses of a value use a new last argument of a block.
fn move_to_new_argument(ir: &mut Ir, value: Value, block: Block) {
    let argument = add_argument_like(ir, block, value);
    ir.replace_all_uses(value, argument);
}

/// The ops of a block and all that are inside them, each before those inside it.
fn ops_within(ir: &Ir, block: Block) -> impl Iterator<Item = Op> + Clone {
    let mut pending: smallvec::SmallVec<[Op; 8]> = ir.first_op(block).into_iter().collect();
    std::iter::from_fn(move || {
        let op = pending.pop()?;
        pending.extend(ir.next_op(op));
        let inner = ir.regions(op).iter().rev().flat_map(|&region| ir.blocks(region));
        pending.extend(inner.filter_map(|block| ir.first_op(block)));
        Some(op)
    })
}
