//! The patterns of `scf.while`.

use foldry::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{add_argument_like, flow, keep_results, move_to_new_argument, ops_within, rebuild, splice};
use crate::arith::CmpIOp;
use crate::cf::canonicalize::facts::{assume, boolean};
use crate::cf::canonicalize::{canonicalize, ensure, only_op};
use crate::scf::{IfOp, WhileOp};

canonicalize!(WhileOp {
    AssumeWhileCondition: assume_condition,
    AssumeWhileComparison: assume_comparison,
    AlignWhileArguments: align_arguments,
    MoveIfIntoBody: move_if_into_body,
    SimplifyWhileValues: flow::simplify::<WhileOp>,
});

/// The arguments of the second region to which `scf.condition` passes `value`.
fn receivers(ir: &Ir, op: WhileOp, value: Value) -> ValueList {
    let pairs = op.condition_op(ir).args(ir).zip(ir.arguments(op.after_block(ir)));
    pairs.filter(|&(sent, _)| sent == value).map(|(_, argument)| argument).collect()
}

/// Where the condition is passed to the second region, it is true.
fn assume_condition(rewriter: &mut Rewriter, op: WhileOp) -> Option<()> {
    let arguments = receivers(rewriter, op, op.condition_op(rewriter).condition(rewriter));
    assume(rewriter, arguments.into_iter().flat_map(|argument| rewriter.uses(argument)).collect(), true)
}

/// The comparison that is the condition holds in the second region too.
fn assume_comparison(rewriter: &mut Rewriter, op: WhileOp) -> Option<()> {
    let ir = rewriter.ir();
    let known = ir.defined_by::<CmpIOp>(op.condition_op(ir).condition(ir))?;
    let (sides, predicate) = ([known.lhs(ir), known.rhs(ir)], known.predicate(ir));
    let mut decided = Vec::new();
    for side in [0, 1] {
        for place in receivers(ir, op, sides[side]).into_iter().flat_map(|argument| ir.uses(argument)) {
            if let Some(again) = ir.cast::<CmpIOp>(place.op)
                && place.index == side
                && ir.operand(place.op, 1 - side) == sides[1 - side]
                && [predicate, predicate.negated()].contains(&again.predicate(ir))
            {
                decided.push((place.op, again.predicate(ir) == predicate));
            }
        }
    }
    ensure(!decided.is_empty())?;
    for (comparison, truth) in decided {
        let constant = boolean(rewriter, truth);
        rewriter.replace(comparison, &[constant]);
    }
    Some(())
}

/// If `scf.condition` passes on the arguments of the first region in another order, it gets their order.
fn align_arguments(rewriter: &mut Rewriter, op: WhileOp) -> Option<()> {
    let ir = rewriter.ir();
    let (before, after, condition) = (op.before_block(ir), op.after_block(ir), op.condition_op(ir));
    ensure(condition.args(ir).len() == ir.arguments(before).len())?;
    ensure(
        condition.args(ir).all(|value| ir.defining_op(value).is_none()) && !condition.args(ir).eq(ir.arguments(before)),
    )?;
    let positions: FxHashMap<Value, usize> = condition.args(ir).zip(0..).collect();
    let order: Vec<usize> = ir.arguments(before).map(|it| positions.get(&it).copied()).collect::<Option<_>>()?;
    let operands: ValueList = std::iter::once(condition.condition(ir)).chain(ir.arguments(before)).collect();
    rewriter.set_operands(condition.op(), &operands);
    for &position in &order {
        let old = rewriter.argument(after, position);
        move_to_new_argument(rewriter, old, after);
    }
    rewriter.retain_arguments(after, |index| index >= order.len());
    keep_results(rewriter, op.op(), &order);
    Some(())
}

/// An `scf.if` on the loop's condition that ends the first region, and has no work for the last trip, starts the
/// second region instead.
fn move_if_into_body(rewriter: &mut Rewriter, op: WhileOp) -> Option<()> {
    let ir = rewriter.ir();
    let (before, after, end) = (op.before_block(ir), op.after_block(ir), op.condition_op(ir));
    let choice = ir.cast::<IfOp>(ir.previous_op(end.op())?).filter(|it| it.condition(ir) == end.condition(ir))?;
    ensure(choice.else_block(ir).is_none_or(|block| only_op(ir, block).is_some()))?;
    ensure(choice.results(ir).flat_map(|result| ir.uses(result)).all(|it| it.op == end.op() && it.index > 0))?;

    let (work, mut seen) = (choice.then_block(ir), FxHashSet::default());
    let places =
        ops_within(ir, work).flat_map(|op| ir.operands(op).enumerate().map(move |(index, it)| (Use { op, index }, it)));
    let captures: Vec<(Use, Value)> = places.filter(|&(_, value)| ir.defining_block(value) == before).collect();
    let captured: ValueList = captures.iter().map(|&(_, value)| value).filter(|&value| seen.insert(value)).collect();
    let passed: FxHashMap<Value, Value> =
        captured.iter().map(|&it| (it, add_argument_like(rewriter, after, it))).collect();
    captures.into_iter().for_each(|(place, value)| rewriter.set_operand(place, passed[&value]));
    let yielded = splice(rewriter, work, rewriter.start_of(after), &[]);

    // The second region gets what the first side yields, and the results what the other does.
    let mut operands: ValueList = rewriter.operands(end.op()).collect();
    for (position, operand) in operands[1..].iter_mut().enumerate() {
        if let Definition::Result(source, index) = rewriter.definition_of(*operand)
            && let Some(otherwise) = choice.else_yield(rewriter).filter(|_| source == choice.op())
        {
            let argument = rewriter.argument(after, position);
            rewriter.replace_all_uses(argument, yielded[index]);
            *operand = rewriter.operand(otherwise.op(), index);
        }
    }
    operands.extend_from_slice(&captured);
    rewriter.set_operands(end.op(), &operands);
    rewriter.erase(choice.op());

    let mut state = rewriter.state_of(op.op());
    state.result_types = rewriter.argument_types(after).collect();
    let new = rebuild(rewriter, op.op(), &mut state);
    let results: ValueList = rewriter.results(new).take(op.results(rewriter).len()).collect();
    rewriter.replace(op.op(), &results);
    Some(())
}
