//! Puts the blocks of a region in an order in which only the edges that close a cycle lead backwards.

use std::ops::Range;

use foldry::prelude::*;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Position;

#[derive(Clone, Copy)]
pub struct OrderedBlock {
    pub block: Block,
    /// The place in the order of the last block that has an edge back to this one.
    pub last_back_edge: Option<usize>,
}

/// The blocks that the entry leads to, in reverse postorder. The others are added to `unreachable` if
/// they have tensors, since no order puts their definitions before their uses.
pub fn order(ir: &Ir, region: Region, unreachable: &mut Vec<Block>) -> SmallVec<[OrderedBlock; 1]> {
    let ordered = |block| OrderedBlock { block, last_back_edge: None };
    let Some(entry) = ir.entry_block(region) else { return SmallVec::new() };
    if ir.next_block(entry).is_none() {
        return [ordered(entry)].into();
    }
    let mut places = FxHashMap::from_iter([(entry, 0)]);
    let (mut blocks, mut stack) = (SmallVec::<[OrderedBlock; 1]>::new(), vec![(entry, ir.block_successors(entry))]);
    while let Some((block, successors)) = stack.last_mut() {
        match successors.find(|successor| !places.contains_key(successor)) {
            Some(next) => {
                places.insert(next, 0);
                stack.push((next, ir.block_successors(next)));
            }
            None => {
                blocks.push(ordered(*block));
                stack.pop();
            }
        }
    }
    blocks.reverse();
    places.extend(blocks.iter().enumerate().map(|(place, ordered)| (ordered.block, place)));
    for place in 0..blocks.len() {
        for target in ir.block_successors(blocks[place].block).map(|block| places[&block]) {
            if target <= place {
                blocks[target].last_back_edge = Some(place);
            }
        }
    }
    let others = ir.blocks(region).filter(|block| !places.contains_key(block));
    if others.clone().any(|block| has_tensors(ir, block)) {
        unreachable.extend(others);
    }
    blocks
}

fn has_tensors(ir: &Ir, block: Block) -> bool {
    let is_in = |op: Op| {
        ir.operand_types(op).chain(ir.result_types(op)).any(Type::is_tensor)
            || ir.regions(op).iter().flat_map(|&region| ir.blocks(region)).any(|inner| has_tensors(ir, inner))
    };
    ir.argument_types(block).any(Type::is_tensor) || ir.ops(block).any(is_in)
}

/// For each block of a region without cycles, what lies between it and the first of its successors. `starts` has the
/// position of each block, if there are several.
pub fn bypassed(ir: &Ir, order: &[OrderedBlock], starts: &[Position], end: Position) -> Vec<(Block, Range<Position>)> {
    if order.len() < 2 || order.iter().any(|ordered| ordered.last_back_edge.is_some()) {
        return Vec::new();
    }
    let start_of: FxHashMap<Block, Position> = order.iter().map(|it| it.block).zip(starts.iter().copied()).collect();
    let resumes_at = |block| ir.block_successors(block).map(|next| start_of[&next]).min().unwrap_or(end);
    order.iter().zip(&starts[1..]).map(|(ordered, &next)| (ordered.block, next..resumes_at(ordered.block))).collect()
}

/// Whether it is known which operand each edge of the region passes to which argument.
pub fn has_known_edges(ir: &Ir, region: Region) -> bool {
    let is_known = |op: Op| {
        let wanted = ir.successors(op).map(|block| ir.arguments(block).len());
        let passes_all = |branch: AnyBranch| branch.all_successor_operands(ir).iter().map(|it| it.len()).eq(wanted);
        ir.successors(op).len() == 0 || ir.interface(op).is_some_and(passes_all)
    };
    ir.blocks(region).filter_map(|block| ir.last_op(block)).all(is_known)
}
