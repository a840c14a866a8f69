//! Mistakes in rules that show only in their types, or in how they act together. Each check reports only what it can
//! prove, so correct rules get no message.

mod cycles;
mod formula;
mod graph;
mod instance;
mod matching;
mod names;
mod rivals;
mod shadows;
mod types;

use foldry_dsl::Diagnostic;

use self::graph::RuleGraph;
use self::rivals::Rivals;
use crate::model::Model;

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
