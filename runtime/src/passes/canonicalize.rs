//! `--canonicalize`, and the pass of each other rule set: the greedy driver on one set of rules.

use super::{Pass, PassDefinition, PassOptions, Progress, run_in_turn};
use crate::diagnostic::{Diagnostic, suggestion};
use crate::ir::{CANONICALIZE, Context, Ir, Op};
use crate::rewrite::{DriverOptions, RegionSimplify, RuleSet, Stop, rewrite_each_greedily, rewrite_greedily};

/// MLIR limits the rewrites of each iteration, and makes this many iterations unless it is told otherwise.
const DEFAULT_ITERATIONS: usize = 10;

pub(super) fn rule_set_pass(name: &'static str) -> PassDefinition {
    match name {
        CANONICALIZE => {
            PassDefinition { name, title: "Canonicalizer", summary: "Fold ops and apply the canonical rules", build }
        }
        _ => PassDefinition { name, title: name, summary: "Fold ops and apply the rule set of this name", build },
    }
}

fn build(options: &mut PassOptions) -> Result<Box<dyn Pass>, Diagnostic> {
    let (name, context) = (options.pass, options.context.clone());
    let (driver, chosen) = (driver_options(options)?, chosen_rules(options)?);
    Ok(Box::new(Greedy { name, context, driver, chosen, must_converge: options.flag("test-convergence", false)? }))
}

struct Greedy {
    name: &'static str,
    context: Context,
    driver: DriverOptions<'static>,
    chosen: Option<RuleSet>,
    must_converge: bool,
}

impl Greedy {
    fn rules(&self) -> &RuleSet {
        self.chosen
            .as_ref()
            .or_else(|| self.context.rule_set(self.name))
            .expect("a pass is registered with its rule set")
    }
}

impl Pass for Greedy {
    fn run(&self, ir: &mut Ir, op: Op) -> Result<Progress, Diagnostic> {
        let (report, name) = (rewrite_greedily(ir, op, self.rules(), self.driver)?, self.name);
        if self.must_converge && report.stop != Stop::FixedPoint {
            return Err(ir.plain_error(op, format_args!("pass '{name}' was stopped before it reached a fixed point")));
        }
        Ok(Progress::changed_if(report.changed))
    }

    fn run_on_each(&self, ir: &mut Ir, ops: &[Op]) -> Result<Progress, Diagnostic> {
        // Each module has its own limit and its own verdict.
        if self.must_converge || self.driver.max_rewrites.is_some() {
            return run_in_turn(self, ir, ops);
        }
        rewrite_each_greedily(ir, ops, self.rules(), self.driver).map(|report| Progress::changed_if(report.changed))
    }
}

fn driver_options(options: &mut PassOptions) -> Result<DriverOptions<'static>, Diagnostic> {
    let region_simplify = match options.text("region-simplify") {
        Some("disabled") => RegionSimplify::Disabled,
        Some("normal") | None => RegionSimplify::Normal,
        Some("aggressive") => RegionSimplify::Aggressive,
        Some(other) => {
            return Err(
                options.error(format_args!("'region-simplify' is disabled, normal or aggressive, not '{other}'"))
            );
        }
    };
    let iterations = options.value::<i64>("max-iterations")?;
    let limit = |number: i64| usize::try_from(number).ok();
    let rewrites = options.value::<i64>("max-num-rewrites")?.and_then(limit);
    Ok(DriverOptions {
        top_down: options.flag("top-down", true)?,
        sink: options.flag("sink", false)?,
        region_simplify,
        max_rounds: iterations.and_then(limit),
        max_rewrites: rewrites.and_then(|each| each.checked_mul(iterations.map_or(Some(DEFAULT_ITERATIONS), limit)?)),
        ..DriverOptions::default()
    })
}

/// The rules that `enable-patterns` and `disable-patterns` leave, if one of them is given.
fn chosen_rules(options: &mut PassOptions) -> Result<Option<RuleSet>, Diagnostic> {
    let mut names = |option| -> Vec<&str> {
        options.text(option).unwrap_or_default().split(',').map(str::trim).filter(|name| !name.is_empty()).collect()
    };
    let (enabled, disabled) = (names("enable-patterns"), names("disable-patterns"));
    if enabled.is_empty() && disabled.is_empty() {
        return Ok(None);
    }
    let patterns = options.context.rule_set(options.pass).map(RuleSet::patterns).unwrap_or_default();
    let known = || patterns.iter().map(|pattern| pattern.info().name);
    if let Some(name) = enabled.iter().chain(&disabled).find(|&&name| known().all(|known| known != name)) {
        return Err(options.error(format_args!("no rule is named '{name}'{}", suggestion(name, known()))));
    }
    let is_chosen = |name| (enabled.is_empty() || enabled.contains(&name)) && !disabled.contains(&name);
    Ok(Some(RuleSet::new(patterns.iter().copied().filter(|pattern| is_chosen(pattern.info().name)))))
}
