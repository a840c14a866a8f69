//! The greedy driver: erases dead ops, folds, applies rules and cleans up blocks until nothing is left to do.

mod faults;
mod run;

use self::run::Run;
use super::{Listener, RuleSet};
use crate::diagnostic::Diagnostic;
use crate::ir::{Failures, Ir, Op};

/// How much the driver does to blocks, besides erasing those that cannot be reached.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Default, Debug)]
pub enum RegionSimplify {
    /// Nothing.
    Disabled,
    /// It erases unused block arguments, and cycles of values that nothing else uses.
    #[default]
    Normal,
    /// It also merges blocks that differ at most in their operands.
    Aggressive,
}

/// How the driver works. The default is what `--canonicalize` does.
#[derive(Clone, Copy)]
pub struct DriverOptions<'a> {
    /// Start with the first op, not with the last.
    pub top_down: bool,
    /// Fold ops, and keep one of each constant.
    pub fold: bool,
    /// How much to do to blocks.
    pub region_simplify: RegionSimplify,
    /// [Sink](super::sink) ops whenever nothing else is left to do. Constants stay if `fold` is on.
    pub sink: bool,
    /// Look once at each op that is there at the start, and at nothing else. Blocks are left as they are.
    pub single_walk: bool,
    /// Stop once this many rules have been applied in all.
    pub max_rewrites: Option<usize>,
    /// Stop once the blocks of a function have been cleaned up this many times.
    pub max_rounds: Option<usize>,
    /// Is told of each step, after the [listeners of the context](crate::Context::add_listener).
    pub listener: Option<&'a dyn Listener>,
}

impl Default for DriverOptions<'_> {
    fn default() -> Self {
        Self {
            top_down: true,
            fold: true,
            region_simplify: RegionSimplify::Normal,
            sink: false,
            single_walk: false,
            max_rewrites: None,
            max_rounds: None,
            listener: None,
        }
    }
}

/// Why the driver stopped.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub enum Stop {
    /// Nothing was left to do.
    #[default]
    FixedPoint,
    /// It made its [single walk](DriverOptions::single_walk).
    WalkedOnce,
    /// It reached [`DriverOptions::max_rounds`].
    RoundLimit,
    /// It reached [`DriverOptions::max_rewrites`].
    RewriteLimit,
    /// A listener [asked for it](Listener::wants_to_stop).
    Listener,
}

/// What a run of the driver did.
#[derive(Clone, Copy, Default, PartialEq, Eq, Debug)]
pub struct Report {
    /// How often a rule was applied.
    pub rewrites: usize,
    /// How many ops were folded.
    pub folds: usize,
    /// How many ops were erased because they were unused.
    pub erasures: usize,
    /// Whether anything changed.
    pub changed: bool,
    /// Why it stopped. If that differs between functions, it is the last in the order of [`Stop`].
    pub stop: Stop,
}

impl Report {
    fn join(self, other: Self) -> Self {
        Self {
            rewrites: self.rewrites + other.rewrites,
            folds: self.folds + other.folds,
            erasures: self.erasures + other.erasures,
            changed: self.changed || other.changed,
            stop: self.stop.max(other.stop),
        }
    }
}

/// Rewrites all that is inside `op` to a fixed point, unless `options` say otherwise. Functions are rewritten side by
/// side, or in order if there is a listener or a limit on rewrites.
///
/// ```
/// use foldry::prelude::*;
/// use foldry::rewrite::{DriverOptions, Stop, rewrite_greedily};
///
/// let mut ir = foldry::parse(&Context::new(), "dead.mlir", "%0 = builtin.unrealized_conversion_cast to i32")?;
/// let root = ir.root();
/// let report = rewrite_greedily(&mut ir, root, &RuleSet::default(), DriverOptions::default())?;
/// assert_eq!((report.erasures, report.stop), (1, Stop::FixedPoint));
/// # Ok::<(), Diagnostic>(())
/// ```
///
/// # Errors
/// If a rule replaces a result with a value of another type, if its answer does not say whether it changed the
/// program, or if rules never settle. The error names the rules, and the program may no longer verify.
pub fn rewrite_greedily(ir: &mut Ir, op: Op, rules: &RuleSet, options: DriverOptions) -> Result<Report, Diagnostic> {
    rewrite_each_greedily(ir, &[op], rules, options)
}

/// As [`rewrite_greedily`], in several ops of which none holds another.
pub(crate) fn rewrite_each_greedily(
    ir: &mut Ir,
    ops: &[Op],
    rules: &RuleSet,
    options: DriverOptions,
) -> Result<Report, Diagnostic> {
    let context = ir.context().clone();
    let listeners: Vec<&dyn Listener> = context.listeners().chain(options.listener).collect();
    let run = |ir: &mut Ir, scope: Op, options| {
        let outer_journal = ir.set_journal(Some(Vec::new()));
        listeners.iter().for_each(|listener| listener.started(ir, scope));
        let report = Run::scope(ir, scope, rules, options, &listeners);
        listeners.iter().for_each(|listener| listener.finished(ir));
        ir.set_journal(outer_journal);
        report
    };
    let (failures, scopes) = (Failures::default(), ir.scopes(ops));
    let report = if listeners.is_empty() && options.max_rewrites.is_none() {
        let reports = ir.for_each_body(&scopes, |ir, scope| failures.attempt(scope, || run(ir, scope, options)));
        reports.into_iter().flatten().fold(Report::default(), Report::join)
    } else {
        scopes.into_iter().fold(Report::default(), |sum, scope| {
            let options = DriverOptions { max_rewrites: options.max_rewrites.map(|all| all - sum.rewrites), ..options };
            sum.join(failures.attempt(scope, || run(ir, scope, options)).unwrap_or_default())
        })
    };
    failures.finish().map(|()| report)
}
