//! Mistakes in rules that show only in their types, or in how they act together. Each check reports only what it can
//! prove, so correct rules get no message.

mod cycles;
mod formula;
mod graph;
mod instance;
mod matching;
mod names;
mod shadows;
mod types;

use std::cmp::Reverse;

use foldry_dsl::{Diagnostic, RecordId};
use rustc_hash::FxHashMap;

use self::graph::RuleGraph;
use crate::model::rule::Rule;
use crate::model::{Model, Op};

pub(super) fn check(model: &Model) -> Vec<Diagnostic> {
    let (mut mistakes, mut solver, mut sound) = (names::check(model), formula::Solver::default(), Vec::new());
    for rule in &model.rules {
        let found = types::check(rule, &mut solver);
        if found.is_empty() && !rule.is_broken {
            sound.push(rule);
        }
        mistakes.extend(found);
    }
    let rivals = Rivals::new(&sound);
    mistakes.extend(shadows::check(&rivals));
    mistakes.extend(cycles::check(&RuleGraph::new(&sound), &rivals));
    mistakes
}

/// The rules, and the ops that they match and create, as DOT.
pub(crate) fn rule_graph(model: &Model) -> String {
    RuleGraph::new(&model.rules.iter().collect::<Vec<_>>()).dot()
}

/// The rules of each set and root, in the order in which the driver tries them.
struct Rivals<'a, 'r>(FxHashMap<(&'r str, RecordId), Vec<&'a Rule<'r>>>);

impl<'a, 'r> Rivals<'a, 'r> {
    fn new(rules: &[&'a Rule<'r>]) -> Self {
        let mut rivals = FxHashMap::<_, Vec<_>>::default();
        rules.iter().for_each(|&rule| rivals.entry((rule.set, rule.root().def.id())).or_default().push(rule));
        rivals.values_mut().for_each(|rules| rules.sort_by_key(|rule| Reverse(rule.benefit)));
        Self(rivals)
    }

    fn at(&self, set: &'r str, root: &Op) -> &[&'a Rule<'r>] {
        self.0.get(&(set, root.def.id())).map_or(&[], Vec::as_slice)
    }
}
