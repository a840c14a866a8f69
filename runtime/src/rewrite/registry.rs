//! The rule sets of a context, by name.

use std::sync::OnceLock;

use rustc_hash::FxHashSet;

use super::{Pattern, RuleSet};
use crate::ir::Context;

#[derive(Clone, Default)]
struct RuleSets(Vec<NamedRules>);

#[derive(Clone)]
struct NamedRules {
    name: &'static str,
    patterns: Vec<&'static dyn Pattern>,
    /// Built on first use, so that a run without rewriting does not pay for it.
    indexed: OnceLock<RuleSet>,
}

impl Context {
    fn rule_sets(&self) -> &[NamedRules] {
        self.extension().map_or(&[], |RuleSets(sets)| sets)
    }

    pub(crate) fn extend_rule_set(&mut self, name: &'static str, patterns: &[&'static dyn Pattern]) {
        self.update_extension(|RuleSets(sets)| match sets.iter_mut().find(|set| set.name == name) {
            Some(set) => {
                set.patterns.extend(patterns);
                set.indexed.take();
            }
            None => sets.push(NamedRules { name, patterns: patterns.into(), indexed: OnceLock::new() }),
        });
    }

    /// The rule set of a name.
    pub fn rule_set(&self, name: &str) -> Option<&RuleSet> {
        let set = self.rule_sets().iter().find(|set| set.name == name)?;
        Some(set.indexed.get_or_init(|| {
            // Patterns without fields may share an address, but their descriptions do not.
            let mut seen = FxHashSet::default();
            let identity = |pattern: &dyn Pattern| std::ptr::from_ref(pattern.info());
            RuleSet::new(set.patterns.iter().copied().filter(|&pattern| seen.insert(identity(pattern))))
        }))
    }

    /// The names of the rule sets.
    pub fn rule_set_names(&self) -> impl Iterator<Item = &'static str> {
        self.rule_sets().iter().map(|set| set.name)
    }
}
