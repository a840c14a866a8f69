//! Programs with unknown parts, on which rules are tried at build time.

use std::rc::Rc;

use foldry_dsl::RecordId;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::model::rule::{
    Kind, Rule, Shape, Sort, SourceAttribute, SourceOp, SourceOperand, Step, Swaps, Term, VariableId, orders,
};
use crate::model::{Member, Op};

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub(super) struct ThingId(usize);

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub(super) struct NodeId(pub usize);

/// A value, a range, an attribute, a type or an op. Equal things have one id.
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub(super) enum Thing {
    /// Anything of a sort. As a value it stands for a block argument.
    Leaf(usize, Leaf),
    Op(NodeId),
    Result(NodeId, usize),
    /// A constant of some op, with a number that tells it from others, and its attribute.
    Constant(usize, ThingId),
    List(Vec<ThingId>),
    /// A `ConstantAttr`: its kind, and the text of its value.
    Attribute(RecordId, String),
    Absent,
    /// The default of an attribute that has one.
    Default,
    /// A function, by its text, of other things.
    Applied(String, Vec<ThingId>),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub(super) enum Leaf {
    Value,
    Attribute,
    /// A range, an attribute that may be absent, or a value that some constraint speaks of.
    Unknown,
}

pub(super) struct Node<'r> {
    pub op: Rc<Op<'r>>,
    /// One for each group.
    pub operands: Vec<ThingId>,
    pub attributes: Vec<ThingId>,
}

/// What each variable of a rule holds.
#[derive(Clone)]
pub(super) struct Bindings(Vec<Option<ThingId>>);

impl Bindings {
    pub fn new(rule: &Rule) -> Self {
        Self(vec![None; rule.variables.0.len()])
    }

    pub fn get(&self, variable: VariableId) -> Option<ThingId> {
        self.0[variable.0]
    }

    pub fn set(&mut self, variable: VariableId, thing: ThingId) {
        self.0[variable.0] = Some(thing);
    }
}

#[derive(Default)]
pub(super) struct Program<'r> {
    things: Vec<Thing>,
    ids: FxHashMap<Thing, ThingId>,
    pub nodes: Vec<Node<'r>>,
    /// The tests that are known to hold.
    pub facts: FxHashSet<ThingId>,
    /// The names of its ops and constraints, and the texts of its attributes.
    pub words: FxHashSet<String>,
}

/// How many ways there are to order the operands of a source pattern.
pub(super) fn order_count(rule: &Rule) -> usize {
    rule.tests.iter().fold(1, |count: usize, test| match &test.step {
        Step::Permute { values, .. } => count.saturating_mul(orders(values.len()).len()),
        _ => count,
    })
}

impl<'r> Program<'r> {
    /// The most general program that a rule matches, and its root. `order` counts through the orders of operands.
    /// `assumes` says which of the rule's tests become facts.
    pub fn instance(rule: &Rule<'r>, order: usize, assumes: impl Fn(&Step) -> bool) -> (Self, NodeId) {
        let mut builder = Builder { program: Self::default(), rule, bindings: Bindings::new(rule), order };
        let root = builder.op(&rule.source);
        let Builder { mut program, mut bindings, .. } = builder;
        for test in &rule.tests {
            if let Step::Present { into, optional } = test.step
                && let (None, Some(attribute)) = (bindings.get(into), bindings.get(optional))
            {
                bindings.set(into, attribute);
            }
            let claim = program.claim(rule, &test.step, &mut bindings);
            program.facts.extend(claim.filter(|_| assumes(&test.step)));
        }
        (program, root)
    }

    pub fn thing(&self, id: ThingId) -> &Thing {
        &self.things[id.0]
    }

    pub fn intern(&mut self, thing: Thing) -> ThingId {
        *self.ids.entry(thing).or_insert_with_key(|thing| {
            if let Thing::Attribute(_, word) | Thing::Applied(word, _) = thing {
                self.words.insert(word.clone());
            }
            self.things.push(thing.clone());
            ThingId(self.things.len() - 1)
        })
    }

    fn leaf(&mut self, leaf: Leaf) -> ThingId {
        self.intern(Thing::Leaf(self.things.len(), leaf))
    }

