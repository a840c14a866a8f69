//! Runs the tests of a rule on a program with unknown parts.
//!
//! "Yes" holds whatever those parts are. "No" holds when the unknown values are different block arguments.

use super::instance::{Bindings, Leaf, NodeId, Program, Thing, ThingId};
use crate::model::Arity;
use crate::model::rule::{Rule, Step, Term, Test, VariableId, orders};

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
enum Answer {
    Yes,
    No,
    Maybe,
}

impl From<bool> for Answer {
    fn from(holds: bool) -> Self {
        if holds { Self::Yes } else { Self::No }
    }
}

pub(super) enum Outcome {
    /// With the bindings, unless an earlier order of operands might match too.
    Matches(Option<Bindings>),
    Declines,
    Unknown,
}

pub(super) fn try_rule<'r>(program: &mut Program<'r>, rule: &Rule<'r>, root: NodeId) -> Outcome {
    let mut bindings = Bindings::new(rule);
    bindings.set(VariableId::ROOT, program.intern(Thing::Op(root)));
    Matcher { program, rule }.run(&rule.tests, bindings, true)
}

struct Matcher<'a, 'r> {
    program: &'a mut Program<'r>,
    rule: &'a Rule<'r>,
}

impl<'r> Matcher<'_, 'r> {
    /// A test that may fail does not end the run, since a later one may be sure to.
    fn run(&mut self, tests: &[Test<'r>], mut bindings: Bindings, mut is_sure: bool) -> Outcome {
        for (index, test) in tests.iter().enumerate() {
            if let Step::Permute { into, values } = &test.step {
                return self.permute(into, values, &tests[index + 1..], &bindings, is_sure);
            }
            match self.step(&test.step, &mut bindings).unwrap_or(Answer::Maybe) {
                Answer::Yes => {}
                Answer::No => return Outcome::Declines,
                Answer::Maybe => is_sure = false,
            }
        }
        if is_sure { Outcome::Matches(Some(bindings)) } else { Outcome::Unknown }
    }

    fn permute(
        &mut self,
        into: &[VariableId],
        values: &[VariableId],
        rest: &[Test<'r>],
        bindings: &Bindings,
        is_sure: bool,
    ) -> Outcome {
        let Some(values) = values.iter().map(|&value| bindings.get(value)).collect::<Option<Vec<_>>>() else {
            return Outcome::Unknown;
        };
        let mut is_first = true;
        for order in orders(values.len()) {
            let mut bindings = bindings.clone();
            into.iter().zip(order).for_each(|(&variable, index)| bindings.set(variable, values[index]));
            match self.run(rest, bindings, is_sure) {
                Outcome::Matches(bindings) => return Outcome::Matches(bindings.filter(|_| is_first)),
                Outcome::Unknown => is_first = false,
                Outcome::Declines => {}
            }
        }
        if is_first { Outcome::Declines } else { Outcome::Unknown }
    }

    fn node(&self, op: VariableId, bindings: &Bindings) -> Option<usize> {
        if let Thing::Op(node) = self.program.thing(bindings.get(op)?) { Some(node.0) } else { None }
    }

    /// `None` is as `Maybe`.
    fn step(&mut self, step: &Step<'r>, bindings: &mut Bindings) -> Option<Answer> {
        let rule = self.rule;
        match *step {
            Step::Operand { into, op, group } => {
                bindings.set(into, self.program.nodes[self.node(op, bindings)?].operands[group])
            }
            Step::Attribute { into, op, slot } => {
                bindings.set(into, self.program.nodes[self.node(op, bindings)?].attributes[slot])
            }
            Step::Unpack { ref into, range } => {
                let range = self.program.term(rule, &Term::Variable(range), bindings)?;
                let values = self.values(range)?;
                into.iter().zip(&values).for_each(|(&variable, &value)| bindings.set(variable, value));
                return Some((into.len() == values.len()).into());
            }
            Step::DefinedBy { into, value } => {
                match (self.program.thing(bindings.get(value)?), rule.variables.op(into)?) {
                    (&Thing::Result(node, _), op) if self.program.nodes[node.0].op.def == op.def => {
                        bindings.set(into, self.program.intern(Thing::Op(node)))
                    }
                    (Thing::Result(..) | Thing::Leaf(_, Leaf::Value), _) => return Some(Answer::No),
                    (Thing::Constant(..), op) if !op.traits.has("ConstantLike") => return Some(Answer::No),
                    _ => return None,
                }
            }
            Step::Constant { into, value } => match constant(self.program, bindings.get(value)?) {
                Some(attribute) => bindings.set(into, attribute),
                None => return self.is_plain(bindings.get(value)?).then_some(Answer::No),
            },
            Step::Present { into, optional } => {
                bindings.set(into, bindings.get(optional)?);
                return match self.program.thing(bindings.get(optional)?) {
                    Thing::Attribute(..) | Thing::Default | Thing::Leaf(_, Leaf::Attribute) => Some(Answer::Yes),
                    Thing::Absent => Some(Answer::No),
                    _ => None,
                };
            }
            Step::Omitted { op, slot } => {
                let node = &self.program.nodes[self.node(op, bindings)?];
                return match self.program.thing(node.attributes[slot]) {
                    Thing::Absent | Thing::Default => Some(Answer::Yes),
                    Thing::Attribute(..) | Thing::Leaf(_, Leaf::Attribute) => {
                        node.op.attributes[slot].default().is_none().then_some(Answer::No)
                    }
                    _ => None,
                };
            }
            Step::Equal(ref left, ref right) => {
                let pair = (self.program.term(rule, left, bindings)?, self.program.term(rule, right, bindings)?);
                return Some(self.equal(pair.0, pair.1));
            }
            Step::SameOp(left, right) => return (bindings.get(left)? == bindings.get(right)?).then_some(Answer::Yes),
            Step::NotEmpty(ref term) => {
                let range = self.program.term(rule, term, bindings)?;
                return Some((!self.values(range)?.is_empty()).into());
            }
            Step::NotFromRoot(_) => {}
            _ => {
                let claim = self.program.claim(rule, step, bindings)?;
                return self.program.facts.contains(&claim).then_some(Answer::Yes);
            }
        }
        Some(Answer::Yes)
    }

    /// The values of a range, if their number is known.
    fn values(&self, range: ThingId) -> Option<Vec<ThingId>> {
        let Thing::List(items) = self.program.thing(range) else { return None };
        let is_single = |&item: &ThingId| match *self.program.thing(item) {
            Thing::Result(node, group) => {
                self.program.nodes[node.0].op.results.get(group).is_none_or(|result| result.arity == Arity::One)
            }
            Thing::Leaf(_, Leaf::Value) | Thing::Constant(..) => true,
            _ => false,
        };
        items.iter().all(is_single).then(|| items.clone())
    }

    /// Whether a thing is a block argument, or the result of an op that is no constant.
    fn is_plain(&self, value: ThingId) -> bool {
        matches!(self.program.thing(value), Thing::Leaf(_, Leaf::Value) | Thing::Result(..))
            && constant(self.program, value).is_none()
    }

    fn equal(&self, left: ThingId, right: ThingId) -> Answer {
        let is_case =
            |text: &str| text.contains("::") && text.chars().all(|it| it.is_alphanumeric() || "_:".contains(it));
        match (self.program.thing(left), self.program.thing(right)) {
            _ if left == right => Answer::Yes,
            (Thing::Attribute(_, first), Thing::Attribute(_, second)) => match (first.parse::<i64>(), second.parse()) {
                (Ok(first), Ok(second)) if first != second => Answer::No,
                _ if is_case(first) && is_case(second) && first.rsplit(':').next() != second.rsplit(':').next() => {
                    Answer::No
                }
                _ => Answer::Maybe,
            },
            (Thing::Attribute(..), Thing::Absent) | (Thing::Absent, Thing::Attribute(..)) => Answer::No,
            (Thing::Result(first, _), Thing::Result(second, _)) if first == second => Answer::Maybe,
            _ if self.is_plain(left) && self.is_plain(right) => Answer::No,
            _ => Answer::Maybe,
        }
    }
}

/// The attribute of a value that is known to be a constant.
pub(super) fn constant(program: &Program, value: ThingId) -> Option<ThingId> {
    match *program.thing(value) {
        Thing::Constant(_, attribute) => Some(attribute),
        Thing::Result(node, _) => {
            let node = &program.nodes[node.0];
            node.attributes.first().copied().filter(|_| node.op.traits.has("ConstantLike"))
        }
        _ => None,
    }
}
