//! The ops that the driver has yet to look at, fed by the journal of changes.

use std::collections::VecDeque;

use crate::ir::{Block, Change, Ir, Op, SideTable, Value};

/// An op with more operands and results than this is not looked at after each change to one of them.
const WIDE: usize = 32;

/// Where an op is listed. One that moves up to the stack leaves a stale entry in the queue.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Listed {
    #[default]
    No,
    Later,
    Now,
}

#[derive(Clone, Copy, Default)]
struct Mark {
    listed: Listed,
    is_listed_as_parent: bool,
    /// How many levels of users may match differently because of a change at or below this op.
    reach: u8,
}

/// Blocks in the order in which they were added, each once.
#[derive(Default)]
pub(super) struct BlockSet {
    blocks: Vec<Block>,
    is_listed: SideTable<Block, bool>,
}

impl BlockSet {
    pub(super) fn insert(&mut self, block: Block) {
        if !std::mem::replace(self.is_listed.entry(block), true) {
            self.blocks.push(block);
        }
    }

    /// Empties the set, and returns the blocks that still exist and are no entry blocks.
    pub(super) fn take(&mut self, ir: &Ir) -> Vec<Block> {
        let mut blocks = std::mem::take(&mut self.blocks);
        blocks.iter().for_each(|&block| *self.is_listed.entry(block) = false);
        blocks.retain(|&block| !ir.is_block_erased(block) && !ir.is_entry_block(block));
        blocks
    }
}

pub(super) struct Worklist {
    /// The op whose inside is rewritten.
    scope: Op,
    /// Taken from the end.
    stack: Vec<Op>,
    /// Ops with a change near them. They wait until the stack is empty, so that many changes cost one more look.
    later: VecDeque<Op>,
    /// Blocks whose branches are yet to join `later`: those with a change to their ops, and to their edges.
    edited: BlockSet,
    relinked: BlockSet,
    /// Ops with a change inside them. A look at one may cost its size, so they wait even for the clean-up of blocks.
    parents: VecDeque<Op>,
    marks: SideTable<Op, Mark>,
    /// How many levels of users a change can matter to.
    reach: u8,
}

impl Worklist {
    /// Starts with `ops`, in order. `depth` is how many ops deep a rule looks.
    pub(super) fn new(scope: Op, mut ops: Vec<Op>, depth: u8) -> Self {
        ops.reverse();
        let mut marks = SideTable::<Op, Mark>::default();
        ops.iter().for_each(|&op| marks.entry(op).listed = Listed::Now);
        let (later, edited, relinked, parents) = Default::default();
        Self { scope, stack: ops, later, edited, relinked, parents, marks, reach: depth.max(2) - 1 }
    }

    #[inline]
    fn push(&mut self, ir: &Ir, op: Op, reach: u8) {
        let mark = self.marks.entry(op);
        mark.reach = mark.reach.max(reach);
        if mark.listed == Listed::Now {
            return;
        }
        if ir.operands(op).len() + ir.results(op).len() > WIDE {
            return self.push_later(op, reach);
        }
        mark.listed = Listed::Now;
        self.stack.push(op);
    }

    #[inline]
    fn push_later(&mut self, op: Op, reach: u8) {
        let mark = self.marks.entry(op);
        mark.reach = mark.reach.max(reach);
        if mark.listed == Listed::No {
            mark.listed = Listed::Later;
            self.later.push_back(op);
        }
    }

    /// Notes a change to the ops of a block that exists.
    #[inline]
    fn touch(&mut self, ir: &Ir, block: Block) {
        if !ir.is_entry_block(block) {
            self.edited.insert(block);
        }
        self.push_parent(ir, block);
    }

    #[inline]
    fn push_parent(&mut self, ir: &Ir, block: Block) {
        if let Some(parent) = ir.block_parent(block).filter(|&parent| parent != self.scope)
            && !std::mem::replace(&mut self.marks.entry(parent).is_listed_as_parent, true)
        {
            self.parents.push_back(parent);
        }
    }

