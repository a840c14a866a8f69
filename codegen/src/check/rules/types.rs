//! Values and attributes that can never be what their place in a rule asks for.

use foldry_dsl::{Def, Diagnostic, Span};
use rustc_hash::FxHashMap;

use super::formula::Solver;
use crate::model::rule::{
    Argument, Creation, ResultTypes, Rule, Shape, Sort, SourceOp, SourceOperand, Step, Term, Test, VariableId, enum_of,
};
use crate::model::{Arity, Op, Place, summary};

pub(super) fn check(rule: &Rule, solver: &mut Solver) -> Vec<Diagnostic> {
    let mut types =
        Types { rule, solver, parents: Default::default(), bounds: Default::default(), mistakes: Vec::new() };
    types.source(&rule.source);
    rule.tests.iter().for_each(|test| types.test(test));
    rule.creations().for_each(|(variable, creation)| types.creation(variable, creation));
    for (group, Argument { term, span }) in rule.replacement.iter().enumerate() {
        let what = format!("a replacement for result {group} of '{}'", rule.root().name);
        types.nodes(term).into_iter().for_each(|node| types.unify(node, (VariableId::ROOT, Some(group)), *span, &what));
    }
    types.mistakes
}

/// A value or a range in a variable, or one group of results of the op in it.
type Node = (VariableId, Option<usize>);

/// Classes of values that have one type, each with the constraints on that type.
struct Types<'a, 'r> {
    rule: &'a Rule<'r>,
    solver: &'a mut Solver,
    parents: FxHashMap<Node, Node>,
    bounds: FxHashMap<Node, Vec<Def<'r>>>,
    mistakes: Vec<Diagnostic>,
}

fn member_in_words(op: &Op, place: Place) -> String {
    match op.member(place).name {
        "" => format!("an operand or result of '{}'", op.name),
        name => format!("'{name}' of '{}'", op.name),
    }
}

