//! Catches rules that break their contract, or that never settle.

use rustc_hash::FxHashSet;

use crate::diagnostic::Diagnostic;
use crate::ir::{Change, Ir, Location, Op, OpView, Type};
use crate::rewrite::{Pattern, RuleId, RuleSet};

/// What one application of a rule did wrong.
pub(super) enum Breach {
    NoChange,
    DeniedChange,
    WrongType { old: Type, new: Type },
}

#[inline]
pub(super) fn check_rewrite(ir: &Ir, root: Op, is_applied: bool, changes: &[Change]) -> Result<(), Breach> {
    if !is_applied {
        return Err(Breach::DeniedChange);
    }
    if changes.is_empty() {
        return Err(Breach::NoChange);
    }
    changes.iter().try_for_each(|&change| match change {
        Change::Replaced(old, new) if ir.type_of(old) != ir.type_of(new) && ir.defining_op(old) == Some(root) => {
            Err(Breach::WrongType { old: ir.type_of(old), new: ir.type_of(new) })
        }
        _ => Ok(()),
    })
}

impl Breach {
    #[cold]
    pub(super) fn diagnostic(self, ir: &Ir, location: Location, rule: &dyn Pattern) -> Diagnostic {
        let what = match self {
            Self::NoChange => "reported success but changed nothing".into(),
            Self::DeniedChange => "changed the program but reported no match".into(),
            Self::WrongType { old, new } => format!("replaced a value of type '{old}' with one of type '{new}'"),
        };
        let info = rule.info();
        Diagnostic::error(ir.place(location), format_args!("rule '{}' {what}", info.name))
            .with_note(info.position.place(), format_args!("rule '{}' is written here", info.name))
    }
}

/// A stall may last this many rewrites, and `REWRITES_FOR_EACH_PART` more for each op, operand and edge of the input.
const REWRITES_AT_LEAST: usize = 20_000;
const REWRITES_FOR_EACH_PART: usize = 2;

/// How many ops and uses those rewrites may make or drop on average. It stops rules that double the program.
const EDITS_FOR_EACH_REWRITE: usize = 32;

/// From this length of a stall on, the op that is rewritten is suspected of feeding on a cycle of values.
const SUSPECT_STALL: usize = 256;

/// Rules that have added this many ops in a stall are stopped once they come as many levels near the limit on nesting.
const NESTING_MARGIN: usize = 16;

/// Tells rules that work their way through a program from rules that never settle.
///
/// A *stall* is a run of rewrites in which no op of the input is erased, or is the root of a rewrite for the first time.
/// Only the length of a stall is limited, so rules may take as long as they need while they use up the input, and a
/// loop is caught after work in proportion to it.
#[derive(Default)]
pub(super) struct Watchdog {
    /// The ops of the input have lower slots than this.
    first_new_slot: usize,
    rewritten_in_place: FxHashSet<Op>,
    limit: usize,
    /// The rewrites of the current stall, and what they have done.
    rewrites: usize,
    edits: usize,
    growth: isize,
    /// The rules of the last part of a stall that is about to reach a limit.
    blamed: FxHashSet<RuleId>,
}

/// A stall has reached its limit.
pub(super) struct Unsettled {
    rewrites: usize,
    grows: bool,
    rules: Vec<RuleId>,
}

impl Watchdog {
    /// `size` is the number of ops, operands and edges in the scope.
    pub(super) fn new(ir: &Ir, scope: Op, size: usize) -> Self {
        let limit = REWRITES_AT_LEAST + REWRITES_FOR_EACH_PART * size;
        Self { first_new_slot: ir.slot_count(scope), limit, ..Self::default() }
    }

    fn is_from_input(&self, op: Op) -> bool {
        (op.slot as usize) < self.first_new_slot
    }

    #[inline]
    fn end_stall(&mut self) {
        (self.rewrites, self.edits, self.growth) = (0, 0, 0);
        self.blamed.clear();
    }

