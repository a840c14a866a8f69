//! Sinking: moving ops into the regions that need them, so that they run only when those do.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::ir::{AnyRegionBranch, Block, Ir, Op, Region, SideTable, Traits, Use};

/// Moves each op inside `op` that has no side effects to the start of a region that runs at most once, if that region
/// holds all its uses, and one of them directly. Nothing moves into a loop, whether of regions or of blocks.
/// Returns the number of moves.
pub fn sink(ir: &mut Ir, op: Op) -> usize {
    ir.for_each_scope(op, |ir, scope| sink_in_scope(ir, scope, Traits::empty())).into_iter().sum()
}

/// Ops with one of the traits `stays` are left where they are.
pub(crate) fn sink_in_scope(ir: &mut Ir, scope: Op, stays: Traits) -> usize {
    let mut sinking = Sinking::default();
    let mut regions = Vec::new();
    sinking.survey(ir, scope, None, &mut regions);
    regions.into_iter().map(|region| sinking.fill(ir, region, stays)).sum()
}

/// Whether an op outside a graph uses a value that comes after it. It may in an unreachable block, but not in a region
/// inside one.
fn uses_later_value(ir: &Ir, op: Op) -> bool {
    let view = ir.view(op);
    view.operand_sites().flatten().any(|site| site.block == view.block() && !site.precedes(view.site()))
        && !ir.is_entry_block(view.block())
}

#[derive(Default)]
struct Sinking {
    runs_at_most_once: SideTable<Region, bool>,
    /// For the regions that have been asked about, whether each block lies on a cycle.
    is_repeated: FxHashMap<Block, bool>,
    /// For an op that stayed outside a region: the result and the use that kept it there. Earlier uses are inside, so
    /// the next look starts from this one.
    obstacles: SideTable<Op, Option<(Region, usize, Use)>>,
    /// The ops that have been found to have effects, or to be too deep to move. Finding that out may cost their size.
    is_fixed: SideTable<Op, bool>,
    users: Vec<Op>,
}

impl Sinking {
    /// Lists the regions of `op` and inside it that run at most once, inner ones first.
    fn survey(&mut self, ir: &Ir, op: Op, branch: Option<AnyRegionBranch>, regions: &mut Vec<Region>) {
        for inner in ir.regions(op).iter().flat_map(|&region| ir.blocks(region)).flat_map(|block| ir.ops(block)) {
            if !ir.regions(inner).is_empty() && !ir.has_own_storage(inner) {
                self.survey(ir, inner, ir.interface(inner), regions);
            }
        }
        for (index, &region) in ir.regions(op).iter().enumerate() {
            if branch.is_some_and(|branch| branch.runs_at_most_once(ir, index)) {
                *self.runs_at_most_once.entry(region) = true;
                regions.push(region);
            }
        }
    }

    fn fill(&mut self, ir: &mut Ir, region: Region, stays: Traits) -> usize {
        let Some(entry) = ir.entry_block(region) else { return 0 };
        let (mut moves, depth) = (0, ir.depth(entry));
        self.users.extend(ir.blocks(region).flat_map(|block| ir.ops(block)));
        while let Some(user) = self.users.pop() {
            for index in 0..ir.operands(user).len() {
                if let Some(op) = ir.defining_op(ir.operand(user, index))
                    && ir.depth(ir.block_of(op)) < depth
                    && !ir.definition(op).traits.intersects(stays | Traits::TERMINATOR)
                    && self.is_used_only_in(ir, op, region, depth)
                    && self.would_run_no_more_often(ir, op, region)
                    && !uses_later_value(ir, op)
                    && self.is_movable(ir, op, depth)
                {
                    // All its users are in the region already, so it comes before them.
                    ir.move_op(op, ir.start_of(entry));
                    self.users.push(op);
                    moves += 1;
                }
            }
        }
        moves
    }

    fn is_movable(&mut self, ir: &Ir, op: Op, depth: usize) -> bool {
        let is_fixed = self.is_fixed.entry(op);
        *is_fixed = *is_fixed || !ir.is_effect_free(op) || !ir.fits_at_depth(op, depth);
        !*is_fixed
    }

    fn is_used_only_in(&mut self, ir: &Ir, op: Op, region: Region, depth: usize) -> bool {
        let is_inside = |user: Op| {
            let mut blocks = std::iter::successors(Some(user), |&op| ir.parent(op)).map(|op| ir.block_of(op));
            blocks.find(|&block| ir.depth(block) <= depth).is_some_and(|block| ir.region_of(block) == region)
        };
        let obstacle = self.obstacles.get(op).filter(|obstacle| obstacle.0 == region);
        let (start, mut resume) = obstacle.map_or((0, None), |(_, result, place)| (result, Some(place)));
        let mut last = None;
        for index in start..ir.results(op).len() {
            let first = resume.take().or_else(|| ir.uses(ir.result(op, index)).next());
            for place in std::iter::successors(first, |&place| ir.next_use(place)) {
                last = Some((region, index, place));
                if !is_inside(place.op) {
                    *self.obstacles.entry(op) = last;
                    return false;
                }
            }
        }
        // It may still have to stay, and then each of its users asks again.
        *self.obstacles.entry(op) = last;
        true
    }

    /// Whether nothing on the way from `op` down to `region` can repeat.
    fn would_run_no_more_often(&mut self, ir: &Ir, op: Op, mut region: Region) -> bool {
        let home = ir.block_of(op);
        while self.runs_at_most_once.get(region)
            && let Some(parent) = ir.region_parent(region).filter(|&parent| parent != op)
        {
            let block = ir.block_of(parent);
            if block != home && self.is_on_cycle(ir, block) {
                return false;
            }
            region = ir.region_of(block);
            if region == ir.region_of(home) {
                return true;
            }
        }
        false
    }

    fn is_on_cycle(&mut self, ir: &Ir, block: Block) -> bool {
        if ir.is_entry_block(block) {
            return false;
        }
        if !self.is_repeated.contains_key(&block) {
            self.find_cycles(ir, ir.region_of(block));
        }
        self.is_repeated[&block]
    }

    /// Kosaraju's algorithm: in reverse postorder, the unclaimed blocks that lead to a block share a cycle with it.
    fn find_cycles(&mut self, ir: &Ir, region: Region) {
        let blocks: Vec<Block> = ir.blocks(region).collect();
        let order = ir.reverse_postorder(&blocks, |block| self.is_repeated.insert(block, true).is_none());
        let mut unclaimed: FxHashSet<Block> = blocks.into_iter().collect();
        let sources = |block| ir.predecessors(block).map(|edge| ir.block_of(edge.op));
        for head in order {
            if !unclaimed.remove(&head) {
                continue;
            }
            let mut stack: Vec<Block> = sources(head).filter(|block| unclaimed.remove(block)).collect();
            self.is_repeated.insert(head, !stack.is_empty() || sources(head).any(|block| block == head));
            while let Some(block) = stack.pop() {
                stack.extend(sources(block).filter(|block| unclaimed.remove(block)));
            }
        }
    }
}