    fn applied(&mut self, function: &str, arguments: Vec<ThingId>) -> ThingId {
        self.intern(Thing::Applied(function.into(), arguments))
    }

    /// What an attribute is when it is left out.
    pub fn omitted(&mut self, member: &Member) -> ThingId {
        self.intern(if member.default().is_some() { Thing::Default } else { Thing::Absent })
    }

    /// Adds an op, whose members then meet its constraints.
    pub fn add(&mut self, node: Node<'r>) -> NodeId {
        let id = NodeId(self.nodes.len());
        let results: Vec<_> = (0..node.op.results.len()).map(|group| self.intern(Thing::Result(id, group))).collect();
        let values = node.operands.iter().zip(&node.op.operands).chain(results.iter().zip(&node.op.results));
        let mut subjects: Vec<_> = values.map(|(&value, member)| (self.applied("type", vec![value]), member)).collect();
        subjects.extend(node.attributes.iter().copied().zip(&node.op.attributes));
        for (subject, member) in subjects {
            // A constraint on one thing has it as `$_self` and as `$0`.
            let fact = self.applied(member.constraint.name(), vec![subject, subject]);
            self.facts.insert(fact);
        }
        self.words.insert(node.op.name.clone());
        self.nodes.push(node);
        id
    }

    /// Values and ranges as one range.
    pub fn list(&mut self, parts: impl IntoIterator<Item = ThingId>) -> ThingId {
        let mut items = Vec::new();
        for part in parts {
            match self.thing(part) {
                Thing::List(inner) => items.extend(inner),
                Thing::Absent => {}
                _ => items.push(part),
            }
        }
        self.intern(Thing::List(items))
    }

    /// What a term stands for, if its variables are bound.
    pub fn term(&mut self, rule: &Rule<'r>, term: &Term<'r>, bindings: &Bindings) -> Option<ThingId> {
        let node = |program: &Self, op| {
            if let Thing::Op(node) = *program.thing(bindings.get(op)?) { Some(node) } else { None }
        };
        Some(match *term {
            Term::Variable(variable) => match (&rule.variables[variable].kind, rule.variables.sort(term)) {
                (&Kind::Range(op, group), _) => self.nodes[node(self, op)?.0].operands[group],
                (Kind::Op(op), Sort::Value | Sort::Values) => {
                    let node = node(self, variable)?;
                    let results: Vec<_> =
                        (0..op.results.len()).map(|group| self.intern(Thing::Result(node, group))).collect();
                    if let [only] = results[..] { only } else { self.list(results) }
                }
                _ => bindings.get(variable)?,
            },
            Term::Result(op, group) => self.intern(Thing::Result(node(self, op)?, group)),
            Term::Attribute(kind, ref value) => self.intern(Thing::Attribute(kind.id(), value.text.trim().into())),
            Term::Absent => self.intern(Thing::Absent),
            Term::Type(ref builder, _) => self.applied(&builder.text, Vec::new()),
            Term::TypeOf(ref inner) => {
                let inner = self.term(rule, inner, bindings)?;
                self.applied("type", vec![inner])
            }
            Term::List(ref items) => {
                let items = self.terms(rule, items, bindings)?;
                self.list(items)
            }
            Term::Only(_) | Term::Invalid => return None,
        })
    }

    fn terms<'a>(
        &mut self,
        rule: &Rule<'r>,
        terms: impl IntoIterator<Item = &'a Term<'r>>,
        bindings: &Bindings,
    ) -> Option<Vec<ThingId>>
    where
        'r: 'a,
    {
        terms.into_iter().map(|term| self.term(rule, term, bindings)).collect()
    }

    /// What a test that runs Rust claims, as a thing that may be among the facts. This also binds what it computes.
    pub fn claim(&mut self, rule: &Rule<'r>, step: &Step<'r>, bindings: &mut Bindings) -> Option<ThingId> {
        let (function, arguments, into) = match step {
            Step::Holds { constraint, subject, arguments, .. } => {
                (constraint.name(), self.terms(rule, subject.iter().chain(arguments), bindings)?, &[][..])
            }
            Step::Compute { into, code, value, arguments } => {
                (&*code.text, self.terms(rule, value.map(Term::Variable).iter().chain(arguments), bindings)?, &into[..])
            }
            Step::PlanConstant { value, ty, .. } => ("constant", self.terms(rule, [value, ty], bindings)?, &[][..]),
            _ => return None,
        };
        let claim = self.applied(function, arguments);
        for (index, &variable) in into.iter().enumerate() {
            bindings.set(variable, self.applied(&format!("part {index}"), vec![claim]));
        }
        Some(claim)
    }
}

