//! `--cse`: replaces an op with an equivalent one that dominates it.

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

use crate::ir::{
    AnyDynamicEffects, Block, DominatorTree, Effect, Ir, Location, Op, Region, SideTable, Traits, widen_hash,
};
use crate::rewrite::equivalence::{are_equivalent, hash_op};

/// Replaces each op inside `op` with an equivalent one that dominates it, and erases the ops that are unused to begin
/// with. An op that reads memory is replaced only from its own block, with no write in between.
/// Returns the number of ops erased.
pub fn eliminate_common_subexpressions(ir: &mut Ir, op: Op) -> usize {
    ir.for_each_scope(op, eliminate_in_scope).into_iter().sum()
}

pub(super) fn eliminate_in_scope(ir: &mut Ir, scope: Op) -> usize {
    let mut search = Search { known: HashTable::with_capacity(ir.size_hint(scope)), ..Search::default() };
    search.regions(ir, scope);
    // Erasing waits, so that an op which is known stays valid even if its only user is dead.
    ir.erase_ops(&search.doomed);
    search.doomed.len()
}

/// A run of ops in one block without a write. Ops that touch no memory all belong to the default one.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Epoch(u32);

struct Known {
    hash: u32,
    epoch: Epoch,
    op: Op,
}

#[derive(Default)]
struct Search {
    known: HashTable<Known>,
    /// The blocks that dominate the current op. Known ops of other blocks are not removed, only overwritten.
    is_open: SideTable<Block, bool>,
    epochs: u32,
    doomed: Vec<Op>,
}

impl Search {
    fn regions(&mut self, ir: &mut Ir, op: Op) {
        for index in 0..ir.regions(op).len() {
            let region = ir.regions(op)[index];
            match ir.single_block(region) {
                Some(block) => {
                    self.block(ir, block);
                    *self.is_open.entry(block) = false;
                }
                None if ir.entry_block(region).is_none() => {}
                None => self.dominator_tree(ir, region),
            }
        }
    }

    fn dominator_tree(&mut self, ir: &mut Ir, region: Region) {
        let (tree, mut open) = (DominatorTree::new(ir, region), Vec::new());
        for block in tree.preorder() {
            while let Some(closed) = open.pop_if(|above| !tree.dominates(*above, block)) {
                *self.is_open.entry(closed) = false;
            }
            open.push(block);
            self.block(ir, block);
        }
        open.into_iter().for_each(|block| *self.is_open.entry(block) = false);
    }

    fn block(&mut self, ir: &mut Ir, block: Block) {
        *self.is_open.entry(block) = true;
        let (mut next, mut epoch) = (ir.first_op(block), None);
        while let Some(op) = next {
            next = ir.next_op(op);
            let view = ir.view(op);
            let (definition, has_regions) = (view.definition(), !view.regions().is_empty());
            let is_plainly_pure =
                !has_regions && definition.traits.contains(Traits::KNOWN_EFFECTS) && definition.effects.is_empty();
            if has_regions && !ir.has_own_storage(op) {
                let is_isolated = ir.might_have_trait(op, Traits::ISOLATED_FROM_ABOVE);
                let outer = is_isolated.then(|| std::mem::take(&mut self.known));
                self.regions(ir, op);
                outer.into_iter().for_each(|outer| self.known = outer);
            }
            if ir.is_dead(op) {
                self.doomed.push(op);
            } else if is_plainly_pure || ir.is_effect_free(op) {
                self.share(ir, op, Epoch::default());
            } else if only_reads(ir, op) {
                let epoch = *epoch.get_or_insert_with(|| {
                    self.epochs += 1;
                    Epoch(self.epochs)
                });
                self.share(ir, op, epoch);
            } else if epoch.is_some() && !ir.has_only_effects(op, &|effect| effect.effect != Effect::Write) {
                epoch = None;
            }
        }
    }

    #[inline]
    fn share(&mut self, ir: &mut Ir, op: Op, epoch: Epoch) {
        let has_several_blocks = |&region: &Region| ir.blocks(region).nth(1).is_some();
        if ir.definition(op).traits.intersects(Traits::TERMINATOR | Traits::SYMBOL)
            || ir.has_own_storage(op)
            || ir.regions(op).iter().any(has_several_blocks)
        {
            return;
        }
        let hash = (hash_op(ir, op) as u32).wrapping_add(epoch.0.wrapping_mul(0x9e37_79b9));
        let is_same = |known: &Known| known.hash == hash && known.epoch == epoch && are_equivalent(ir, known.op, op);
        match self.known.entry(widen_hash(hash), is_same, |known| widen_hash(known.hash)) {
            Entry::Occupied(entry) if self.is_open.get(ir.block_of(entry.get().op)) => {
                if redirect_uses(ir, op, entry.get().op) {
                    self.doomed.push(op);
                }
            }
            entry => _ = entry.insert(Known { hash, epoch, op }),
        }
    }
}

/// Whether the op itself says that it does nothing but read.
fn only_reads(ir: &Ir, op: Op) -> bool {
    (ir.has_trait(op, Traits::KNOWN_EFFECTS) || ir.interface::<AnyDynamicEffects>(op).is_some())
        && ir.has_only_effects(op, &|effect| effect.effect == Effect::Read)
}

/// Makes the users of `op` use `first`, and says whether all of them do.
fn redirect_uses(ir: &mut Ir, op: Op, first: Op) -> bool {
    if ir.location(first) == Location::Unknown {
        ir.set_location(first, ir.location(op));
    }
    // In a graph region a user may come first. If it is known already, its hash must not change.
    let is_known = |user: Op| ir.block_of(user) == ir.block_of(op) && ir.is_before(user, op) && ir.is_effect_free(user);
    let is_graph = ir.parent(op).is_some_and(|parent| ir.might_have_trait(parent, Traits::GRAPH_REGIONS));
    if is_graph && ir.results(op).flat_map(|result| ir.users(result)).any(is_known) {
        return false;
    }
    ir.results(op).zip(ir.results(first)).for_each(|(old, new)| ir.replace_all_uses(old, new));
    true
}
