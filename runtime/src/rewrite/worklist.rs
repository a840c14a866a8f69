//! The ops that the driver has yet to look at, fed by the journal of changes.

use std::collections::VecDeque;

use crate::ir::{Block, Change, Ir, Op, SideTable, Value};

#[derive(Clone, Copy, Default)]
struct Mark {
    is_listed: bool,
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
    /// Blocks whose branches are yet to join `later`.
    blocks: BlockSet,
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
        ops.iter().for_each(|&op| marks.entry(op).is_listed = true);
        let (later, blocks, parents) = Default::default();
        Self { scope, stack: ops, later, blocks, parents, marks, reach: depth.max(2) - 1 }
    }

    #[inline]
    fn push(&mut self, op: Op, reach: u8) {
        let mark = self.marks.entry(op);
        mark.reach = mark.reach.max(reach);
        if !std::mem::replace(&mut mark.is_listed, true) {
            self.stack.push(op);
        }
    }

    #[inline]
    fn push_later(&mut self, op: Op, reach: u8) {
        let mark = self.marks.entry(op);
        mark.reach = mark.reach.max(reach);
        if !std::mem::replace(&mut mark.is_listed, true) {
            self.later.push_back(op);
        }
    }

    /// Notes a change to the contents, the arguments or the edges of a block.
    #[inline]
    fn touch(&mut self, ir: &Ir, block: Block) {
        if ir.is_block_erased(block) {
            return;
        }
        if !ir.is_entry_block(block) {
            self.blocks.insert(block);
        }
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
            mark.is_listed = false;
            let reach = std::mem::take(&mut mark.reach);
            if !ir.is_erased(op) {
                return Some((op, reach));
            }
        }
    }

    fn pop_later(&mut self, ir: &Ir) -> Option<Op> {
        if self.later.is_empty() {
            for block in self.blocks.take(ir) {
                let Some(last) = ir.last_op(block) else { continue };
                // Each branch to a block that only branches on may skip it. Any other rule on the edges to a block
                // concerns them all, so one of them will do.
                let only_branches = ir.first_op(block) == Some(last) && ir.successors(last).len() == 1;
                for edge in ir.predecessors(block).take(if only_branches { usize::MAX } else { 1 }) {
                    self.push_later(edge.op, 0);
                }
                self.push_later(last, 0);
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
                self.touch(ir, ir.block_of(parent));
            }
        }
        !self.later.is_empty()
    }

    /// Lists the users and successors of an op that stays, since a rule at one of them may see the change through it.
    #[inline]
    pub(super) fn spread(&mut self, ir: &Ir, op: Op, reach: u8) {
        if reach > 0 {
            for result in ir.results(op) {
                ir.users(result).for_each(|user| self.push(user, reach - 1));
            }
            ir.successors(op).for_each(|block| self.blocks.insert(block));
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
                self.touch(ir, from);
            }
            Change::Erased(_, block) | Change::Block(block) => self.touch(ir, block),
            Change::LostUse(value) | Change::Replaced(value, _) => self.note_lost_use(ir, value),
        }
    }

    #[inline]
    fn note_op(&mut self, ir: &Ir, op: Op, reach: u8) {
        if !ir.is_erased(op) {
            self.push(op, reach);
            self.touch(ir, ir.block_of(op));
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
            Some(source) => self.push(source, 0),
            None => self.touch(ir, ir.defining_block(value)),
        }
    }
}