impl<'r> Types<'_, 'r> {
    fn find(&self, node: Node) -> Node {
        std::iter::successors(Some(node), |node| self.parents.get(node).copied()).last().unwrap_or(node)
    }

    fn bounds(&self, node: Node) -> Vec<Def<'r>> {
        self.bounds.get(&self.find(node)).cloned().unwrap_or_default()
    }

    fn nodes(&self, term: &Term) -> Vec<Node> {
        let variables = &self.rule.variables;
        match *term {
            Term::Variable(op) if let Some(kind) = variables.op(op) => {
                (0..kind.results.len()).map(|group| (op, Some(group))).collect()
            }
            Term::Variable(value) if matches!(variables.sort(term), Sort::Value | Sort::Values) => vec![(value, None)],
            Term::Result(op, group) => vec![(op, Some(group))],
            Term::Only(ref range) => self.nodes(range),
            Term::List(ref items) => items.iter().flat_map(|item| self.nodes(item)).collect(),
            _ => Vec::new(),
        }
    }

    /// The constraints together, or an error that `what`, which is written at `span`, cannot be as `wanted`.
    fn meet(&mut self, known: &[Def<'r>], wanted: &[Def<'r>], span: Span, what: &str) -> Option<Vec<Def<'r>>> {
        let all: Vec<Def> = known.iter().chain(wanted.iter().filter(|def| !known.contains(def))).copied().collect();
        // Two enums may both be stored as integers, but they mean different things.
        let enums_differ =
            |&(&first, &second): &(&Def, &Def)| enum_of(first).zip(enum_of(second)).is_some_and(|(a, b)| a != b);
        let pairs = || known.iter().flat_map(|first| wanted.iter().map(move |second| (first, second)));
        if known.is_empty()
            || all.len() == known.len()
            || self.solver.may_hold(&all) && !pairs().any(|it| enums_differ(&it))
        {
            return Some(all);
        }
        let words = |defs: &[Def]| defs.iter().map(|&def| summary(def)).collect::<Vec<_>>().join(" and ");
        let (is, must) = match pairs().find(|pair| enums_differ(pair) || !self.solver.may_hold(&[*pair.0, *pair.1])) {
            Some((&is, &must)) => (words(&[is]), words(&[must])),
            None => (words(known), words(wanted)),
        };
        if !self.mistakes.iter().any(|earlier| earlier.span == span) {
            self.mistakes.push(Diagnostic::error(span, format!("{what} must be {must}, but it is {is}")));
        }
        None
    }

    fn require(&mut self, node: Node, constraint: Def<'r>, span: Span, what: &str) -> bool {
        let all = self.meet(&self.bounds(node), &[constraint], span, what);
        all.map(|all| self.bounds.insert(self.find(node), all)).is_some()
    }

    /// Makes `node` have the type of `other`.
    fn unify(&mut self, node: Node, other: Node, span: Span, what: &str) {
        let (node, other) = (self.find(node), self.find(other));
        if node != other
            && let Some(all) = self.meet(&self.bounds(node), &self.bounds(other), span, what)
        {
            self.parents.insert(node, other);
            self.bounds.insert(other, all);
        }
    }

    /// Applies the constraints and traits of an op to its results, and to the values of each group of its operands.
    fn op(&mut self, op: &Op<'r>, variable: VariableId, operands: Vec<Vec<(Node, Span)>>, span: Span) {
        let results = (0..op.results.len()).map(|group| (Place::Result(group), ((variable, Some(group)), span)));
        let operands = operands.into_iter().enumerate();
        let operands =
            operands.flat_map(|(group, nodes)| nodes.into_iter().map(move |node| (Place::Operand(group), node)));
        let mut fitting: Vec<(Place, Node)> = Vec::new();
        for (place, (node, span)) in results.chain(operands) {
            let what = member_in_words(op, place);
            if self.require(node, op.member(place).constraint, span, &what) {
                if let Some(&(_, other)) = fitting.iter().find(|&&(earlier, _)| have_one_type(op, earlier, place)) {
                    self.unify(node, other, span, &what);
                }
                fitting.push((place, node));
            }
        }
    }

    fn source(&mut self, source: &SourceOp<'r>) {
        let op = &source.op;
        // After a change of places, a pattern stands for several operands, so only what they share is known.
        let are_alike = |run: &std::ops::Range<usize>| {
            run.clone().skip(1).all(|group| {
                op.operands[group].constraint == op.operands[run.start].constraint
                    && have_one_type(op, Place::Operand(run.start), Place::Operand(group))
            })
        };
        let mut operands = Vec::new();
        for (group, operand) in source.operands.iter().enumerate() {
            let mut nodes = Vec::new();
            self.source_operand(operand, &mut nodes);
            let is_known = source.swaps.iter().all(|run| !run.contains(&group) || are_alike(run));
            operands.push(if is_known { nodes } else { Vec::new() });
        }
        self.op(op, source.variable, operands, self.rule.def.span());
    }

    fn source_operand(&mut self, operand: &SourceOperand<'r>, nodes: &mut Vec<(Node, Span)>) {
        let node = (operand.variable, None);
        match &operand.shape {
            Shape::List(items, _) => items.iter().for_each(|item| self.source_operand(item, nodes)),
            Shape::Op(inner, group) => {
                self.source(inner);
                if let Some(group) = group.or((inner.op.results.len() == 1).then_some(0)) {
                    self.unify(node, (inner.variable, Some(group)), operand.span, "this operand");
                }
            }
            _ => {}
        }
        nodes.push((node, operand.span));
    }

    fn attribute_bounds(&self, term: &Term<'r>) -> Vec<Def<'r>> {
        match *term {
            Term::Variable(variable) => self.rule.variables[variable].bounds.clone(),
            Term::Attribute(kind, _) => vec![kind],
            _ => Vec::new(),
        }
    }

    fn test(&mut self, test: &Test<'r>) {
        let Some(span) = test.demand.as_ref().map(|demand| demand.span) else { return };
        let what = "for the rule to match, this";
        // The first bound of a matched attribute is the one that its op declares.
        let declared = |term| self.attribute_bounds(term).into_iter().take(1).collect::<Vec<_>>();
        match &test.step {
            Step::Holds { constraint, subject: Some(Term::TypeOf(values)), .. } => {
                self.nodes(values).into_iter().for_each(|node| _ = self.require(node, *constraint, span, what))
            }
            Step::Holds { constraint, subject: Some(attribute), .. } if constraint.is_a("AttrConstraint") => {
                self.meet(&declared(attribute), &[*constraint], span, what);
            }
            Step::Equal(left, right) => match (&self.nodes(left)[..], &self.nodes(right)[..]) {
                (&[left], &[right]) => self.unify(left, right, span, what),
                _ => _ = self.meet(&declared(left), &declared(right), span, what),
            },
            _ => {}
        }
    }

    fn creation(
        &mut self,
        variable: VariableId,
        Creation { op, span, operands, attributes, types, .. }: &Creation<'r>,
    ) {
        let located =
            |Argument { term, span }: &Argument| self.nodes(term).into_iter().map(|node| (node, *span)).collect();
        self.op(op, variable, operands.iter().map(located).collect(), *span);
        for (slot, Argument { term, span }) in attributes.iter().enumerate() {
            let what = member_in_words(op, Place::Attribute(slot));
            self.meet(&self.attribute_bounds(term), &[op.attributes[slot].constraint], *span, &what);
        }
        let ResultTypes::Given(types) = types else { return };
        if types.len() != op.results.len() || op.results.iter().any(|result| result.arity != Arity::One) {
            return;
        }
        for (group, Argument { term, span }) in types.iter().enumerate() {
            let (result, what) = ((variable, Some(group)), member_in_words(op, Place::Result(group)));
            match term {
                Term::TypeOf(value) if let [node] = self.nodes(value)[..] => self.unify(node, result, *span, &what),
                &Term::Type(_, Some(ty)) if let Some(all) = self.meet(&[ty], &self.bounds(result), *span, &what) => {
                    self.bounds.insert(self.find(result), all);
                }
                _ => {}
            }
        }
    }
}

fn have_one_type(op: &Op, first: Place, second: Place) -> bool {
    let joins = |pair| pair == (first, second) || pair == (second, first);
    op.relations.iter().any(|relation| relation.transform.is_none() && joins((relation.source, relation.target)))
}
