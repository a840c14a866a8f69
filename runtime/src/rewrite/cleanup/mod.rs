//! The driver's clean-up of what no rule at a single op can see: unreachable blocks, dead block arguments and dead
//! cycles. It reads the same journal as the worklist, and looks only where something has changed.

mod liveness;
mod merging;
mod reachability;

pub(super) use self::merging::merge_identical_blocks;
use self::reachability::Reachability;
use super::worklist::BlockSet;
use crate::ir::{Change, Ir, Op, Traits, Value};

pub(super) struct Cleanup {
    scope: Op,
    /// Whether the scope has a graph region or a region of several blocks. If not, there is nothing to do.
    may_have_cycles: bool,
    reachability: Reachability,
    /// The blocks that may have become unreachable, and those whose arguments may have become dead.
    maybe_unreachable: BlockSet,
    maybe_dead_arguments: BlockSet,
    /// The values that have lost a use since the last search for dead ones. `None` before the first, which tries all.
    maybe_dead: Option<Vec<Value>>,
}

impl Cleanup {
    pub(super) fn new(scope: Op) -> Self {
        let (reachability, maybe_unreachable, maybe_dead_arguments) = Default::default();
        Self { scope, may_have_cycles: false, reachability, maybe_unreachable, maybe_dead_arguments, maybe_dead: None }
    }

    /// Whether a value can depend on itself.
    #[inline]
    pub(super) fn may_have_cycles(&self) -> bool {
        self.may_have_cycles
    }

    /// Notes the regions of an op of the input.
    pub(super) fn add_regions(&mut self, ir: &Ir, op: Op) {
        self.may_have_cycles |= ir.might_have_trait(op, Traits::GRAPH_REGIONS);
        for block in ir.regions(op).iter().flat_map(|&region| ir.blocks(region).skip(1)) {
            self.note(ir, Change::Block(block));
        }
    }

    #[inline]
    pub(super) fn note(&mut self, ir: &Ir, change: Change) {
        match change {
            Change::Block(block) if !ir.is_block_erased(block) && !ir.is_entry_block(block) => {
                self.may_have_cycles = true;
                self.maybe_unreachable.insert(block);
                self.maybe_dead_arguments.insert(block);
            }
            Change::LostUse(value) | Change::Replaced(value, _) if let Some(values) = &mut self.maybe_dead => {
                values.push(value);
            }
            _ => {}
        }
    }

    pub(super) fn erase_unreachable_blocks(&mut self, ir: &mut Ir) {
        let blocks = self.reachability.find_unreachable(ir, self.maybe_unreachable.take(ir));
        ir.erase_blocks(&blocks);
    }

    pub(super) fn erase_dead_values(&mut self, ir: &mut Ir) {
        if !self.may_have_cycles {
            return;
        }
        let mut values = self.maybe_dead.replace(Vec::new()).unwrap_or_else(|| graph_values(ir, self.scope));
        values.extend(self.maybe_dead_arguments.take(ir).into_iter().flat_map(|block| ir.arguments(block)));
        liveness::erase_dead(ir, &values);
    }
}

/// The results that are used before they are defined. Each cycle that passes no block argument has one.
fn graph_values(ir: &Ir, scope: Op) -> Vec<Value> {
    let mut values = Vec::new();
    let mut add = |owner: Op| {
        if !ir.might_have_trait(owner, Traits::GRAPH_REGIONS) {
            return;
        }
        for region in ir.regions(owner).iter().filter(|_| owner == scope || !ir.has_own_storage(owner)) {
            for op in ir.blocks(*region).flat_map(|block| ir.ops(block)) {
                let is_early = |user: Op| ir.block_of(user) != ir.block_of(op) || !ir.is_before(op, user);
                values.extend(ir.results(op).filter(|&result| ir.users(result).any(is_early)));
            }
        }
    };
    add(scope);
    ir.walk_scope(scope, &mut add);
    values
}
