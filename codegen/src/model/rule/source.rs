//! Lowers the source pattern of a rule to tests.

use std::ops::Range;
use std::rc::Rc;

use foldry_dsl::{DagView, Def, View};

use super::constraints::admits_absence;
use super::lowering::{Entry, Label, Lowering, counted, directive, is_word, named, span_of, split_index};
use super::{Kind, Shape, SourceAttribute, SourceOp, SourceOperand, Step, Swaps, Term, VariableId};
use crate::model::{Arity, Op, Place, Snippet};

/// The most operands that `commute` tries in every order.
const MOST_COMMUTED: usize = 4;

/// The most orders of operands that one rule may try.
const MOST_ORDERS: usize = 1 << 16;

impl<'r> Lowering<'_, 'r> {
    pub(super) fn source(&mut self, pattern: View<'r>) -> Option<SourceOp<'r>> {
        let op = self.dag(pattern).and_then(|dag| Some((dag, self.find_op(dag, "at the root of a source pattern")?)));
        let kind = op.as_ref().map_or(Kind::Native, |(_, op)| Kind::Op(op.clone()));
        let root = self.variable(None, "root", kind, Some(0));
        let Some((dag, op)) = op else {
            self.give_up((pattern, None));
            return None;
        };
        if let Some((name, span)) = dag.operator().1.filter(|(name, _)| split_index(name).is_some()) {
            self.error(span, format!("the root is replaced as a whole, so '${name}' cannot name it"));
            self.give_up(dag.operator());
        } else {
            self.bind(dag.operator().1, root);
        }
        let source = self.source_op(dag, op, root, 1);
        for (label, variable) in std::mem::take(&mut self.deferred) {
            let earlier = self.lookup(label);
            self.equate(label, earlier, variable);
        }
        let orders = self.tests.iter().fold(1, |orders: usize, test| match &test.step {
            Step::Permute { values, .. } => orders.saturating_mul((1..=values.len()).product()),
            _ => orders,
        });
        if orders > MOST_ORDERS {
            self.error(dag.span(), format!("this would try more than {MOST_ORDERS} orders of operands"));
        }
        Some(source)
    }

    /// The arguments of a dag without `either` around any, and the runs of those that had it.
    fn flatten(&mut self, dag: DagView<'r>) -> (Vec<Entry<'r>>, Swaps) {
        let (mut entries, mut swaps) = (Vec::new(), Swaps::new());
        for entry in dag.arguments() {
            let Some(pair) = directive(entry.0, "either") else {
                entries.push(entry);
                continue;
            };
            if let Some((_, span)) = named(entry.1.or(pair.operator().1)) {
                self.error(span, "'either' cannot have a name");
            }
            match pair.arguments().len() {
                2 => swaps.push(entries.len()..entries.len() + 2),
                count => self.error(pair.span(), format!("'either' takes 2 operands, but is given {count}")),
            }
            entries.extend(pair.arguments());
        }
        (entries, swaps)
    }

    /// Replaces `swaps` with one run of all the operands, if the rule and the op ask for that.
    fn commute(&mut self, op: &Op, operands: &[Entry<'r>], swaps: &mut Swaps) {
        if !self.def.field("commute").is_true() || !op.traits.has("Commutative") || operands.len() < 2 {
            return;
        }
        if let Some(&extra) = operands.get(MOST_COMMUTED) {
            return self
                .error(span_of(extra), format!("'commute' reorders at most {MOST_COMMUTED} operands of one op"));
        }
        *swaps = std::iter::once(0..operands.len()).collect();
    }

    fn source_op(&mut self, dag: DagView<'r>, op: Rc<Op<'r>>, variable: VariableId, level: usize) -> SourceOp<'r> {
        self.size = self.size.saturating_add(1);
        self.depth = self.depth.max(level);
        let mut source =
            SourceOp { op: op.clone(), variable, operands: Vec::new(), attributes: Vec::new(), swaps: Swaps::new() };
        let (entries, pairs) = self.flatten(dag);
        if !self.check_argument_count(&op, entries.len(), dag.span()) {
            entries.into_iter().for_each(|entry| self.give_up(entry));
            return source;
        }
        let single = |index: usize| match op.arguments[index] {
            Place::Operand(group) if op.operands[group].arity == Arity::One => Some(group),
            _ => None,
        };
        for pair in pairs {
            match (single(pair.start), single(pair.start + 1)) {
                (Some(group), Some(_)) => source.swaps.push(group..group + 2),
                _ => self.error(span_of(entries[pair.start]), "'either' needs two operands that are single values"),
            }
        }
        let is_operand = |(_, place): &(_, &Place)| matches!(place, Place::Operand(_));
        let operands: Vec<Entry> =
            entries.iter().copied().zip(&op.arguments).filter(is_operand).map(|it| it.0).collect();
        if op.operands.iter().all(|operand| operand.arity == Arity::One) {
            self.commute(&op, &operands, &mut source.swaps);
        }
        let mut swapped = Vec::new();
        for (index, &place) in op.arguments.iter().enumerate() {
            match place {
                Place::Attribute(slot) => {
                    let attribute = self.attribute(entries.get(index).copied(), dag, &source, slot, level);
                    source.attributes.push(attribute);
                }
                Place::Operand(group) if op.operands[group].arity != Arity::One => {
                    let operand = self.range(operands[group], &source, group, level);
                    source.operands.push(operand);
                }
                Place::Operand(group) => {
                    if let Some(run) = source.swaps.iter().find(|run| run.start == group) {
                        let values = run.clone().map(|group| self.operand(None, &source, group, level)).collect();
                        swapped = self.permute(values, &operands[run.clone()]);
                    }
                    let value =
                        swapped.pop().unwrap_or_else(|| self.operand(Some(operands[group]), &source, group, level));
                    source.operands.push(self.value(operands[group], value, level));
                }
                _ => {}
            }
        }
        source
    }

    /// A variable for a single operand. It is read unless its pattern is `$_`.
    fn operand(&mut self, entry: Option<Entry<'r>>, source: &SourceOp, group: usize, level: usize) -> VariableId {
        let into = self.variable(entry.and_then(|entry| entry.1), "operand", Kind::Value, Some(level));
        self.variables[into].subject = operand_in_words(source, group);
        if !entry.is_some_and(is_wildcard) {
            self.step(Step::Operand { into, op: source.variable, group });
        }
        into
    }

    /// The variables that take each order of `values`, last first.
    fn permute(&mut self, values: Vec<VariableId>, entries: &[Entry<'r>]) -> Vec<VariableId> {
        let name = |entry: &Entry<'r>| entry.0.is_unset().then(|| named(entry.1).map(|(name, _)| name));
        let mut into = values.clone();
        if name(&entries[0]).is_none() || entries.iter().any(|entry| name(entry) != name(&entries[0])) {
            for (variable, entry) in into.iter_mut().zip(entries) {
                let (subject, level) = (self.variables[*variable].subject.clone(), self.variables[*variable].level);
                *variable = self.variable(entry.1, "operand", Kind::Value, level);
                let owner = subject.split_once(" of ").map_or(&*subject, |(_, owner)| owner);
                self.variables[*variable].subject = format!("an operand of {owner}");
            }
            self.step(Step::Permute { into: into.clone(), values });
        }
        into.reverse();
        into
    }

    fn range(&mut self, entry: Entry<'r>, source: &SourceOp<'r>, group: usize, level: usize) -> SourceOperand<'r> {
        let ((pattern, label), span) = (entry, span_of(entry));
        let variable = self.variable(label, "operands", Kind::Range(source.variable, group), Some(level));
        self.variables[variable].subject = operand_in_words(source, group);
        let is_optional = source.op.operands[group].arity == Arity::Optional;
        let list = directive(pattern, "variadic").or_else(|| directive(pattern, "Present").filter(|_| is_optional));
        let (entries, mut swaps) = match (list, pattern.as_def()) {
            (Some(list), _) => {
                self.bind(label, variable);
                self.bind(list.operator().1, variable);
                self.flatten(list)
            }
            _ if is_word(pattern, "Absent") => {
                self.bind(label, variable);
                Default::default()
            }
            (_, def) if is_optional && !pattern.is_unset() && !def.is_some_and(|def| def.is_a("Optional")) => {
                (vec![entry], Swaps::new())
            }
            (None, constraint) => {
                self.bind(label, variable);
                match constraint {
                    Some(constraint) if constraint.is_a("TypeConstraint") => {
                        self.holds(constraint, Term::Variable(variable), span)
                    }
                    _ if pattern.is_unset() => {}
                    _ => {
                        self.error(span, "a variadic operand matches a '$name', a type constraint or '(variadic …)'");
                        self.give_up(entry);
                    }
                }
                return SourceOperand { variable, span, shape: Shape::Range };
            }
        };
        if is_optional && entries.len() > 1 {
            self.error(span, format!("an optional operand cannot be {}", counted(entries.len(), "value")));
        }
        if source.op.operands.len() == 1 {
            self.commute(&source.op, &entries, &mut swaps);
        }
        let mut values = Vec::new();
        for (index, entry) in entries.iter().enumerate() {
            values.push(self.variable(entry.1, "operand", Kind::Value, Some(level)));
            self.variables[values[index]].subject = format!("value {index} of {}", self.variables[variable].subject);
        }
        let wants = if entries.is_empty() { "no value".into() } else { counted(entries.len(), "value") };
        self.test(Step::Unpack { into: values.clone(), range: variable }, span, &Term::Variable(variable), wants);
        for Range { start, end } in swaps.clone() {
            let swapped = self.permute(values[start..end].to_vec(), &entries[start..end]);
            values.splice(start..end, swapped.into_iter().rev());
        }
        let items = entries.into_iter().zip(values).map(|(entry, value)| self.value(entry, value, level)).collect();
        SourceOperand { variable, span, shape: Shape::List(items, swaps) }
    }

    fn value(&mut self, entry: Entry<'r>, variable: VariableId, level: usize) -> SourceOperand<'r> {
        self.bind(entry.1, variable);
        let shape = self.shape(entry, variable, level).unwrap_or_else(|| {
            self.give_up(entry);
            Shape::Value
        });
        SourceOperand { variable, span: span_of(entry), shape }
    }

    fn shape(&mut self, entry @ (pattern, _): Entry<'r>, value: VariableId, level: usize) -> Option<Shape<'r>> {
        let (span, subject) = (span_of(entry), Term::Variable(value));
        let Some(dag) = pattern.as_dag() else {
            return match pattern.as_def() {
                Some(def) if def.is_a("ConstantWhere") => {
                    self.size = self.size.saturating_add(1);
                    Some(Shape::Constant(self.constant((pattern, None), value)))
                }
                Some(def) if def.is_a("Constraint") => {
                    self.holds(def, subject, span);
                    Some(if def.name() == "Poison" { Shape::Poison } else { Shape::Value })
                }
                Some(def) if def.is_a("Op") => {
                    self.fail(span, format!("an op is matched by a dag: '({} …)'", def.name()))
                }
                _ if pattern.is_unset() => Some(Shape::Value),
                _ => self.fail(span, "a single operand matches an op, a constraint or a '$name'"),
            };
        };
        let (operator, label) = dag.operator();
        if is_word(operator, "Constant") || is_word(operator, "ConstantLikeMatcher") {
            self.bind(label, value);
            self.size = self.size.saturating_add(is_word(operator, "Constant").into());
            let inner = self.only(dag, &dag.arguments().collect::<Vec<_>>())?;
            return Some(Shape::Constant(self.constant(inner, value)));
        }
        if let Some(native) = operator.as_def().filter(|def| def.is_a("NativeCodeCall")) {
            self.bind(label, value);
            self.native_matcher(dag, native, value, level);
            return Some(Shape::Value);
        }
        let op = self.find_op(dag, "for a single operand in a source pattern")?;
        if op.results.is_empty() {
            return self.fail(operator.span(), format!("'{}' has no result, so it cannot define an operand", op.name));
        }
        let into = self.variable(label, "op", Kind::Op(op.clone()), Some(level));
        self.test(Step::DefinedBy { into, value }, operator.span(), &subject, format!("'{}'", op.name));
        if self.variables.count(&Term::Variable(into)) == Some(1) {
            self.variables[into].same_as = Some(value);
        }
        let group = self.nested_name(label, into, value);
        Some(Shape::Op(self.source_op(dag, op, into, level + 1).into(), group))
    }

    /// Names a nested op. `$op__N` also asks that the operand is its result `N`.
    fn nested_name(&mut self, label: Label<'r>, op: VariableId, value: VariableId) -> Option<usize> {
        let (name, span) = label?;
        let Some((stem, index)) = split_index(name) else {
            self.bind(label, op);
            return None;
        };
        self.bind(Some((stem, span)), op);
        let result @ Term::Result(..) = self.select(Term::Variable(op), stem, index, span) else { return None };
        let subject = Term::Variable(value);
        let operand =
            if self.variables.count(&result).is_some() { subject.clone() } else { Term::List(vec![subject.clone()]) };
        self.test(Step::Equal(operand, result), span, &subject, format!("result {index}"));
        Some(index)
    }

    /// Rust that matches an operand, and gives something for each argument to match.
    fn native_matcher(&mut self, dag: DagView<'r>, native: Def<'r>, value: VariableId, level: usize) {
        let code = Snippet::new(native.field("expression"));
        let is_attribute = |entry: &Entry| entry.0.as_def().is_some_and(|def| def.is_a("AttrConstraint"));
        let mut into = Vec::new();
        for entry in dag.arguments() {
            let kind = if is_attribute(&entry) { Kind::Attribute } else { Kind::Value };
            into.push(self.variable(entry.1, "part", kind, Some(level + 1)));
        }
        self.depth = self.depth.max(level + 1);
        let wants = if native.is_anonymous() { code.text.trim() } else { native.name() };
        let wants = format!("what '{wants}' matches");
        let step = Step::Compute { into: into.clone(), code, value: Some(value), arguments: Vec::new() };
        self.test(step, dag.span(), &Term::Variable(value), wants);
        for (entry, part) in dag.arguments().zip(into) {
            if is_attribute(&entry) {
                self.present_attribute(entry, part);
            } else {
                self.value(entry, part, level + 1);
            }
        }
    }

    fn constant(&mut self, entry: Entry<'r>, value: VariableId) -> SourceAttribute {
        let into = self.constant_of(value, entry.1, span_of(entry));
        self.present_attribute(entry, into)
    }

    /// `entry` is `None` if the attribute is left out.
    fn attribute(
        &mut self,
        entry: Option<Entry<'r>>,
        dag: DagView<'r>,
        source: &SourceOp<'r>,
        slot: usize,
        level: usize,
    ) -> SourceAttribute {
        let (op, member) = (source.variable, &source.op.attributes[slot]);
        let may_be_absent = member.arity == Arity::Optional && member.default().is_none();
        let kind = if may_be_absent { Kind::OptionalAttribute } else { Kind::Attribute };
        let into = self.variable(entry.and_then(|entry| entry.1), "attribute", kind, Some(level));
        self.variables[into].subject = format!("attribute '{}' of '{}'", member.name, source.op.name);
        self.variables[into].bounds.push(member.constraint);
        let Some(entry @ (pattern, label)) =
            entry.filter(|entry| !is_word(entry.0, "Absent") && !is_word(entry.0, "IsNullAttr"))
        else {
            let span = entry.map_or(dag.span(), span_of);
            if !member.may_be_omitted() {
                self.error(span, format!("'{}' always has its '{}'", source.op.name, member.name));
            }
            let wants = if may_be_absent { "none" } else { "its default" };
            self.test(Step::Omitted { op, slot }, span, &Term::Variable(into), wants);
            if let Some(label) = named(entry.and_then(|entry| entry.1)) {
                self.step(Step::Attribute { into, op, slot });
                self.bind(Some(label), into);
            }
            return SourceAttribute::Omitted;
        };
        if !is_wildcard(entry) {
            self.step(Step::Attribute { into, op, slot });
        }
        let lenient = pattern.as_def().filter(|&def| may_be_absent && admits_absence(def));
        if pattern.is_unset() || lenient.is_some() {
            lenient.into_iter().for_each(|def| self.holds(def, Term::Variable(into), span_of(entry)));
            self.bind(label, into);
            return SourceAttribute::Free(into);
        }
        let present = self.present(into, span_of(entry));
        let Some(inner) = directive(pattern, "Present") else { return self.present_attribute(entry, present) };
        self.bind(label, present);
        let Some(inner) = self.only(inner, &inner.arguments().collect::<Vec<_>>()) else {
            self.give_up(entry);
            return SourceAttribute::Free(into);
        };
        self.present_attribute(inner, present)
    }

    fn present_attribute(&mut self, entry @ (pattern, label): Entry<'r>, variable: VariableId) -> SourceAttribute {
        self.bind(label, variable);
        match pattern.as_def().filter(|def| def.is_a("Constraint") || def.is_a("EnumCase")) {
            Some(def) if def.is_a("TypeConstraint") => {
                self.error(span_of(entry), "this constraint is for a value, but it stands for an attribute")
            }
            Some(def) => self.holds(def, Term::Variable(variable), span_of(entry)),
            None if pattern.is_unset() => {}
            None => {
                self.error(span_of(entry), "an attribute matches an attribute constraint or a '$name'");
                self.give_up(entry);
            }
        }
        SourceAttribute::Present(variable)
    }
}

fn is_wildcard((pattern, label): Entry) -> bool {
    pattern.is_unset() && named(label).is_none()
}

fn operand_in_words(source: &SourceOp, group: usize) -> String {
    let operands = &source.op.operands;
    match operands[..=group].iter().all(|operand| operand.arity == Arity::One) {
        true => format!("operand {group} of '{}'", source.op.name),
        false => format!("operand '{}' of '{}'", operands[group].name, source.op.name),
    }
}
