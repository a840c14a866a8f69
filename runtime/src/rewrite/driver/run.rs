//! One run of the driver, on one function or on what lies around the functions.

use super::faults::{self, Watchdog};
use super::{DriverOptions, RegionSimplify, Report, Stop};
use crate::diagnostic::Diagnostic;
use crate::ir::{Change, Ir, Op, Traits};
use crate::rewrite::cleanup::{Cleanup, merge_identical_blocks};
use crate::rewrite::constants::ConstantPool;
use crate::rewrite::fold::move_constants_right;
use crate::rewrite::sinking::sink_in_scope;
use crate::rewrite::worklist::Worklist;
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

impl<'a> Run<'a> {
    pub(super) fn scope(
        ir: &mut Ir,
        scope: Op,
        rules: &'a RuleSet,
        options: DriverOptions<'a>,
        listeners: &'a [&'a dyn Listener],
    ) -> Result<Report, Diagnostic> {
        let (mut ops, mut constants, mut size) = (Vec::with_capacity(ir.slot_count(scope)), Vec::new(), 0);
        let mut cleanup = Cleanup::new(scope);
        cleanup.add_regions(ir, scope);
        ir.walk_scope(scope, &mut |op| {
            ops.push(op);
            size += 1 + ir.operands(op).len() + ir.successors(op).len();
            if ir.has_trait(op, Traits::CONSTANT_LIKE) {
                constants.push(op);
            }
            if !ir.regions(op).is_empty() && !ir.has_own_storage(op) {
                cleanup.add_regions(ir, op);
            }
        });
        if !options.top_down {
            ops.reverse();
        }
        let mut run = Self {
            scope,
            rules,
            options,
            listeners,
            watchdog: Watchdog::new(ir, scope, size),
            worklist: Worklist::new(scope, ops, rules.depth()),
            cleanup,
            pool: ConstantPool::new(scope),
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

    fn settle(&mut self, ir: &mut Ir, constants: &[Op]) -> Result<Stop, Diagnostic> {
        if !self.options.single_walk {
            self.cleanup.erase_unreachable_blocks(ir);
            self.tell(ir, Action::EraseBlocks, None);
        }
        // Rules compare values, so equal constants must be one before the first rule runs.
        for &op in if self.options.fold { constants } else { &[] } {
            if !ir.is_erased(op) {
                self.pool.adopt(ir, op);
            }
        }
        self.tell(ir, Action::GatherConstants, None);
        // Every op is listed, so these changes have nothing to add.
        self.report.changed = !ir.journal().is_empty();
        ir.clear_journal();
        self.told = 0;
        let mut rounds = 0;
        loop {
            while let Some((op, reach)) = self.worklist.pop(ir) {
                if let Some(stop) = self.reason_to_stop() {
                    return Ok(stop);
                }
                self.visit(ir, op)?;
                if !ir.is_erased(op) && !self.options.single_walk {
                    self.worklist.spread(ir, op, reach);
                }
                self.absorb_changes(ir);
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
    #[inline]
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
    fn visit(&mut self, ir: &mut Ir, op: Op) -> Result<(), Diagnostic> {
        self.listeners.iter().for_each(|listener| listener.visiting(ir, op, self.rules));
        if ir.is_dead(op) {
            self.pool.forget(ir, op);
            ir.erase(op);
            self.report.erasures += 1;
            self.tell(ir, Action::Erase, Some(op));
            return Ok(());
        }
        let traits = ir.definition(op).traits;
        let is_constant = traits.contains(Traits::CONSTANT_LIKE);
        if self.options.fold && is_constant {
            self.pool.adopt(ir, op);
            self.tell(ir, Action::GatherConstants, Some(op));
            if ir.is_erased(op) {
                return Ok(());
            }
        } else if self.options.fold && traits.contains(Traits::COMMUTATIVE) {
            move_constants_right(ir, op);
            if !ir.journal().is_empty() {
                self.tell(ir, Action::Commute, Some(op));
                self.listeners.iter().for_each(|listener| listener.visiting(ir, op, self.rules));
            }
        }
        if self.cleanup.may_have_cycles() && self.watchdog.is_caught_in_cycle(ir, op) {
            return Ok(());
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