    /// The next op that still exists, and how many levels of its users must be looked at if it stays.
    #[inline]
    pub(super) fn pop(&mut self, ir: &Ir) -> Option<(Op, u8)> {
        loop {
            let op = self.stack.pop().or_else(|| self.pop_later(ir))?;
            let mark = self.marks.entry(op);
            let reach = std::mem::take(&mut mark.reach);
            if std::mem::take(&mut mark.listed) != Listed::No && !ir.is_erased(op) {
                return Some((op, reach));
            }
        }
    }

    fn pop_later(&mut self, ir: &Ir) -> Option<Op> {
        if self.later.is_empty() {
            // Each branch to a block that holds only its terminator may be able to skip it.
            for block in self.edited.take(ir) {
                if ir.first_op(block) == ir.last_op(block) {
                    ir.predecessors(block).for_each(|edge| self.push_later(edge.op, 0));
                }
            }
            // A rule on the edges to a block concerns them all, so one of them will do.
            for block in self.relinked.take(ir) {
                let source = ir.predecessors(block).next().map(|edge| edge.op);
                source.into_iter().chain(ir.last_op(block)).for_each(|op| self.push_later(op, 0));
            }
        }
        self.later.pop_front()
    }

    /// Lists the ops with a change inside them, and says whether there are any.
    pub(super) fn release_parents(&mut self, ir: &Ir) -> bool {
        while let Some(parent) = self.parents.pop_front() {
            self.marks.entry(parent).is_listed_as_parent = false;
            if !ir.is_erased(parent) {
                self.push_later(parent, self.reach);
                // The effects of an op may be those of all that is inside it, however deep.
                self.push_parent(ir, ir.block_of(parent));
            }
        }
        !self.later.is_empty()
    }

    /// Lists the users and successors of an op that stays, since a rule at one of them may see the change through it.
    #[inline]
    pub(super) fn spread(&mut self, ir: &Ir, op: Op, reach: u8) {
        if reach > 0 {
            for result in ir.results(op) {
                ir.users(result).for_each(|user| self.push(ir, user, reach - 1));
            }
            ir.successors(op).for_each(|block| self.relinked.insert(block));
        }
    }

    /// Lists the ops that a change can matter to.
    #[inline]
    pub(super) fn note(&mut self, ir: &Ir, change: Change) {
        match change {
            Change::Created(op) => self.note_op(ir, op, 0),
            Change::Modified(op) => self.note_op(ir, op, self.reach),
            Change::Moved(op, from) => {
                self.note_op(ir, op, 0);
                if !ir.is_block_erased(from) {
                    self.touch(ir, from);
                }
            }
            Change::Erased(_, block) | Change::Block(block) if ir.is_block_erased(block) => {}
            Change::Erased(_, block) => self.touch(ir, block),
            Change::Block(block) => {
                self.relinked.insert(block);
                self.push_parent(ir, block);
            }
            Change::Adjacent(first, second) => [first, second].into_iter().for_each(|op| self.push_later(op, 0)),
            Change::LostUse(value) | Change::Replaced(value, _) => self.note_lost_use(ir, value),
        }
    }

    #[inline]
    fn note_op(&mut self, ir: &Ir, op: Op, reach: u8) {
        if ir.is_erased(op) {
            return;
        }
        self.push(ir, op, reach);
        self.touch(ir, ir.block_of(op));
        // Rules join an op with regions to its neighbours.
        if !ir.regions(op).is_empty() {
            ir.previous_op(op).into_iter().chain(ir.next_op(op)).for_each(|neighbour| self.push_later(neighbour, 0));
        }
    }

    #[inline]
    fn note_lost_use(&mut self, ir: &Ir, value: Value) {
        if !ir.is_defined(value) {
            return;
        }
        if ir.has_one_use(value) {
            // A rule that asks for exactly one use may now match at the last user, or through it.
            ir.users(value).for_each(|user| self.push_later(user, self.reach));
        }
        match ir.defining_op(value) {
            Some(_) if ir.has_uses(value) => {}
            Some(source) => self.push(ir, source, 0),
            None => self.touch(ir, ir.defining_block(value)),
        }
    }
}
