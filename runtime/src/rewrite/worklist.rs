//! The ops that the driver has yet to look at, fed by the journal of changes.

use std::collections::VecDeque;

use crate::ir::{Change, Ir, Op, SideTable};

#[derive(Clone, Copy, Default)]
struct Mark {
    is_listed: bool,
    /// How many levels of users may match differently because of a change at or below this op.
    reach: u8,
}

pub(super) struct Worklist {
    /// The op whose inside is rewritten.
    scope: Op,
    /// Taken from the end.
    stack: Vec<Op>,
    /// Ops with a change inside them or at one of their edges. They wait until the stack is empty, so that many
    /// changes in one region cost one more look.
    later: VecDeque<Op>,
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
        Self { scope, stack: ops, later: VecDeque::new(), marks, reach: depth.max(2) - 1 }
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
    fn push_later(&mut self, op: Option<Op>) {
        if let Some(op) = op.filter(|&op| op != self.scope)
            && !std::mem::replace(&mut self.marks.entry(op).is_listed, true)
        {
            self.later.push_back(op);
        }
    }

    /// The next op that still exists, and how many levels of its users must be looked at if it stays.
    #[inline]
    pub(super) fn pop(&mut self, ir: &Ir) -> Option<(Op, u8)> {
        loop {
            let op = self.stack.pop().or_else(|| self.later.pop_front())?;
            let reach = std::mem::take(self.marks.entry(op)).reach;
            if !ir.is_erased(op) {
                return Some((op, reach));
            }
        }
    }

    /// Lists the users of an op that stays, since a rule at one of them may see the change through it.
    #[inline]
    pub(super) fn spread(&mut self, ir: &Ir, op: Op, reach: u8) {
        if reach > 0 {
            ir.results(op).flat_map(|result| ir.users(result)).for_each(|user| self.push(user, reach - 1));
        }
    }

    /// Lists the ops that a change can matter to.
    #[inline]
    pub(super) fn note(&mut self, ir: &Ir, change: Change) {
        match change {
            Change::Created(op) | Change::Modified(op) | Change::Moved(op) => {
                if !ir.is_erased(op) {
                    self.push(op, if matches!(change, Change::Modified(_)) { self.reach } else { 0 });
                    self.push_later(ir.parent(op));
                }
            }
            Change::Erased(_, block) => {
                if !ir.is_block_erased(block) {
                    self.push_later(ir.block_parent(block));
                }
            }
            Change::LostUse(value) if !ir.is_defined(value) => {}
            // With one use left, a rule that asks for exactly one may match there.
            Change::LostUse(value) if ir.has_one_use(value) => {
                ir.users(value).for_each(|user| self.push_later(Some(user)))
            }
            Change::LostUse(value) if ir.has_uses(value) => {}
            Change::LostUse(value) => match ir.defining_op(value) {
                Some(source) => self.push(source, 0),
                None => self.push_later(ir.block_parent(ir.defining_block(value))),
            },
            Change::Block(block) if ir.is_block_erased(block) => {}
            Change::Block(block) => {
                if ir.predecessors(block).len() == 1 {
                    self.push_later(ir.predecessors(block).next().map(|edge| edge.op));
                }
                self.push_later(ir.last_op(block));
                self.push_later(ir.block_parent(block));
            }
        }
    }
}
