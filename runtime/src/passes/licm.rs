//! `--loop-invariant-code-motion`: moves out of loops what every iteration would compute alike.

use crate::ir::{AnyLoopLike, Block, DominatorTree, InsertionPoint, Ir, Op, Traits};

/// Moves each op that uses only values from outside its loop to just before that loop, inner loops first. An op that
/// touches memory, may trap or may run forever stays. Returns the number of moves.
pub fn hoist_loop_invariants(ir: &mut Ir, op: Op) -> usize {
    ir.for_each_scope(op, hoist_in_scope).into_iter().sum()
}

pub(super) fn hoist_in_scope(ir: &mut Ir, scope: Op) -> usize {
    let mut loops = Vec::new();
    ir.walk_scope(scope, &mut |op| {
        if !ir.regions(op).is_empty() && !ir.has_trait(op, Traits::ISOLATED_FROM_ABOVE) {
            loops.extend(ir.interface::<AnyLoopLike>(op));
        }
    });
    // A loop's own invariants lie before it by the time that the loop around it is looked at.
    loops.into_iter().rev().map(|each| hoist_from_loop(ir, each)).sum()
}

fn hoist_from_loop(ir: &mut Ir, each: AnyLoopLike) -> usize {
    let mut moves = 0;
    for index in each.loop_regions(ir) {
        let region = ir.regions(each.op)[index];
        if let Some(block) = ir.single_block(region) {
            moves += hoist_from_block(ir, block, each.op);
            continue;
        }
        // In this order each definition is looked at before its uses.
        for block in DominatorTree::new(ir, region).preorder() {
            moves += hoist_from_block(ir, block, each.op);
        }
    }
    moves
}

fn hoist_from_block(ir: &mut Ir, block: Block, before: Op) -> usize {
    let (mut next, mut moves, depth) = (ir.first_op(block), 0, ir.depth(block));
    while let Some(op) = next {
        next = ir.next_op(op);
        if !ir.definition(op).traits.intersects(Traits::TERMINATOR | Traits::SYMBOL)
            && is_invariant(ir, op, depth)
            && ir.is_effect_free(op)
            && ir.is_speculatable(op)
        {
            ir.move_op(op, InsertionPoint::Before(before));
            moves += 1;
        }
    }
    moves
}

/// Whether an op and those inside it use no value of the region at `depth` around them. Any other value that they can
/// see is from outside the loop, or their own.
fn is_invariant(ir: &Ir, op: Op, depth: usize) -> bool {
    let mut inner = ir.regions(op).iter().flat_map(|&region| ir.blocks(region)).flat_map(|block| ir.ops(block));
    ir.operands(op).all(|value| ir.depth(ir.defining_block(value)) != depth)
        && inner.all(|op| is_invariant(ir, op, depth))
}
