//! Walks ops and regions, and checks what no single op can: terminators, edges, isolation and dominance.

use super::memo::Memo;
use super::{AnyVerifyLast, parts};
use crate::diagnostic::Diagnostic;
use crate::ir::{Block, DominatorTree, Edits, Ir, Op, OpView, Region, Site, Traits};

/// A region that the walk is inside.
struct Scope {
    region: Region,
    /// The op of this region that is being checked, or that holds it.
    current: Site,
    /// Made when a use needs it, which one of a value from the entry block does not.
    tree: Option<DominatorTree>,
    is_graph: bool,
    /// The position of the innermost isolated scope, which may be this one.
    horizon: usize,
}

impl Scope {
    fn tree(&mut self, ir: &Ir) -> &DominatorTree {
        self.tree.get_or_insert_with(|| DominatorTree::new(ir, self.region))
    }

    /// Whether the current op can use what is defined at `site`, in this region.
    #[inline]
    fn sees(&mut self, ir: &Ir, site: Site) -> bool {
        let block = self.current.block;
        if site.block == block {
            return self.is_graph || site.precedes(self.current);
        }
        ir.is_entry_block(site.block) || self.tree(ir).dominates(site.block, block)
    }
}

/// What a walk around the functions could not spare.
#[derive(Default)]
pub(super) struct Checked {
    /// Their insides are left for later.
    pub functions: Vec<Op>,
    pub blocks: Vec<Block>,
}

pub(super) struct Walk<'a> {
    ir: &'a Ir,
    scopes: Vec<Scope>,
    /// The depth of the ops of the first scope.
    first_depth: usize,
    memo: Memo,
    /// Whether nothing around the current op has changed, so that it needs no look if nothing inside it has.
    is_undisturbed: bool,
    /// Only outside the functions.
    checked: Option<Checked>,
    /// The ops with a check that waits for the end of the walk.
    last: Vec<Op>,
}

impl<'a> Walk<'a> {
    pub(super) fn new(ir: &'a Ir) -> Self {
        let (scopes, last) = Default::default();
        Self { ir, scopes, first_depth: 0, memo: Memo::new(), is_undisturbed: false, checked: None, last }
    }

    /// Checks ops, but only lists the functions in them.
    pub(super) fn around_functions(mut self, ops: &[Op]) -> Result<Checked, Diagnostic> {
        self.checked = Some(Checked::default());
        for &op in ops {
            let is_edited = op != self.ir.root() && self.ir.edits(self.ir.block_of(op)) == Edits::Own;
            self.is_undisturbed = !is_edited && !self.ir.has_new_symbols();
            self.op(self.ir.view(op))?;
        }
        self.finish().map(|()| self.checked.unwrap_or_default())
    }

    pub(super) fn function(&mut self, op: Op) -> Result<(), Diagnostic> {
        self.ir.prefetch_body(op);
        self.scopes.clear();
        self.last.clear();
        self.inside(op).and_then(|()| self.finish())
    }

    fn finish(&self) -> Result<(), Diagnostic> {
        let ir = self.ir;
        let mut runs = self.last.chunk_by(|&one, &next| ir.definition(one).dialect() == ir.definition(next).dialect());
        runs.try_for_each(|ops| ir.interface::<AnyVerifyLast>(ops[0]).map_or(Ok(()), |op| op.verify_last(ir, ops)))
    }

    #[inline(always)]
    fn op(&mut self, view: OpView) -> Result<(), Diagnostic> {
        if self.is_undisturbed
            && view.definition().traits.contains(Traits::ISOLATED_FROM_ABOVE)
            && view.op() != self.ir.root()
            && self.ir.is_verified_inside(view.op())
        {
            return Ok(());
        }
        let (op, regions) = (view.op(), view.regions());
        if regions.first().is_some_and(|body| body.unit != op.unit) {
            self.ir.prefetch_neighbours(op);
        }
        parts::check(self.ir, view, &mut self.memo)?;
        if view.definition().traits.contains(Traits::VERIFIED_LAST) {
            self.last.push(op);
        }
        match regions.first() {
            None if view.definition().region_checks.is_empty() => Ok(()),
            Some(body) if body.unit != op.unit => {
                self.checked.get_or_insert_default().functions.push(op);
                Ok(())
            }
            _ => self.inside(op),
        }
    }

