//! Lowers a new op in a result: its operands, attributes, result types and location.

use std::rc::Rc;

use foldry_dsl::{DagView, Diagnostic, Span};

use super::lowering::{Entry, Label, Lowering, counted, is_word, span_of};
use super::{Action, Argument, Creation, Extent, Kind, NewLocation, ResultTypes, Sort, Step, Term, VariableId};
use crate::model::{Arity, Op, Place, Snippet, TypeOrigin};

/// The `returnType` and `location` of a new op.
#[derive(Default)]
pub(super) struct Directives<'r> {
    pub types: Option<Vec<Argument<'r>>>,
    pub location: Option<NewLocation<'r>>,
}

impl<'r> Lowering<'_, 'r> {
    pub(super) fn create(
        &mut self,
        dag: DagView<'r>,
        op: Rc<Op<'r>>,
        label: Label<'r>,
        entries: &[Entry<'r>],
        directives: &[Entry<'r>],
        replaces: Option<usize>,
    ) -> Term<'r> {
        let span = dag.span();
        let argument = |(index, &entry): (usize, &Entry<'r>)| match (entry.0.as_def(), op.arguments.get(index)) {
            (Some(case), Some(&place)) if case.is_a("EnumCase") => {
                let span = span_of(entry);
                Argument { term: self.fixed_attribute(case, Some(op.member(place).constraint), span), span }
            }
            _ => self.argument(entry),
        };
        let arguments: Vec<Argument> = entries.iter().enumerate().map(argument).collect();
        let Directives { types, location } = self.directives(directives);
        let into = self.variable(label, "new", Kind::Op(op.clone()), None);
        if !self.check_argument_count(&op, arguments.len(), span) {
            return Term::Variable(into);
        }
        if op.successors.iter().any(|successor| successor.arity == Arity::One) {
            self.error(span, format!("'{}' needs a successor, so only a 'NativeCodeCall' can create it", op.name));
        }
        let (mut operands, mut attributes) = (Vec::new(), Vec::new());
        for (&place, mut argument) in op.arguments.iter().zip(arguments) {
            let member = op.member(place);
            let what = match member.name {
                "" => format!("this operand of '{}'", op.name),
                name => format!("'{name}' of '{}'", op.name),
            };
            if let Place::Attribute(_) = place {
                self.fit_attribute(&mut argument, !member.may_be_omitted(), &what);
                attributes.push(argument);
            } else {
                self.fit_values(&mut argument, member.arity, &what);
                operands.push(argument);
            }
        }
        let types = match (types, replaces) {
            (Some(types), _) => self.given_types(&op, types, span),
            (None, _) if op.results.is_empty() => ResultTypes::Given(Vec::new()),
            (None, Some(group)) => ResultTypes::OfRoot(group),
            (None, None) => self.inferred_types(&op, &operands, span),
        };
        self.actions.push(Action::Create(into, Creation { op, span, operands, attributes, types, location }));
        Term::Variable(into)
    }

    fn given_types(&mut self, op: &Op, types: Vec<Argument<'r>>, span: Span) -> ResultTypes<'r> {
        let count = |argument: &Argument| match self.variables.sort(&argument.term) {
            Sort::Unknown => Some(1),
            _ => self.variables.count(&argument.term),
        };
        let (given, wanted) = (types.iter().map(count).sum::<Option<usize>>(), op.results.len());
        if op.results.iter().all(|result| result.arity == Arity::One) && given != Some(wanted) {
            let given = given.map_or("a range of types".into(), |given| counted(given, "type"));
            self.error(
                span,
                format!("'{}' has {}, but 'returnType' gives {given}", op.name, counted(wanted, "result")),
            );
        } else if op.traits.has("AttrSizedResultSegments") && types.len() != wanted {
            self.error(span, format!("'returnType' needs one argument for each of the {wanted} groups of results"));
        }
        ResultTypes::Given(types)
    }

    /// Makes sure that an op which replaces nothing can find its own result types.
    fn inferred_types(&mut self, op: &Op, operands: &[Argument<'r>], span: Span) -> ResultTypes<'r> {
        let mut is_known = op.infers_results();
        for rule in op.derived_results.iter().flatten().filter(|_| !op.traits.computes_result_types()) {
            let TypeOrigin::Place(Place::Operand(group)) = rule.origin else { continue };
            let Argument { term, span } = &operands[group];
            let parts = if let Term::List(items) = term { &items[..] } else { std::slice::from_ref(term) };
            let has_value = |part: &Term| match self.variables.sort(part) {
                Sort::Unknown => true,
                _ => self.variables.count(part).is_some_and(|count| count > 0),
            };
            if parts.iter().any(has_value) {
                continue;
            }
            is_known &= self.variables.count(term).is_none() && self.variables.is_matched(term);
            self.test(Step::NotEmpty(term.clone()), *span, term, "a value to take a result type from");
        }
        if !is_known {
            self.error(span, format!("the result type of '{}' is unknown; give it with '(returnType …)'", op.name));
        }
        ResultTypes::Inferred
    }

    pub(super) fn directives(&mut self, entries: &[Entry<'r>]) -> Directives<'r> {
        let mut directives = Directives::default();
        for dag in entries.iter().filter_map(|entry| entry.0.as_dag()) {
            let is_repeated = if is_word(dag.operator().0, "returnType") {
                directives.types.replace(dag.arguments().map(|entry| self.result_type(entry)).collect()).is_some()
            } else {
                directives.location.replace(self.location(dag)).is_some()
            };
            if is_repeated {
                self.error(dag.span(), "this directive is given twice");
            }
        }
        directives
    }

    fn result_type(&mut self, entry @ (value, _): Entry<'r>) -> Argument<'r> {
        let span = span_of(entry);
        let term = match value.as_def() {
            Some(def) if def.is_a("TypeConstraint") => match Snippet::optional(def.field("builderCall")) {
                Some(builder) => Term::Type(builder, Some(def)),
                None => self.invalid(span, "many types meet this constraint; give a '$name' of the type, or Rust"),
            },
            _ if value.as_str().is_some() => Term::Type(Snippet::new(value), None),
            _ => {
                let term = self.argument(entry).term;
                match self.variables.sort(&term) {
                    // Rust that stands here gives a type, and a name of Rust's result stands for a value.
                    Sort::Unknown if value.as_dag().is_some() => term,
                    Sort::Absent => term,
                    Sort::Op => self.invalid(span, "this op has no result to take a type from"),
                    Sort::OptionalAttribute => self.invalid(span, "this attribute may be absent, and so have no type"),
                    _ => Term::TypeOf(term.into()),
                }
            }
        };
        Argument { term, span }
    }

    fn location(&mut self, dag: DagView<'r>) -> NewLocation<'r> {
        let mut location = NewLocation::default();
        for entry @ (value, _) in dag.arguments() {
            if let Some(name) = value.as_str() {
                if location.name.replace(name).is_some() {
                    self.error(value.span(), "'location' takes at most one string");
                }
                continue;
            }
            let Argument { term, span } = self.argument(entry);
            match self.variables.sort(&term) {
                Sort::Value | Sort::Values | Sort::Op | Sort::Unknown => location.parts.push(term),
                sort => {
                    self.error(span, format!("only ops and values have locations, but this is {}", sort.in_words()))
                }
            }
        }
        if dag.arguments().len() == 0 {
            self.error(dag.span(), "'location' needs a '$name' or a string");
        }
        location
    }

    /// How many values or types a term gives, unless that is up to some Rust.
    pub(super) fn extent(&self, term: &Term<'r>) -> Option<Extent<'r>> {
        let sum = |parts: Vec<Option<Extent<'r>>>| {
            parts.into_iter().try_fold(Extent::default(), |sum, part| {
                part.map(|part| Extent { fixed: sum.fixed + part.fixed, ranges: [sum.ranges, part.ranges].concat() })
            })
        };
        let types = |types: &[Argument<'r>]| {
            let is_native = |term| self.variables.sort(term) == Sort::Unknown;
            let one = || Some(Extent { fixed: 1, ranges: Vec::new() });
            sum(types.iter().map(|it| if is_native(&it.term) { one() } else { self.extent(&it.term) }).collect())
        };
        let (variable, group) = match term {
            _ if let Some(fixed) = self.variables.count(term) => return Some(Extent { fixed, ranges: Vec::new() }),
            Term::TypeOf(inner) => return self.extent(inner),
            Term::List(items) => return sum(items.iter().map(|item| self.extent(item)).collect()),
            _ if self.variables.sort(term) != Sort::Values => return None,
            _ if self.variables.is_matched(term) => return Some(Extent { fixed: 0, ranges: vec![term.clone()] }),
            &Term::Variable(op) => (op, None),
            &Term::Result(op, group) => (op, Some(group)),
            _ => return None,
        };
        let new = self.actions.iter().find_map(|action| match action {
            Action::Create(into, new) if *into == variable => Some(new),
            _ => None,
        })?;
        let groups = group.map_or(0..new.op.results.len(), |group| group..group + 1);
        match &new.types {
            ResultTypes::Given(given) if groups.len() == new.op.results.len() => types(given),
            ResultTypes::Given(given) if given.len() == new.op.results.len() => types(&given[groups]),
            ResultTypes::OfRoot(first) if !new.op.infers_results() => {
                sum(groups.map(|group| self.extent(&Term::Result(VariableId::ROOT, first + group))).collect())
            }
            _ => None,
        }
    }

    /// Checks an argument that stands for a group of operands or results, which `what` names.
    pub(super) fn fit_values(&mut self, argument: &mut Argument<'r>, arity: Arity, what: &str) {
        let Argument { term, span } = argument;
        let (sort, count) = (self.variables.sort(term), self.variables.count(term));
        let is_optional = |variable: VariableId| match self.variables[variable].kind {
            Kind::Range(op, group) => {
                self.variables.op(op).is_some_and(|op| op.operands[group].arity == Arity::Optional)
            }
            _ => false,
        };
        let (is_optional, is_op) = match *term {
            Term::Variable(variable) => (is_optional(variable), self.variables.op(variable).is_some()),
            _ => (false, false),
        };
        let hint = match (sort, arity) {
            (Sort::Value | Sort::Values, _) if !self.may_use_root && term.mentions(&|it| it == VariableId::ROOT) => {
                *term =
                    self.invalid(*span, "this is a result of the root, so the replacement would use what it replaces");
                return;
            }
            (Sort::Value | Sort::Unknown, _) | (Sort::Values, Arity::Variadic) => return,
            (Sort::Absent, Arity::Optional | Arity::Variadic) => return,
            (Sort::Values, _)
                if count.is_none() && self.extent(term).is_some_and(|it| it.fixed == 1 && it.ranges.is_empty()) =>
            {
                *term = Term::Only(term.clone().into());
                return;
            }
            (Sort::Values, Arity::Optional) if is_optional || count.is_some_and(|count| count <= 1) => return,
            (Sort::Values, _) if is_optional => "; match it with '(Present $name)'",
            (Sort::Values, _) if is_op => "; '$name__N' is one result of an op",
            (Sort::Attribute | Sort::OptionalAttribute, _) => "; '(Constant …)' makes a value of an attribute",
            _ => "",
        };
        let given = if is_optional { "a value that may be absent" } else { sort.in_words() };
        let wanted = if arity == Arity::Variadic { "takes values" } else { "takes one value" };
        *term = self.invalid(*span, format!("{what} {wanted}, but this is {given}{hint}"));
    }

    /// Checks an argument that stands for an attribute, which `what` names.
    pub(super) fn fit_attribute(&mut self, argument: &mut Argument<'r>, is_required: bool, what: &str) {
        let Argument { term, span } = argument;
        match (self.variables.sort(term), &*term) {
            (Sort::OptionalAttribute, &Term::Variable(optional)) if is_required => {
                let tests = self.tests.len();
                *term = Term::Variable(self.present(optional, *span));
                if self.tests.len() > tests {
                    let message = format!("{what} is required, so the rule does not match where this is absent");
                    self.add(Diagnostic::warning(*span, message + "; say so with '(Present $name)' in the source"));
                }
            }
            (Sort::Attribute | Sort::OptionalAttribute | Sort::Unknown, _) => {}
            (Sort::Absent, _) if !is_required => {}
            (sort, _) => {
                let hint =
                    if sort == Sort::Value { "; '(Constant $name)' matches the attribute of a constant" } else { "" };
                *term =
                    self.invalid(*span, format!("{what} takes an attribute, but this is {}{hint}", sort.in_words()));
            }
        }
    }
}
