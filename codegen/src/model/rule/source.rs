//! Lowers the source pattern and the constraints of a rule to tests.

use foldry_dsl::{DagView, Def, Diagnostic, View};

use super::{Kind, Label, Lowering, Need, Term, Test, VariableId, check_argument_count, directive, find_op, operator};
use crate::model::{Arity, Modelled, Place, Predicate};

type Argument<'r> = (View<'r>, Label<'r>);

impl<'r> Lowering<'_, 'r> {
    /// Matches the arguments of the op in `variable`, and gives the ways in which its first operands can match.
    pub(super) fn source_op(
        &mut self,
        dag: DagView<'r>,
        variable: VariableId,
        depth: usize,
    ) -> Modelled<Vec<Vec<Need<'r>>>> {
        let op = find_op(self.model, dag)?;
        self.rule.benefit = self.rule.benefit.saturating_add(1);
        self.rule.depth = self.rule.depth.max(depth);
        self.bind(dag.operator().1, Term::Variable(variable));
        // Each argument, and whether it may change places with the next.
        let mut arguments: Vec<(Argument, bool)> = Vec::new();
        for argument in dag.arguments() {
            match directive(argument.0, "either") {
                Some(pair) if pair.arguments().len() == 2 => arguments.extend(pair.arguments().zip([true, false])),
                Some(pair) => return Err(Diagnostic::error(pair.span(), "'either' takes two operands")),
                None => arguments.push((argument, false)),
            }
        }
        check_argument_count(&op, arguments.len(), dag.span())?;
        let is_single = |place| matches!(place, Some(&Place::Operand(group)) if op.operands[group].arity == Arity::One);
        let commutes =
            self.rule.def.field("commute").is_true() && op.traits.has("Commutative") && op.operands.len() == 2;
        let (mut ways, mut is_positional, mut index) = (vec![Vec::new()], true, 0);
        while let Some(&place) = op.arguments.get(index) {
            let is_pair = is_single(op.arguments.get(index)) && is_single(op.arguments.get(index + 1));
            let swaps = arguments.get(index).is_some_and(|&(_, swaps)| swaps || commutes && is_pair);
            let alternatives = match (place, arguments.get(index)) {
                (Place::Operand(group), Some(&(first, _))) if swaps && is_pair => {
                    let [left, right] = self.either([first, arguments[index + 1].0], variable, group, depth)?;
                    vec![vec![left.clone(), right.clone()], vec![right, left]]
                }
                (_, Some(((value, _), _))) if swaps => {
                    return Err(Diagnostic::error(value.span(), "'either' needs two single operands"));
                }
                (Place::Operand(group), Some(&(argument, _))) => {
                    is_positional &= op.operands[group].arity == Arity::One;
                    vec![vec![self.operand(argument, variable, group, op.operands[group].arity, depth)?]]
                }
                (Place::Attribute(slot), argument) => {
                    self.attribute(
                        argument.map(|&(argument, _)| argument),
                        variable,
                        slot,
                        op.attributes[slot].default().is_none() && op.attributes[slot].arity == Arity::Optional,
                    )?;
                    vec![Vec::new()]
                }
                _ => vec![Vec::new()],
            };
            if is_positional && ways.len() < 4 {
                ways = ways
                    .iter()
                    .flat_map(|way| alternatives.iter().map(move |more| [&way[..], more].concat()))
                    .collect();
            }
            index += 1 + usize::from(swaps);
        }
        Ok(ways)
    }

    fn either(
        &mut self,
        arguments: [Argument<'r>; 2],
        op: VariableId,
        first: usize,
        depth: usize,
    ) -> Modelled<[Need<'r>; 2]> {
        let values = [first, first + 1].map(|group| {
            let into = self.variable(None, "operand", Kind::Value);
            self.rule.tests.push(Test::Operand { into, op, group });
            into
        });
        let into = arguments.map(|(_, label)| self.variable(label, "operand", Kind::Value));
        self.rule.tests.push(Test::Either { into, values });
        Ok([self.source_value(arguments[0], into[0], depth)?, self.source_value(arguments[1], into[1], depth)?])
    }

    fn operand(
        &mut self,
        argument @ (value, label): Argument<'r>,
        op: VariableId,
        group: usize,
        arity: Arity,
        depth: usize,
    ) -> Modelled<Need<'r>> {
        let into = self.variable(label, "operand", if arity == Arity::One { Kind::Value } else { Kind::Values });
        self.rule.tests.push(Test::Operand { into, op, group });
        if arity == Arity::One {
            return self.source_value(argument, into, depth);
        }
        self.bind(label, Term::Variable(into));
        if let Some(list) = directive(value, "variadic") {
            self.bind(list.operator().1, Term::Variable(into));
            let values: Vec<_> =
                list.arguments().map(|(_, label)| self.variable(label, "operand", Kind::Value)).collect();
            self.rule.tests.push(Test::Unpack { into: values.clone(), range: into });
            list.arguments()
                .zip(values)
                .try_for_each(|(argument, value)| self.source_value(argument, value, depth).map(drop))?;
        } else if !value.is_unset() {
            return Err(Diagnostic::error(value.span(), "a range of operands matches a '$name' or '(variadic …)'"));
        }
        Ok(Need::Any)
    }

    fn source_value(&mut self, (pattern, label): Argument<'r>, value: VariableId, depth: usize) -> Modelled<Need<'r>> {
        self.bind(label, Term::Variable(value));
        if let Some(constant) = directive(pattern, "Constant") {
            self.bind(constant.operator().1, Term::Variable(value));
            let inner = constant.arguments().next().filter(|_| constant.arguments().len() == 1);
            let inner = inner.ok_or_else(|| Diagnostic::error(constant.span(), "'Constant' takes one attribute"))?;
            return self.constant(inner, value);
        }
        if let Some(dag) = pattern.as_dag() {
            let op = find_op(self.model, dag)?;
            let into = self.variable(dag.operator().1, "op", Kind::Op(op.clone()));
            self.rule.tests.push(Test::DefinedBy { into, value });
            self.rule.matched.push(into);
            self.source_op(dag, into, depth + 1)?;
            return Ok(Need::Op(op));
        }
        match pattern.as_def() {
            Some(def) if def.is_a("ConstantWhere") => return self.constant((pattern, None), value),
            Some(def) if def.is_a("TypeConstraint") || def.is_a("ValueWhere") => {
                self.holds(def, Term::Variable(value))?
            }
            _ if pattern.is_unset() => {}
            _ => {
                return Err(Diagnostic::error(
                    pattern.span(),
                    "an operand matches an op, a type constraint or a '$name'",
                ));
            }
        }
        Ok(Need::Any)
    }

    fn constant(&mut self, argument: Argument<'r>, value: VariableId) -> Modelled<Need<'r>> {
        let into = self.variable(argument.1, "constant", Kind::Attribute);
        self.rule.tests.push(Test::Constant { into, value });
        self.rule.benefit = self.rule.benefit.saturating_add(1);
        self.source_attribute(argument, into).map(|()| Need::Constant)
    }

    fn attribute(
        &mut self,
        argument: Option<Argument<'r>>,
        op: VariableId,
        slot: usize,
        is_optional: bool,
    ) -> Modelled<()> {
        let Some(argument @ (pattern, label)) = argument else {
            self.rule.tests.push(Test::Omitted { op, slot });
            return Ok(());
        };
        if pattern.is_unset() && label.is_none_or(|(name, _)| name == "_") {
            return Ok(());
        }
        let mut into = self.variable(label, "attribute", Kind::OptionalAttribute);
        self.rule.tests.push(Test::Attribute { into, op, slot });
        if !is_optional || !pattern.is_unset() {
            let optional = std::mem::replace(&mut into, self.variable(label, "attribute", Kind::Attribute));
            self.rule.tests.push(Test::Present { into, optional });
        }
        self.source_attribute(argument, into)
    }

    fn source_attribute(&mut self, (pattern, label): Argument<'r>, attribute: VariableId) -> Modelled<()> {
        self.bind(label, Term::Variable(attribute));
        match pattern.as_def() {
            Some(def) if def.is_a("AttrConstraint") => self.holds(def, Term::Variable(attribute)),
            _ if pattern.is_unset() => Ok(()),
            _ => Err(Diagnostic::error(pattern.span(), "an attribute matches an attribute constraint or a '$name'")),
        }
    }

    /// Tests a constraint on one thing.
    fn holds(&mut self, constraint: Def<'r>, subject: Term<'r>) -> Modelled<()> {
        let test = if constraint.is_a("ConstantAttr") {
            Test::Equal(subject, Term::Attribute(constraint))
        } else {
            let subject = if constraint.is_a("TypeConstraint") { Term::TypeOf(subject.into()) } else { subject };
            Test::Holds { predicate: Predicate::of(constraint)?, subject: Some(subject), arguments: Vec::new() }
        };
        self.rule.tests.push(test);
        Ok(())
    }

    /// One entry of the list of constraints: `(Constraint $a, $b)` or `(Constraint:$a)`.
    pub(super) fn constraint(&mut self, dag: DagView<'r>) -> Modelled<()> {
        let constraint = operator(dag)?;
        let term = |(value, label): Argument<'r>| {
            self.lookup(label.ok_or_else(|| Diagnostic::error(value.span(), "expected a '$name'"))?)
        };
        let mut arguments = dag.arguments().map(term).collect::<Modelled<Vec<_>>>()?;
        let is_unary = ["TypeConstraint", "AttrConstraint", "ValueWhere"].iter().any(|class| constraint.is_a(class));
        let subject = dag.operator().1.map(|label| self.lookup(label)).transpose()?;
        match subject.or_else(|| if is_unary { arguments.pop() } else { None }) {
            Some(subject) if is_unary => return self.holds(constraint, subject),
            subject => self.rule.tests.push(Test::Holds { predicate: Predicate::of(constraint)?, subject, arguments }),
        }
        Ok(())
    }
}
