//! How often each rule was tried and applied.

use std::fmt;
use std::sync::Mutex;

use rustc_hash::FxHashMap;

use super::lock;
use crate::ir::Ir;
use crate::rewrite::{Action, Listener, Pattern, PatternInfo, Step};

/// The figures of one rule.
#[derive(Clone, Copy)]
pub struct RuleCount {
    /// The rule.
    pub info: &'static PatternInfo,
    /// How often it was tried. An op that the index of the rule set rules out does not count.
    pub attempts: usize,
    /// How often it was applied.
    pub hits: usize,
}

/// Counts attempts and hits. It displays as the table of `--rule-statistics`.
///
/// ```
/// use std::sync::Arc;
///
/// use foldry::prelude::*;
/// use foldry::rewrite::observe::RuleStatistics;
///
/// let (mut context, statistics) = (Context::new(), Arc::new(RuleStatistics::default()));
/// context.add_listener(statistics.clone());
/// let mut ir = foldry::parse(&context, "empty.mlir", "")?;
/// Pipeline::parse(&context, "builtin.module(canonicalize)")?.run(&mut ir)?;
/// assert!(statistics.counts().is_empty());
/// # Ok::<(), Diagnostic>(())
/// ```
#[derive(Default)]
pub struct RuleStatistics {
    /// By the address of the rule's information.
    counts: Mutex<FxHashMap<usize, RuleCount>>,
}

impl RuleStatistics {
    /// The rules that were tried, by name and then by position.
    pub fn counts(&self) -> Vec<RuleCount> {
        let mut counts: Vec<RuleCount> = lock(&self.counts).values().copied().collect();
        counts.sort_by_key(|RuleCount { info, .. }| {
            (info.name, info.position.file, info.position.line, info.root.map(|root| root.name))
        });
        counts
    }

    /// Forgets all that was counted.
    pub fn clear(&self) {
        lock(&self.counts).clear();
    }

    fn count(&self, rule: &'static dyn Pattern, hits: usize) {
        let (info, mut counts) = (rule.info(), lock(&self.counts));
        let count = counts.entry(std::ptr::from_ref(info).addr()).or_insert(RuleCount { info, attempts: 0, hits: 0 });
        count.attempts += 1;
        count.hits += hits;
    }
}

impl Listener for RuleStatistics {
    fn declined(&self, rule: &'static dyn Pattern) {
        self.count(rule, 0);
    }

    fn stepped(&self, _ir: &Ir, step: Step) {
        if let Action::Rewrite(rule) = step.action {
            self.count(rule, 1);
        }
    }
}

impl fmt::Display for RuleStatistics {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut counts = self.counts();
        counts.sort_by_key(|count| std::cmp::Reverse((count.hits, count.attempts)));
        writeln!(formatter, "{:>10} {:>10}  rule", "attempts", "hits")?;
        counts.iter().try_for_each(|RuleCount { info, attempts, hits }| {
            writeln!(
                formatter,
                "{attempts:>10} {hits:>10}  {} ({}:{})",
                info.name, info.position.file, info.position.line
            )
        })
    }
}
