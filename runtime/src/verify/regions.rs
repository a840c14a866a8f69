//! Walks ops and regions, and checks what no single op can: terminators, edges, isolation and dominance.

use super::memo::Memo;
use super::parts;
use crate::diagnostic::Diagnostic;
use crate::ir::{Block, Definition, DominatorTree, Ir, Op, OpView, Region, Traits, Value};

/// A region that the walk is inside.
struct Scope {
    region: Region,
    /// The op of this region that is being checked, or that holds it.
    current: Op,
    /// Only for a region with several blocks.
    tree: Option<DominatorTree>,
    is_graph: bool,
    /// The position of the innermost isolated scope, which may be this one.
    horizon: usize,
}

pub(super) struct Walk<'a> {
    ir: &'a Ir,
    scopes: Vec<Scope>,
    memo: Memo,
    /// The ops with storage of their own, whose insides are left for later.
    pub functions: Vec<Op>,
}

impl<'a> Walk<'a> {
    pub(super) fn new(ir: &'a Ir) -> Self {
        Self { ir, scopes: Vec::new(), memo: Memo::new(), functions: Vec::new() }
    }

    #[inline(always)]
    pub(super) fn op(&mut self, view: OpView) -> Result<(), Diagnostic> {
        let op = view.op();
        parts::check(self.ir, view, &mut self.memo)?;
        if view.regions().is_empty() && view.definition().region_checks.is_empty() {
            return Ok(());
        }
        if self.ir.has_own_storage(op) {
            self.functions.push(op);
            return Ok(());
        }
        self.inside(op)
    }

    pub(super) fn inside(&mut self, op: Op) -> Result<(), Diagnostic> {
        let ir = self.ir;
        for (index, &region) in ir.regions(op).iter().enumerate() {
            let Some(entry) = ir.entry_block(region) else { continue };
            let is_single = ir.next_block(entry).is_none();
            if !is_single && ir.definition(op).traits.intersects(Traits::SINGLE_BLOCK | Traits::GRAPH_REGIONS) {
                return Err(ir.error(op, format_args!("expects region #{index} to have 0 or 1 blocks")));
            }
            if ir.predecessors(entry).len() > 0 {
                return Err(ir.plain_error(op, "entry block of region may not have predecessors"));
            }
            let outer = self.scopes.last().filter(|_| !ir.has_trait(op, Traits::ISOLATED_FROM_ABOVE));
            self.scopes.push(Scope {
                region,
                current: op,
                tree: (!is_single).then(|| DominatorTree::new(ir, region)),
                is_graph: is_single && ir.might_have_trait(op, Traits::GRAPH_REGIONS),
                horizon: outer.map_or(self.scopes.len(), |outer| outer.horizon),
            });
            let needs_terminator = !(is_single && ir.might_have_trait(op, Traits::NO_TERMINATOR));
            ir.blocks(region).try_for_each(|block| self.block(block, op, needs_terminator))?;
            self.scopes.pop();
        }
        ir.definition(op).region_checks.iter().try_for_each(|check| check(ir, op))
    }

    fn block(&mut self, block: Block, parent: Op, needs_terminator: bool) -> Result<(), Diagnostic> {
        let (ir, level) = (self.ir, self.scopes.len() - 1);
        let is_reachable = self.scopes[level].tree.as_ref().is_none_or(|tree| tree.is_reachable(block));
        for view in ir.views(block) {
            let op = view.op();
            self.scopes[level].current = op;
            for (index, (operand, source)) in view.operands().zip(view.sources()).enumerate() {
                if !source.is_some_and(|source| source.precedes(view)) {
                    self.operand(op, index, operand, is_reachable)?;
                }
            }
            if view.successors().len() > 0 {
                self.edges(op)?;
            }
            self.op(view)?;
        }
        match ir.last_op(block) {
            None if needs_terminator => Err(ir.plain_error(parent, "empty block: expect at least a terminator")),
            Some(last) if needs_terminator && !ir.might_have_trait(last, Traits::TERMINATOR) => {
                Err(ir.plain_error(last, format_args!("block with no terminator, has '{}'", ir.name(last))))
            }
            _ => Ok(()),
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

    #[inline(never)]
    fn operand(&self, op: Op, index: usize, value: Value, is_reachable: bool) -> Result<(), Diagnostic> {
        let ir = self.ir;
        if !ir.is_defined(value) {
            return Err(ir.error(op, format_args!("operand #{index} has been erased")));
        }
        let home = ir.defining_block(value);
        if home == ir.block_of(op) && matches!(ir.definition_of(value), Definition::Argument(..)) {
            return Ok(());
        }
        let level = (ir.depth(home) + self.scopes.len()).checked_sub(ir.depth(ir.block_of(op)) + 1);
        let scope = level.and_then(|level| self.scopes.get(level)).filter(|scope| scope.region == ir.region_of(home));
        if scope.is_some() && level < self.scopes.last().map(|innermost| innermost.horizon) {
            return Err(ir.error(op, "using value defined outside the region"));
        }
        let dominates = scope.is_some_and(|scope| match ir.definition_of(value) {
            _ if !is_reachable => true,
            _ if home != ir.block_of(scope.current) => {
                scope.tree.as_ref().is_some_and(|tree| tree.dominates(home, ir.block_of(scope.current)))
            }
            Definition::Result(source, _) => scope.is_graph || ir.is_before(source, scope.current),
            Definition::Argument(..) => true,
        });
        if dominates {
            return Ok(());
        }
        let error = ir.plain_error(op, format_args!("operand #{index} does not dominate this use"));
        Err(error.with_note(ir.place(ir.value_location(value)), "operand defined here"))
    }
}