    #[inline]
    pub(super) fn note(&mut self, change: Change) {
        match change {
            Change::Erased(op, _) if self.is_from_input(op) => self.end_stall(),
            Change::Erased(..) => self.growth -= 1,
            Change::Created(_) => self.growth += 1,
            _ => {}
        }
    }

    #[inline]
    pub(super) fn count(&mut self, ir: &Ir, rule: RuleId, root: Op, changes: &[Change]) -> Result<(), Unsettled> {
        if self.is_from_input(root) && (ir.is_erased(root) || self.rewritten_in_place.insert(root)) {
            self.end_stall();
            return Ok(());
        }
        self.rewrites += 1;
        self.edits += changes.iter().filter(|change| matches!(change, Change::Created(_) | Change::LostUse(_))).count();
        let spent = self.rewrites.max(self.edits / EDITS_FOR_EACH_REWRITE);
        if self.growth >= NESTING_MARGIN as isize && nests_too_deeply(ir, changes) {
            return Err(Unsettled { rewrites: self.rewrites, grows: true, rules: vec![rule] });
        }
        if spent + REWRITES_AT_LEAST / 4 < self.limit {
            return Ok(());
        }
        self.blamed.insert(rule);
        if spent < self.limit {
            return Ok(());
        }
        let mut rules: Vec<RuleId> = self.blamed.drain().collect();
        rules.sort_unstable();
        Err(Unsettled { rewrites: self.rewrites, grows: self.growth > self.limit as isize / 16, rules })
    }

    /// Whether rules must leave an op alone because its operands lead into a cycle, which correct rules would unroll
    /// forever. Only graph regions and unreachable blocks hold such cycles. Those of one op are seen at once, and longer
    /// ones when a stall has lasted.
    #[inline]
    pub(super) fn is_caught_in_cycle(&self, ir: &Ir, view: OpView) -> bool {
        view.sources().flatten().any(uses_itself)
            || self.rewrites >= SUSPECT_STALL && self.rewrites.is_power_of_two() && reaches_cycle(ir, view.op())
    }
}

fn nests_too_deeply(ir: &Ir, changes: &[Change]) -> bool {
    changes.iter().any(|&change| match change {
        Change::Created(op) if !ir.is_erased(op) => !ir.fits_at_depth(op, ir.depth(ir.block_of(op)) + NESTING_MARGIN),
        _ => false,
    })
}

fn sources(ir: &Ir, op: Op) -> impl Iterator<Item = Op> {
    ir.operands(op).filter_map(|value| ir.defining_op(value))
}

/// Rules see only the first few operands of an op, and looking at all of them for each user would be quadratic.
#[inline]
fn uses_itself(view: OpView) -> bool {
    view.operands().take(8).any(|value| {
        view.results().next().is_some_and(|first| (value.slot.wrapping_sub(first.slot) as usize) < view.results().len())
    })
}

#[cold]
fn reaches_cycle(ir: &Ir, op: Op) -> bool {
    let (mut entered, mut finished) = (FxHashSet::from_iter([op]), FxHashSet::default());
    let mut path = vec![(op, sources(ir, op))];
    while let Some((op, rest)) = path.last_mut() {
        match rest.find(|source| !finished.contains(source)) {
            Some(source) if !entered.insert(source) => return true,
            Some(source) => path.push((source, sources(ir, source))),
            None => {
                finished.insert(*op);
                path.pop();
            }
        }
    }
    false
}

impl Unsettled {
    #[cold]
    pub(super) fn diagnostic(self, ir: &Ir, location: Location, rules: &RuleSet) -> Diagnostic {
        let what = if self.grows { "grow the program without bound" } else { "do not settle" };
        let message = format!("the rules {what}: stopped after {} rewrites without progress", self.rewrites);
        self.rules.iter().fold(Diagnostic::error(ir.place(location), message), |error, &rule| {
            let info = rules.get(rule).info();
            error.with_note(info.position.place(), format_args!("rule '{}' keeps being applied", info.name))
        })
    }
}
