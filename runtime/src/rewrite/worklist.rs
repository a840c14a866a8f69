//! The ops that the driver has yet to look at, fed by the journal of changes.

use std::collections::VecDeque;

use crate::ir::{Block, Change, Ir, Op, Region, SideTable, Value};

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
    cause: Cause,
}

/// What has happened to an op since it was last looked at.
#[derive(Clone, Copy, Default)]
pub(super) struct Cause {
    /// It is new, or has been changed or moved.
    pub is_edited: bool,
    /// How many levels of users may match differently because of a change at or below it.
    pub reach: u8,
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
    /// Its first block, in which most changes are, and whose changes matter to no other op.
    entry: Option<Block>,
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
    pub(super) fn new(ir: &Ir, scope: Op, mut ops: Vec<Op>, depth: u8) -> Self {
        ops.reverse();
        let mut marks = SideTable::<Op, Mark>::default();
        ops.iter().for_each(|&op| marks.entry(op).listed = Listed::Now);
        let (later, edited, relinked, parents) = Default::default();
        let entry = ir.regions(scope).first().and_then(|&region| ir.entry_block(region));
        Self { scope, entry, stack: ops, later, edited, relinked, parents, marks, reach: depth.max(2) - 1 }
    }

    #[inline(always)]
    fn push(&mut self, ir: &Ir, op: Op, reach: u8) {
        let mark = self.marks.entry(op);
        mark.cause.reach = mark.cause.reach.max(reach);
        if mark.listed == Listed::Now {
            return;
        }
        let view = ir.view(op);
        if view.operands().len() + view.results().len() > WIDE {
            return self.push_later(op, reach);
        }
        mark.listed = Listed::Now;
        self.stack.push(op);
    }

    #[inline]
    pub(super) fn push_later(&mut self, op: Op, reach: u8) {
        let mark = self.marks.entry(op);
        mark.cause.reach = mark.cause.reach.max(reach);
        if mark.listed == Listed::No {
            mark.listed = Listed::Later;
            self.later.push_back(op);
        }
    }

    /// Notes a change to the ops of a block.
    #[inline(always)]
    fn touch(&mut self, ir: &Ir, block: Block) {
        if Some(block) != self.entry {
            self.touch_inner(ir, block);
        }
    }

    fn touch_inner(&mut self, ir: &Ir, block: Block) {
        if !ir.is_block_erased(block) {
            if !ir.is_entry_block(block) {
                self.edited.insert(block);
            }
            self.push_parent(ir, ir.region_of(block));
        }
    }

    #[inline]
    fn push_parent(&mut self, ir: &Ir, region: Region) {
        if let Some(parent) = ir.region_parent(region).filter(|&parent| parent != self.scope)
            && !std::mem::replace(&mut self.marks.entry(parent).is_listed_as_parent, true)
        {
            self.parents.push_back(parent);
        }
    }

    /// The next op that still exists, and why it is listed.
    #[inline]
    pub(super) fn pop(&mut self, ir: &Ir) -> Option<(Op, Cause)> {
        loop {
            let op = self.stack.pop().or_else(|| self.pop_later(ir))?;
            let mark = self.marks.entry(op);
            let cause = std::mem::take(&mut mark.cause);
            if std::mem::take(&mut mark.listed) != Listed::No && !ir.is_erased(op) {
                return Some((op, cause));
            }
        }
    }

    #[inline(never)]
    fn pop_later(&mut self, ir: &Ir) -> Option<Op> {
        if self.later.is_empty() {
            // Each branch to a block that holds only its terminator may be able to skip it, and the only branch to a
            // block knows its condition there.
            for block in self.edited.take(ir) {
                let mut edges = ir.predecessors(block);
                if ir.first_op(block) == ir.last_op(block) {
                    edges.for_each(|edge| self.push_later(edge.op, 0));
                } else if let (Some(only), None) = (edges.next(), edges.next())
                    && ir.successors(only.op).len() <= WIDE
                {
                    self.push_later(only.op, 0);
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
                self.push_parent(ir, ir.region_of(ir.block_of(parent)));
            }
        }
        !self.later.is_empty()
    }

    /// Lists the users and successors of an op that stays, since a rule at one of them may see the change through it.
    pub(super) fn spread(&mut self, ir: &Ir, op: Op, reach: u8) {
        let view = ir.view(op);
        for result in view.results() {
            for user in ir.users(result) {
                self.push(ir, user, reach - 1);
            }
        }
        view.successors().for_each(|block| self.relinked.insert(block));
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
            Change::Erased(_, block) => self.touch(ir, block),
            Change::Block(block) if ir.is_block_erased(block) => {}
            Change::Block(block) => {
                self.relinked.insert(block);
                self.push_parent(ir, ir.region_of(block));
            }
            Change::Region(region) => self.push_parent(ir, region),
            Change::Adjacent(first, second) => [first, second].into_iter().for_each(|op| self.push_later(op, 0)),
            Change::LostUse(value) | Change::Replaced(value, _) => self.note_lost_use(ir, value),
        }
    }

    #[inline(always)]
    fn note_op(&mut self, ir: &Ir, op: Op, reach: u8) {
        if ir.is_erased(op) {
            return;
        }
        let view = ir.view(op);
        self.marks.entry(op).cause.is_edited = true;
        self.push(ir, op, reach);
        self.touch(ir, view.block());
        // Rules join an op with regions to its neighbours.
        if !view.regions().is_empty() {
            ir.previous_op(op).into_iter().chain(ir.next_op(op)).for_each(|neighbour| self.push_later(neighbour, 0));
        }
    }

    #[inline(always)]
    fn note_lost_use(&mut self, ir: &Ir, value: Value) {
        // A rule that asks for exactly one use may now match at the last user, or through it.
        if ir.has_one_use(value)
            && let Some(user) = ir.users(value).next()
        {
            self.push_later(user, self.reach);
        }
        match ir.defining_op(value) {
            Some(source) if ir.has_uses(value) || ir.is_erased(source) => {}
            Some(source) => self.push(ir, source, 0),
            None if ir.is_defined(value) => self.touch(ir, ir.defining_block(value)),
            None => {}
        }
    }
}
