//! The greedy driver: erases dead ops, folds and applies rules until nothing is left to do.

use super::constants::ConstantPool;
use super::fold::move_constants_right;
use super::worklist::Worklist;
use super::{Rewriter, RuleId, RuleSet};
use crate::diagnostic::Diagnostic;
use crate::ir::{Change, Ir, Op, Traits};

/// Rules count as never settling after this many rewrites for each op that there was at the start, and
/// `REWRITES_AT_LEAST` more.
const REWRITES_FOR_EACH_OP: usize = 32;
const REWRITES_AT_LEAST: usize = 10_000;

/// How many of the last rewrites name their rules in that error.
const BLAMED_REWRITES: usize = 200;

/// How the driver works.
#[derive(Clone, Copy, Debug)]
pub struct DriverOptions {
    /// Start with the first op, not with the last.
    pub top_down: bool,
    /// Fold ops, and keep one of each constant.
    pub fold: bool,
}

impl Default for DriverOptions {
    fn default() -> Self {
        Self { top_down: true, fold: true }
    }
}

/// What a run of the driver did.
#[derive(Clone, Copy, Default, PartialEq, Eq, Debug)]
pub struct Report {
    /// How often a rule was applied.
    pub rewrites: usize,
    /// How many ops were folded.
    pub folds: usize,
    /// Whether anything changed.
    pub changed: bool,
}

/// Rewrites all that is inside `op` to a fixed point. Functions are rewritten side by side.
///
/// Rules that never settle give an error that names them.
pub fn rewrite_greedily(ir: &mut Ir, op: Op, rules: &RuleSet, options: DriverOptions) -> Result<Report, Diagnostic> {
    let reports = ir.for_each_scope(op, |ir, scope| {
        let outer_journal = ir.set_journal(Some(Vec::new()));
        let report = Driver::new(ir, scope, rules, options).run(ir);
        ir.set_journal(outer_journal);
        report
    });
    reports.into_iter().try_fold(Report::default(), |sum, report| {
        let Report { rewrites, folds, changed } = report?;
        Ok(Report { rewrites: sum.rewrites + rewrites, folds: sum.folds + folds, changed: sum.changed || changed })
    })
}

struct Driver<'a> {
    rules: &'a RuleSet,
    options: DriverOptions,
    worklist: Worklist,
    pool: ConstantPool,
    candidates: Vec<RuleId>,
    /// The journal's other buffer.
    changes: Vec<Change>,
    report: Report,
    limit: usize,
    blamed: Vec<RuleId>,
}

impl<'a> Driver<'a> {
    fn new(ir: &mut Ir, scope: Op, rules: &'a RuleSet, options: DriverOptions) -> Self {
        let (mut ops, mut pool) = (Vec::new(), ConstantPool::new(scope));
        ir.walk_scope(scope, &mut |op| ops.push(op));
        let limit = REWRITES_AT_LEAST + REWRITES_FOR_EACH_OP * ops.len();
        if options.fold {
            // Rules compare values, so equal constants must be one before the first rule runs.
            for &op in &ops {
                if ir.has_trait(op, Traits::CONSTANT_LIKE) {
                    pool.adopt(ir, op);
                }
            }
        }
        if !options.top_down {
            ops.reverse();
        }
        let report = Report { changed: !ir.journal().is_empty(), ..Report::default() };
        ir.set_journal(Some(Vec::new()));
        let worklist = Worklist::new(scope, ops, rules.depth());
        Self {
            rules,
            options,
            worklist,
            pool,
            candidates: Vec::new(),
            changes: Vec::new(),
            report,
            limit,
            blamed: Vec::new(),
        }
    }

    fn run(mut self, ir: &mut Ir) -> Result<Report, Diagnostic> {
        while let Some((op, reach)) = self.worklist.pop(ir) {
            self.visit(ir, op)?;
            if !ir.is_erased(op) {
                self.worklist.spread(ir, op, reach);
            }
            if !ir.journal().is_empty() {
                self.report.changed = true;
                self.changes = ir.set_journal(Some(std::mem::take(&mut self.changes))).unwrap_or_default();
                // The stack is taken from its end, and the earliest change is to be looked at first.
                self.changes.drain(..).rev().for_each(|change| self.worklist.note(ir, change));
            }
        }
        Ok(self.report)
    }

    #[inline]
    fn visit(&mut self, ir: &mut Ir, op: Op) -> Result<(), Diagnostic> {
        if ir.is_dead(op) {
            self.pool.forget(ir, op);
            ir.erase(op);
            return Ok(());
        }
        let traits = ir.definition(op).traits;
        let is_constant = traits.contains(Traits::CONSTANT_LIKE);
        if self.options.fold && is_constant {
            self.pool.adopt(ir, op);
        } else if self.options.fold && traits.contains(Traits::COMMUTATIVE) {
            move_constants_right(ir, op);
        }
        // A rule at an op that uses its own result, as it may in a graph region, would match its own output forever.
        if ir.is_erased(op) || ir.operands(op).any(|operand| ir.defining_op(operand) == Some(op)) {
            return Ok(());
        }
        let mut rewriter = Rewriter::before(ir, op);
        rewriter.pool = self.options.fold.then_some(&mut self.pool);
        if self.options.fold && !is_constant && rewriter.try_fold(op) {
            self.report.folds += 1;
            return Ok(());
        }
        self.rules.candidates(&rewriter, op, &mut self.candidates);
        let (point, location) = (rewriter.point, rewriter.location);
        let applied = self.candidates.iter().copied().find(|&rule| {
            (rewriter.point, rewriter.location) = (point, location);
            self.rules.get(rule).apply(&mut rewriter, op)
        });
        let Some(rule) = applied else { return Ok(()) };
        self.report.rewrites += 1;
        if self.report.rewrites + BLAMED_REWRITES > self.limit {
            self.blamed.push(rule);
        }
        if self.report.rewrites < self.limit { Ok(()) } else { Err(self.unsettled(ir, location)) }
    }

    #[cold]
    fn unsettled(&mut self, ir: &Ir, location: crate::ir::Location) -> Diagnostic {
        self.blamed.sort_unstable();
        self.blamed.dedup();
        let error = Diagnostic::error(
            ir.place(location),
            format_args!("the rules have not settled after {} rewrites", self.limit),
        );
        self.blamed.iter().map(|&rule| self.rules.get(rule).info()).fold(error, |error, info| {
            error.with_note(info.position.place(), format_args!("rule '{}' keeps being applied", info.name))
        })
    }
}
