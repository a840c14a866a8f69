//! Finds the blocks that a change of edges has cut off, without searching the whole region again.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::ir::{Block, Ir, SideTable};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Standing {
    #[default]
    New,
    Ranked(u32),
    Doubted,
}

/// Each reachable block has a rank, and an edge from the entry or from a block of lower rank. A block that keeps such an
/// edge needs no further proof, so only what lies behind the last one to go is searched.
#[derive(Default)]
pub(super) struct Reachability {
    standings: SideTable<Block, Standing>,
    ranks: u32,
}

impl Reachability {
    /// `touched` must hold each block that is new, or whose edges or place have changed since the last call.
    pub(super) fn find_unreachable(&mut self, ir: &Ir, touched: Vec<Block>) -> Vec<Block> {
        let mut doubted = self.doubt(ir, touched);
        let is_doubted = |block| self.standings.get(block) == Standing::Doubted;
        let is_entered = |&block: &Block| ir.predecessors(block).any(|edge| !is_doubted(ir.block_of(edge.op)));
        let roots: Vec<Block> = doubted.iter().copied().filter(is_entered).collect();
        let reached = ir.reverse_postorder(&roots, |block| {
            let is_doubted = self.standings.get(block) == Standing::Doubted;
            if is_doubted {
                *self.standings.entry(block) = Standing::New;
            }
            is_doubted
        });
        for block in reached {
            self.ranks += 1;
            *self.standings.entry(block) = Standing::Ranked(self.ranks);
        }
        doubted.retain(|&block| self.standings.get(block) == Standing::Doubted);
        doubted
    }

    /// Takes the rank from each block that has lost its proof. In order of rank, one look at each is enough.
    fn doubt(&mut self, ir: &Ir, touched: Vec<Block>) -> Vec<Block> {
        let (mut doubted, ranked): (Vec<_>, Vec<_>) =
            touched.into_iter().partition(|&block| self.standings.get(block) == Standing::New);
        doubted.iter().for_each(|&block| *self.standings.entry(block) = Standing::Doubted);
        let starts = doubted.iter().flat_map(|&block| ir.block_successors(block)).chain(ranked);
        let mut queue: BinaryHeap<_> = starts.filter_map(|block| Some(Reverse((self.rank(block)?, block)))).collect();
        let mut previous = None;
        while let Some(Reverse((rank, block))) = queue.pop() {
            let proves = |from: Block| ir.is_entry_block(from) || self.rank(from).is_some_and(|other| other < rank);
            if previous.replace(block) == Some(block) || ir.predecessors(block).any(|edge| proves(ir.block_of(edge.op)))
            {
                continue;
            }
            *self.standings.entry(block) = Standing::Doubted;
            doubted.push(block);
            let successors = ir.block_successors(block).filter_map(|next| Some((self.rank(next)?, next)));
            queue.extend(successors.filter(|&(other, _)| rank < other).map(Reverse));
        }
        doubted
    }

    fn rank(&self, block: Block) -> Option<u32> {
        match self.standings.get(block) {
            Standing::Ranked(rank) => Some(rank),
            Standing::New | Standing::Doubted => None,
        }
    }
}
