//! One run of the driver, on one function or on what lies around the functions.

use super::faults::{self, Watchdog};
use super::{DriverOptions, RegionSimplify, Report, Stop};
use crate::diagnostic::Diagnostic;
use crate::ir::{Change, Ir, Op, OpView, Traits};
use crate::rewrite::cleanup::{Cleanup, merge_identical_blocks};
use crate::rewrite::constants::ConstantPool;
use crate::rewrite::fold::move_constants_right;
use crate::rewrite::sinking::sink_in_scope;
use crate::rewrite::worklist::{Cause, Worklist};
use crate::rewrite::{Action, Listener, Rewriter, RuleId, RuleSet, Step};

pub(super) struct Run<'a> {
    scope: Op,
    rules: &'a RuleSet,
    options: DriverOptions<'a>,
    listeners: &'a [&'a dyn Listener],
    worklist: Worklist,
    cleanup: Cleanup,
    watchdog: Watchdog,
    pool: ConstantPool,
    candidates: Vec<RuleId>,
    /// The journal's other buffer.
    changes: Vec<Change>,
    /// How much of the journal the listeners have heard of.
    told: usize,
    report: Report,
}

/// What one walk over the input finds.
struct Survey {
    ops: Vec<Op>,
    constants: Vec<Op>,
    /// The number of operands and edges.
    links: usize,
    cleanup: Cleanup,
}

impl Survey {
    fn add_regions(&mut self, ir: &Ir, owner: Op) {
        self.cleanup.add_regions(ir, owner);
        for block in ir.regions(owner).iter().flat_map(|&region| ir.blocks(region)) {
            self.links += ir.predecessors(block).len();
            for view in ir.views(block) {
                self.ops.push(view.op());
                self.links += view.operands().len();
                if view.definition().traits.contains(Traits::CONSTANT_LIKE) {
                    self.constants.push(view.op());
                }
                if !view.regions().is_empty() && !ir.has_own_storage(view.op()) {
                    self.add_regions(ir, view.op());
                }
            }
        }
    }
}