struct Builder<'a, 'r> {
    program: Program<'r>,
    rule: &'a Rule<'r>,
    bindings: Bindings,
    /// The digits that are left for the orders of operands.
    order: usize,
}

impl<'r> Builder<'_, 'r> {
    fn op(&mut self, source: &SourceOp<'r>) -> NodeId {
        let operands = self.operands(&source.operands, &source.swaps);
        let attribute = |(&attribute, member)| match attribute {
            SourceAttribute::Omitted => self.program.omitted(member),
            _ => self.attribute(attribute),
        };
        let attributes = source.attributes.iter().zip(&source.op.attributes).map(attribute).collect();
        let node = self.program.add(Node { op: source.op.clone(), operands, attributes });
        self.bindings.set(source.variable, self.program.intern(Thing::Op(node)));
        node
    }

    fn operands(&mut self, operands: &[SourceOperand<'r>], swaps: &Swaps) -> Vec<ThingId> {
        let mut things: Vec<ThingId> = operands.iter().map(|operand| self.operand(operand)).collect();
        for run in swaps {
            let (written, orders) = (things[run.clone()].to_vec(), orders(run.len()));
            if written.iter().any(|&thing| thing != written[0]) {
                things.splice(run.clone(), orders[self.order % orders.len()].iter().map(|&index| written[index]));
                self.order /= orders.len();
            }
        }
        things
    }

    /// Binds a variable to a new thing, or to that of an earlier one with its name.
    fn repeated(&mut self, variable: VariableId, make: impl FnOnce(&mut Self) -> ThingId) -> ThingId {
        let first = self.rule.variables.canonical(variable);
        let thing = self.bindings.get(first).unwrap_or_else(|| make(self));
        [first, variable].into_iter().for_each(|variable| self.bindings.set(variable, thing));
        thing
    }

    fn operand(&mut self, operand: &SourceOperand<'r>) -> ThingId {
        let thing = match &operand.shape {
            Shape::Value => return self.repeated(operand.variable, |it| it.program.leaf(Leaf::Value)),
            Shape::Range | Shape::Poison => {
                return self.repeated(operand.variable, |it| it.program.leaf(Leaf::Unknown));
            }
            Shape::Constant(attribute) => {
                let attribute = self.attribute(*attribute);
                self.program.intern(Thing::Constant(operand.variable.0, attribute))
            }
            Shape::List(items, swaps) => {
                let items = self.operands(items, swaps);
                self.program.list(items)
            }
            Shape::Op(source, group) => {
                let node = self.op(source);
                let is_known = group.is_some() || source.op.results.len() == 1;
                // A group past the last stands for any result.
                self.program.intern(Thing::Result(node, if is_known { group.unwrap_or(0) } else { usize::MAX }))
            }
        };
        self.bindings.set(operand.variable, thing);
        thing
    }

    fn attribute(&mut self, attribute: SourceAttribute) -> ThingId {
        let (SourceAttribute::Free(variable) | SourceAttribute::Present(variable)) = attribute else {
            return self.program.intern(Thing::Absent);
        };
        let (rule, first) = (self.rule, self.rule.variables.canonical(variable));
        let fixed = rule.tests.iter().find_map(|test| match &test.step {
            Step::Equal(Term::Variable(tested), value @ Term::Attribute(..)) => {
                (rule.variables.canonical(*tested) == first).then_some(value)
            }
            _ => None,
        });
        let leaf = if matches!(rule.variables[variable].kind, Kind::OptionalAttribute) {
            Leaf::Unknown
        } else {
            Leaf::Attribute
        };
        self.repeated(variable, |it| {
            let fixed = fixed.and_then(|value| it.program.term(rule, value, &it.bindings));
            fixed.unwrap_or_else(|| it.program.leaf(leaf))
        })
    }
}