    fn inside(&mut self, op: Op) -> Result<(), Diagnostic> {
        let (ir, view) = (self.ir, self.ir.view(op));
        let traits = view.definition().traits;
        for (index, &region) in view.regions().iter().enumerate() {
            let Some(entry) = ir.entry_block(region) else { continue };
            let is_single = ir.next_block(entry).is_none();
            if !is_single && traits.intersects(Traits::SINGLE_BLOCK | Traits::GRAPH_REGIONS) {
                return Err(ir.error(op, format_args!("expects region #{index} to have 0 or 1 blocks")));
            }
            if ir.predecessors(entry).len() > 0 {
                return Err(ir.plain_error(op, "entry block of region may not have predecessors"));
            }
            if self.scopes.is_empty() {
                self.first_depth = ir.depth(entry);
            }
            let outer = self.scopes.last().filter(|_| !traits.contains(Traits::ISOLATED_FROM_ABOVE));
            self.scopes.push(Scope {
                region,
                current: view.site(),
                tree: None,
                is_graph: is_single && traits.intersects(Traits::GRAPH_REGIONS | Traits::UNKNOWN),
                horizon: outer.map_or(self.scopes.len(), |outer| outer.horizon),
            });
            let needs_terminator = !(is_single && traits.intersects(Traits::NO_TERMINATOR | Traits::UNKNOWN));
            ir.blocks(region).try_for_each(|block| self.block(block, op, needs_terminator))?;
            self.scopes.pop();
        }
        view.definition().region_checks.iter().try_for_each(|check| check(ir, op))
    }

    fn block(&mut self, block: Block, parent: Op, needs_terminator: bool) -> Result<(), Diagnostic> {
        let (ir, level, mut last) = (self.ir, self.scopes.len() - 1, None);
        let was_undisturbed = self.is_undisturbed;
        if let Some(checked) = &mut self.checked {
            checked.blocks.push(block);
            self.is_undisturbed &= ir.edits(block) != Edits::Own;
        }
        for view in ir.views(block) {
            let current = view.site();
            self.scopes[level].current = current;
            for (index, site) in view.operand_sites().enumerate() {
                if !site.is_some_and(|site| site.precedes(current) || self.sees(site)) {
                    self.unseen_operand(view.op(), index, site)?;
                }
            }
            if view.successors().len() > 0 {
                self.edges(view.op())?;
            }
            self.op(view)?;
            last = Some(view);
        }
        self.is_undisturbed = was_undisturbed;
        match last {
            _ if !needs_terminator => Ok(()),
            None => Err(ir.plain_error(parent, "empty block: expect at least a terminator")),
            Some(last) if last.definition().traits.intersects(Traits::TERMINATOR | Traits::UNKNOWN) => Ok(()),
            Some(last) => {
                let name = last.definition().name;
                Err(ir.plain_error(last.op(), format_args!("block with no terminator, has '{name}'")))
            }
        }
    }

    fn edges(&self, op: Op) -> Result<(), Diagnostic> {
        let ir = self.ir;
        if ir.next_op(op).is_some() {
            return Err(ir.plain_error(op, "operation with block successors must terminate its parent block"));
        }
        let region = ir.region_of(ir.block_of(op));
        match ir.successors(op).all(|block| ir.region_of(block) == region) {
            true => Ok(()),
            false => Err(ir.error(op, "branching to block of a different region")),
        }
    }

    /// The position of the scope that holds a block, if the walk is inside its region.
    #[inline]
    fn level_of(&self, block: Block) -> Option<usize> {
        let level = self.ir.depth(block).checked_sub(self.first_depth)?;
        (self.scopes.get(level)?.region == self.ir.region_of(block)).then_some(level)
    }

    fn horizon(&self) -> usize {
        self.scopes.last().map_or(0, |innermost| innermost.horizon)
    }

    /// Whether the current op can use what is defined at `site`.
    #[inline(never)]
    fn sees(&mut self, site: Site) -> bool {
        let level = self.level_of(site.block).filter(|&level| level >= self.horizon());
        level.is_some_and(|level| self.scopes[level].sees(self.ir, site))
    }

    /// Says what is wrong with an operand that the op does not see, unless the op can never run.
    #[cold]
    fn unseen_operand(&mut self, op: Op, index: usize, site: Option<Site>) -> Result<(), Diagnostic> {
        let ir = self.ir;
        let site = site.ok_or_else(|| ir.error(op, format_args!("operand #{index} has been erased")))?;
        if let Some(level) = self.level_of(site.block) {
            if level < self.horizon() {
                return Err(ir.error(op, "using value defined outside the region"));
            }
            if self.scopes.last_mut().is_some_and(|scope| !scope.tree(ir).is_reachable(ir.block_of(op))) {
                return Ok(());
            }
        }
        let error = ir.plain_error(op, format_args!("operand #{index} does not dominate this use"));
        Err(error.with_note(ir.place(ir.value_location(ir.operand(op, index))), "operand defined here"))
    }
}