impl<'a> Run<'a> {
    pub(super) fn scope(
        ir: &mut Ir,
        scope: Op,
        rules: &'a RuleSet,
        options: DriverOptions<'a>,
        listeners: &'a [&'a dyn Listener],
    ) -> Result<Report, Diagnostic> {
        let (ops, cleanup) = (Vec::with_capacity(ir.size_hint(scope)), Cleanup::new(scope));
        let mut survey = Survey { ops, constants: Vec::new(), links: 0, cleanup };
        survey.add_regions(ir, scope);
        let Survey { mut ops, constants, links, cleanup } = survey;
        if !options.top_down {
            ops.reverse();
        }
        let mut run = Self {
            scope,
            rules,
            options,
            listeners,
            watchdog: Watchdog::new(ir, scope, ops.len() + links),
            worklist: Worklist::new(ir, scope, ops, rules.depth()),
            cleanup,
            pool: ConstantPool::new(scope, constants.len()),
            candidates: Vec::new(),
            changes: Vec::new(),
            told: 0,
            report: Report::default(),
        };
        run.report.stop = match run.reason_to_stop() {
            Some(stop) => stop,
            None => run.settle(ir, &constants)?,
        };
        Ok(run.report)
    }

    /// The steps before the first rule. Every op is still listed, so only listeners need a record of them.
    fn prepare(&mut self, ir: &mut Ir, constants: &[Op]) {
        if !self.options.single_walk {
            self.cleanup.erase_unreachable_blocks(ir);
            self.tell(ir, Action::EraseBlocks, None);
            self.report.changed = !ir.journal().is_empty();
        }
        if self.listeners.is_empty() {
            ir.set_journal(None);
        }
        // Rules compare values, so equal constants must be one.
        for &op in if self.options.fold { constants } else { &[] } {
            self.report.changed |= !ir.is_erased(op) && self.pool.adopt(ir, op);
        }
        self.tell(ir, Action::GatherConstants, None);
        ir.set_journal(Some(Vec::new()));
        self.told = 0;
    }

    fn settle(&mut self, ir: &mut Ir, constants: &[Op]) -> Result<Stop, Diagnostic> {
        self.prepare(ir, constants);
        let mut rounds = 0;
        loop {
            while let Some((op, cause)) = self.worklist.pop(ir) {
                if let Some(stop) = self.reason_to_stop() {
                    return Ok(stop);
                }
                self.visit(ir, op, cause)?;
                if cause.reach > 0 && !ir.is_erased(op) {
                    self.worklist.spread(ir, op, cause.reach);
                }
                if !ir.journal().is_empty() {
                    self.absorb_changes(ir);
                }
            }
            if self.options.single_walk {
                return Ok(Stop::WalkedOnce);
            }
            if self.clean_up(ir) {
                rounds += 1;
            } else if self.worklist.release_parents(ir) {
                continue;
            } else if self.restructure(ir) {
                rounds += 1;
            } else {
                return Ok(Stop::FixedPoint);
            }
            if self.options.max_rounds == Some(rounds) {
                return Ok(Stop::RoundLimit);
            }
        }
    }

    #[inline]
    fn reason_to_stop(&self) -> Option<Stop> {
        if self.options.max_rewrites == Some(self.report.rewrites) {
            return Some(Stop::RewriteLimit);
        }
        self.listeners.iter().any(|listener| listener.wants_to_stop()).then_some(Stop::Listener)
    }

    /// Takes the first step on blocks that changes something, and says whether there was one.
    fn clean_up(&mut self, ir: &mut Ir) -> bool {
        self.cleanup.erase_unreachable_blocks(ir);
        self.tell(ir, Action::EraseBlocks, None);
        if ir.journal().is_empty() && self.options.region_simplify >= RegionSimplify::Normal {
            self.cleanup.erase_dead_values(ir);
            self.tell(ir, Action::EraseValues, None);
        }
        self.absorb_changes(ir)
    }

    /// Takes the steps that look at the whole scope, and says whether they changed it.
    fn restructure(&mut self, ir: &mut Ir) -> bool {
        if self.options.region_simplify == RegionSimplify::Aggressive {
            merge_identical_blocks(ir, self.scope);
            self.tell(ir, Action::MergeBlocks, None);
        }
        if self.options.sink {
            // The pool would only take a constant back.
            let stays = if self.options.fold { Traits::CONSTANT_LIKE } else { Traits::empty() };
            sink_in_scope(ir, self.scope, stays);
            self.tell(ir, Action::Sink, None);
        }
        self.absorb_changes(ir)
    }

    /// Empties the journal into the worklist, and says whether there was anything in it.
    fn absorb_changes(&mut self, ir: &mut Ir) -> bool {
        if ir.journal().is_empty() {
            return false;
        }
        (self.report.changed, self.told) = (true, 0);
        self.changes = ir.set_journal(Some(std::mem::take(&mut self.changes))).unwrap_or_default();
        if !self.options.single_walk {
            // The stack is taken from its end, and the earliest change is to be looked at first.
            for &change in self.changes.iter().rev() {
                self.worklist.note(ir, change);
                self.cleanup.note(ir, change);
                self.watchdog.note(change);
            }
        }
        self.changes.clear();
        true
    }

    /// Tells the listeners of the changes that they have not heard of, if there are any.
    #[inline]
    fn tell(&mut self, ir: &Ir, action: Action, root: Option<Op>) {
        if !self.listeners.is_empty() && ir.journal().len() > self.told {
            let step = Step { action, root, changes: &ir.journal()[self.told..] };
            self.listeners.iter().for_each(|listener| listener.stepped(ir, step));
            self.told = ir.journal().len();
        }
    }

    #[inline]
    fn visit(&mut self, ir: &mut Ir, op: Op, cause: Cause) -> Result<(), Diagnostic> {
        self.listeners.iter().for_each(|listener| listener.visiting(ir, op, self.rules));
        let view = ir.view(op);
        if view.is_unused() && ir.is_removable(op) {
            self.pool.forget(view);
            ir.erase(op);
            self.report.erasures += 1;
            self.tell(ir, Action::Erase, Some(op));
            return Ok(());
        }
        if self.cleanup.may_have_cycles() && self.watchdog.is_caught_in_cycle(ir, view) {
            return Ok(());
        }
        let traits = view.definition().traits;
        let is_constant = traits.contains(Traits::CONSTANT_LIKE);
        if self.options.fold && is_constant {
            if cause.is_edited && self.pool.adopt(ir, op) {
                self.tell(ir, Action::GatherConstants, Some(op));
                return Ok(());
            }
        } else if self.options.fold && traits.contains(Traits::COMMUTATIVE) && has_early_constant(view) {
            move_constants_right(ir, op);
            self.tell(ir, Action::Commute, Some(op));
            self.listeners.iter().for_each(|listener| listener.visiting(ir, op, self.rules));
        }
        let mut rewriter = Rewriter::before(ir, op);
        rewriter.pool = self.options.fold.then_some(&mut self.pool);
        if self.options.fold && !is_constant && rewriter.try_fold(op) {
            self.report.folds += 1;
            self.tell(ir, Action::Fold, Some(op));
            return Ok(());
        }
        self.rules.candidates(&rewriter, op, &mut self.candidates);
        let (point, location, start) = (rewriter.point, rewriter.location, rewriter.journal().len());
        for &id in &self.candidates {
            let rule = self.rules.get(id);
            (rewriter.point, rewriter.location) = (point, location);
            let is_applied = rule.apply(&mut rewriter, op);
            if !is_applied && rewriter.journal().len() == start {
                self.listeners.iter().for_each(|listener| listener.declined(rule));
                continue;
            }
            self.report.rewrites += 1;
            self.tell(ir, Action::Rewrite(rule), Some(op));
            if !ir.is_erased(op) && !self.options.single_walk {
                self.worklist.push_later(op, 0);
            }
            let changes = &ir.journal()[start..];
            let checked = faults::check_rewrite(ir, op, is_applied, changes);
            checked.map_err(|fault| fault.diagnostic(ir, location, rule))?;
            return self
                .watchdog
                .count(ir, id, op, changes)
                .map_err(|fault| fault.diagnostic(ir, location, self.rules));
        }
        Ok(())
    }
}

/// Whether an operand other than the last is a constant.
#[inline(always)]
fn has_early_constant(view: OpView) -> bool {
    let mut sources = view.sources().take(view.operands().len().saturating_sub(1));
    sources.any(|source| source.is_some_and(|source| source.definition().traits.contains(Traits::CONSTANT_LIKE)))
}
