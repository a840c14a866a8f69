//! Walks ops and regions, and checks what no single op can: terminators, edges, isolation and dominance.

use super::memo::Memo;
use super::parts;
use crate::diagnostic::Diagnostic;
use crate::ir::{Block, Direction, DominatorTree, Edits, Ir, Op, OpView, Region, Site, Traits};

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

const MODULE: Traits = Traits::ISOLATED_FROM_ABOVE.union(Traits::SYMBOL_TABLE);

/// How many places of [`Walk::visible`] there are.
const VISIBLE: usize = 32;

/// What a walk has left for later.
#[derive(Default)]
pub(super) struct Left {
    /// Modules directly inside the op, each with whether nothing around it has changed.
    pub modules: Vec<(Op, bool)>,
    pub functions: Vec<Op>,
    /// The ops with a check that waits until all else holds.
    pub last: Vec<Op>,
}

pub(super) struct Walk<'a> {
    pub ir: &'a Ir,
    scopes: Vec<Scope>,
    /// The depth of the ops of the first scope.
    first_depth: usize,
    /// For some blocks, by their slots, the place before which all is sure to be visible to the current op.
    visible: [Site; VISIBLE],
    memo: Memo,
    /// Whether nothing around the current op has changed, so that it needs no look if nothing inside it has.
    is_undisturbed: bool,
    pub left: Left,
    /// The blocks outside the functions that have been walked.
    pub blocks: Vec<Block>,
}

impl<'a> Walk<'a> {
    pub(super) fn new(ir: &'a Ir) -> Self {
        let (scopes, left, blocks) = Default::default();
        let (visible, memo) = ([Site::NOWHERE; VISIBLE], Memo::new());
        Self { ir, scopes, first_depth: 0, visible, memo, is_undisturbed: false, left, blocks }
    }

    /// Checks an op that uses no value from outside. If it is a function or a module, its inside is left for later.
    pub(super) fn outside_of(&mut self, op: Op) -> Result<(), Diagnostic> {
        let is_edited = op != self.ir.root() && self.ir.edits(self.ir.block_of(op)) == Edits::Own;
        self.is_undisturbed = !is_edited && !self.ir.has_new_symbols();
        self.op(self.ir.view(op))
    }

    /// Checks the ops in a function or module that was left for later, but not the op against them.
    pub(super) fn inside_of(&mut self, op: Op, is_undisturbed: bool) -> Result<(), Diagnostic> {
        self.is_undisturbed = is_undisturbed;
        self.regions(self.ir.view(op))
            .inspect_err(|_| (self.scopes, self.visible) = (Vec::new(), [Site::NOWHERE; VISIBLE]))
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
        let own_body = regions.first().filter(|body| body.unit != op.unit);
        own_body.inspect(|&&body| self.ir.prefetch_next(body, Direction::Forward));
        parts::check(self.ir, view, &mut self.memo)?;
        let definition = view.definition();
        if definition.traits.contains(Traits::VERIFIED_LAST) {
            self.left.last.push(op);
        }
        match own_body {
            _ if regions.is_empty() && definition.region_checks.is_empty() => {}
            Some(_) => self.left.functions.push(op),
            None if op.is_outer() && self.scopes.len() <= 1 && definition.traits.contains(MODULE) => {
                self.left.modules.push((op, self.is_undisturbed));
            }
            None => self.regions(view).and_then(|()| parts::check_against_regions(self.ir, op))?,
        }
        Ok(())
    }

    fn regions(&mut self, view: OpView) -> Result<(), Diagnostic> {
        let (ir, op) = (self.ir, view.op());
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
            } else if traits.contains(Traits::ISOLATED_FROM_ABOVE) {
                self.visible = [Site::NOWHERE; VISIBLE];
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
            *self.visible_in(entry) = Site::NOWHERE;
        }
        Ok(())
    }

    #[inline(always)]
    fn visible_in(&mut self, block: Block) -> &mut Site {
        &mut self.visible[block.slot as usize % VISIBLE]
    }

    fn block(&mut self, block: Block, parent: Op, needs_terminator: bool) -> Result<(), Diagnostic> {
        let (ir, level, mut last) = (self.ir, self.scopes.len() - 1, None);
        let was_undisturbed = self.is_undisturbed;
        if parent.is_outer() && block.unit == parent.unit {
            self.blocks.push(block);
            self.is_undisturbed &= ir.edits(block) != Edits::Own;
        }
        for view in ir.views(block) {
            let current = view.site();
            self.scopes[level].current = current;
            *self.visible_in(block) = current;
            for (index, site) in view.operand_sites().enumerate() {
                if !site.is_some_and(|site| site.precedes(*self.visible_in(site.block)) || self.sees(site)) {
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
        *self.visible_in(block) = if ir.is_entry_block(block) { Site::end_of(block) } else { Site::NOWHERE };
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
        if self.level_of(site.block).is_some_and(|level| level >= self.horizon()) {
            if self.scopes.last_mut().is_some_and(|scope| !scope.tree(ir).is_reachable(ir.block_of(op))) {
                return Ok(());
            }
        } else if ir.ancestor_in(op, ir.region_of(site.block)).is_some() {
            return Err(ir.error(op, "using value defined outside the region"));
        }
        let error = ir.plain_error(op, format_args!("operand #{index} does not dominate this use"));
        Err(error.with_note(ir.place(ir.value_location(ir.operand(op, index))), "operand defined here"))
    }
}
