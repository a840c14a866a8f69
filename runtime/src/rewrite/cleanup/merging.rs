//! Merges blocks that run the same ops and go to the same blocks. Operands that differ become new block arguments.

use std::hash::{Hash, Hasher};

use rustc_hash::{FxHashMap, FxHasher};

use crate::ir::{AnyBranch, Block, Edge, Ir, Op, Region, Use, Value, ValueList};
use crate::rewrite::equivalence::{hash_kind, is_same_kind};

/// Merges blocks in all regions of a scope. Merging may make more blocks alike, which the next call finds.
pub(in crate::rewrite) fn merge_identical_blocks(ir: &mut Ir, scope: Op) {
    let mut regions = ir.regions(scope).to_vec();
    ir.walk_scope(scope, &mut |op| regions.extend(ir.regions(op).iter().filter(|_| !ir.has_own_storage(op))));
    for region in regions {
        let groups = find_groups(ir, region);
        // A branch is rewritten once, however many of its edges get more operands.
        let mut extra: FxHashMap<Edge, Vec<Use>> = FxHashMap::default();
        let differing: Vec<_> = groups.iter().map(|group| plan(ir, group, &mut extra)).collect();
        let edges: Vec<Vec<Edge>> =
            groups.iter().map(|group| group[1..].iter().flat_map(|&block| ir.predecessors(block)).collect()).collect();
        pass_extra_operands(ir, &extra);
        for ((group, columns), edges) in groups.iter().zip(differing).zip(edges) {
            for places in columns {
                let value = ir.operand(places[0].op, places[0].index);
                let argument = ir.add_argument(group[0], ir.type_of(value), ir.value_location(value));
                places.into_iter().for_each(|place| ir.set_operand(place, argument));
            }
            edges.into_iter().for_each(|edge| ir.set_successor(edge, group[0]));
        }
        ir.erase_blocks(&groups.iter().flat_map(|group| &group[1..]).copied().collect::<Vec<_>>());
    }
}

/// The operands of the ops of a block, in order.
fn uses(ir: &Ir, block: Block) -> impl Iterator<Item = Use> {
    ir.ops(block).flat_map(|op| (0..ir.operands(op).len()).map(move |index| Use { op, index }))
}

/// For each operand in a block, the number of the value among those of the block, or `None` if it is from outside.
fn wiring(ir: &Ir, block: Block) -> Vec<Option<usize>> {
    let numbers: FxHashMap<Value, usize> = values(ir, block).zip(0..).collect();
    uses(ir, block).map(|place| numbers.get(&ir.operand(place.op, place.index)).copied()).collect()
}

fn values(ir: &Ir, block: Block) -> impl Iterator<Item = Value> {
    ir.arguments(block).chain(ir.ops(block).flat_map(|op| ir.results(op)))
}

fn can_merge(ir: &Ir, block: Block) -> bool {
    ir.ops(block).all(|op| ir.regions(op).is_empty())
        && values(ir, block).all(|value| ir.users(value).all(|user| ir.block_of(user) == block))
        && ir.predecessors(block).all(|edge| ir.interface::<AnyBranch>(edge.op).is_some())
}

fn are_alike(ir: &Ir, first: Block, second: Block) -> bool {
    let is_alike = |(a, b)| is_same_kind(ir, a, b) && ir.operand_types(a).eq(ir.operand_types(b));
    ir.argument_types(first).eq(ir.argument_types(second))
        && ir.block_successors(first).eq(ir.block_successors(second))
        && ir.ops(first).count() == ir.ops(second).count()
        && ir.ops(first).zip(ir.ops(second)).all(is_alike)
        && wiring(ir, first) == wiring(ir, second)
}

/// The sets of blocks that can become one, each in the order of the region.
fn find_groups(ir: &Ir, region: Region) -> Vec<Vec<Block>> {
    let (mut groups, mut by_hash) = (Vec::<Vec<Block>>::new(), FxHashMap::<u64, Vec<usize>>::default());
    for block in ir.blocks(region).skip(1).filter(|&block| can_merge(ir, block)) {
        let mut hasher = FxHasher::default();
        ir.ops(block).for_each(|op| hash_kind(ir, op, &mut hasher));
        ir.block_successors(block).for_each(|next| next.hash(&mut hasher));
        wiring(ir, block).hash(&mut hasher);
        let similar = by_hash.entry(hasher.finish()).or_default();
        match similar.iter().find(|&&group| are_alike(ir, groups[group][0], block)) {
            Some(&group) => groups[group].push(block),
            None => {
                similar.push(groups.len());
                groups.push(vec![block]);
            }
        }
    }
    groups.retain(|group| group.len() > 1);
    // Merging a block changes what its own branch passes, so the blocks that it goes to wait for the next call.
    let group_of: FxHashMap<Block, usize> =
        groups.iter().enumerate().flat_map(|(index, group)| group.iter().map(move |&block| (block, index))).collect();
    let (mut is_taken, mut must_wait) = (vec![false; groups.len()], vec![false; groups.len()]);
    for (index, group) in groups.iter().enumerate() {
        let next = ir.block_successors(group[0]).filter_map(|block| group_of.get(&block).copied());
        if !must_wait[index] && next.clone().all(|other| other != index && !is_taken[other]) {
            is_taken[index] = true;
            next.for_each(|other| must_wait[other] = true);
        }
    }
    groups.into_iter().zip(is_taken).filter_map(|(group, is_taken)| is_taken.then_some(group)).collect()
}

/// Finds the operands that differ in a group. The result has the uses in its first block for each new argument, and
/// `extra` gets, for each edge to the group, the uses whose values it must pass.
fn plan(ir: &Ir, group: &[Block], extra: &mut FxHashMap<Edge, Vec<Use>>) -> Vec<Vec<Use>> {
    let rows: Vec<Vec<Use>> = group.iter().map(|&block| uses(ir, block).collect()).collect();
    let (mut columns, mut known) = (Vec::<Vec<Use>>::new(), FxHashMap::default());
    for (position, _) in wiring(ir, group[0]).into_iter().enumerate().filter(|(_, inner)| inner.is_none()) {
        let values: Vec<Value> = rows.iter().map(|row| ir.operand(row[position].op, row[position].index)).collect();
        if values.iter().all(|&value| value == values[0]) {
            continue;
        }
        let column = *known.entry(values).or_insert(columns.len());
        if column == columns.len() {
            columns.push(Vec::new());
            for (&block, row) in group.iter().zip(&rows) {
                ir.predecessors(block).for_each(|edge| extra.entry(edge).or_default().push(row[position]));
            }
        }
        columns[column].push(rows[0][position]);
    }
    columns
}

fn pass_extra_operands(ir: &mut Ir, extra: &FxHashMap<Edge, Vec<Use>>) {
    let mut ops: Vec<Op> = extra.keys().map(|edge| edge.op).collect();
    ops.sort_unstable();
    ops.dedup();
    for op in ops {
        let Some(branch) = ir.interface::<AnyBranch>(op) else { continue };
        let extended = |(index, range)| {
            let added = extra.get(&Edge { op, index }).into_iter().flatten();
            ir.operands(op).slice(range).chain(added.map(|place| ir.operand(place.op, place.index))).collect()
        };
        let values: Vec<ValueList> = branch.all_successor_operands(ir).into_iter().enumerate().map(extended).collect();
        branch.set_all_successor_operands(ir, &values);
    }
}
