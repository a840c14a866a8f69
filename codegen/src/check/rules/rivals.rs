//! The rules that compete for an op, indexed so that checking all of them does not compare each with each.

use std::cmp::Reverse;

use foldry_dsl::RecordId;
use rustc_hash::FxHashMap;

use super::instance::Program;
use crate::model::Op;
use crate::model::rule::{Rule, Step, Term};

/// The rules of each set and root.
pub(super) struct Rivals<'a, 'r>(FxHashMap<(&'r str, RecordId), Group<'a, 'r>>);

#[derive(Default)]
pub(super) struct Group<'a, 'r> {
    /// In the order in which the driver tries them.
    pub rules: Vec<&'a Rule<'r>>,
    /// The position of each rule, under the rarest of its words, or under `None` if it has none.
    by_word: FxHashMap<Option<&'a str>, Vec<usize>>,
}

/// What must be among the [words](Program::words) of a program for the rule to be sure to match there.
fn words<'a>(rule: &'a Rule) -> impl Iterator<Item = &'a str> {
    rule.tests.iter().filter_map(|test| match &test.step {
        Step::DefinedBy { into, .. } => Some(&*rule.variables.op(*into)?.name),
        Step::Equal(_, Term::Attribute(_, value)) => Some(value.text.trim()),
        Step::Holds { constraint, .. } => Some(constraint.name()),
        _ => None,
    })
}

impl<'a, 'r> Rivals<'a, 'r> {
    pub fn new(rules: &[&'a Rule<'r>]) -> Self {
        let mut groups = FxHashMap::<_, Group>::default();
        rules.iter().for_each(|&rule| groups.entry((rule.set, rule.root().def.id())).or_default().rules.push(rule));
        for Group { rules, by_word } in groups.values_mut() {
            rules.sort_by_key(|rule| Reverse(rule.benefit));
            let mut counts = FxHashMap::<&str, usize>::default();
            rules.iter().flat_map(|rule| words(rule)).for_each(|word| *counts.entry(word).or_default() += 1);
            for (position, &rule) in rules.iter().enumerate() {
                by_word.entry(words(rule).min_by_key(|word| counts[word])).or_default().push(position);
            }
        }
        Self(groups)
    }

    pub fn groups(&self) -> impl Iterator<Item = &Group<'a, 'r>> {
        self.0.values()
    }

    pub fn at(&self, set: &'r str, root: &Op) -> Option<&Group<'a, 'r>> {
        self.0.get(&(set, root.def.id()))
    }
}

impl<'a, 'r> Group<'a, 'r> {
    /// Those of the first `count` rules that could be sure to match in a program, in order.
    pub fn likely(&self, program: &Program, count: usize) -> Vec<&'a Rule<'r>> {
        let by_word: &FxHashMap<Option<&str>, _> = &self.by_word;
        let lists = program.words.iter().map(|word| Some(&**word)).chain([None]).filter_map(|word| by_word.get(&word));
        let mut positions: Vec<usize> = lists.flatten().copied().filter(|&position| position < count).collect();
        positions.sort_unstable();
        positions.into_iter().map(|position| self.rules[position]).collect()
    }
}
