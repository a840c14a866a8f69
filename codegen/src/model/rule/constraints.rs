//! Lowers constraints, at the leaves of a source pattern and in a rule's list, to tests.

use foldry_dsl::{Def, Span, View};

use super::lowering::{Label, Lowering};
use super::native::leaves;
use super::{Argument, Kind, Sort, Step, Term, VariableId};
use crate::model::{Predicate, Snippet, identifier, summary};

/// The enum whose cases an attribute holds.
pub(crate) fn enum_of(constraint: Def<'_>) -> Option<Def<'_>> {
    let mut bases = std::iter::successors(Some(constraint), |attr| attr.field("baseAttr").as_def());
    bases.find_map(|attr| if attr.is_a("EnumInfo") { Some(attr) } else { attr.field("enum").as_def() })
}

pub(super) fn admits_absence(constraint: Def) -> bool {
    constraint.is_a("AttrConstraint") && Predicate::of(constraint).is_ok_and(|predicate| predicate.admits_absence())
}

impl<'r> Lowering<'_, 'r> {
    /// One entry of the list: `(Constraint $a, $b)`, `(Constraint:$a)` or `(Compute:$new $a)`.
    pub(super) fn constraint(&mut self, value: View<'r>) {
        let Some(dag) = self.dag(value) else { return };
        let (operator, label) = dag.operator();
        let constraint = match operator.as_def() {
            Some(def) if def.is_a("Constraint") => def,
            Some(def) if def.is_a("Compute") => return drop(self.result_dag(dag, None)),
            other => {
                let hint = match other.map(Def::name) {
                    Some("addBenefit") => {
                        "; 'addBenefit' comes after the lists of constraints and supplemental patterns"
                    }
                    _ => "",
                };
                self.give_up(dag.operator());
                return self.error(operator.span(), format!("expected a 'Constraint' or a 'Compute'{hint}"));
            }
        };
        let mut arguments: Vec<Argument> = dag.arguments().map(|entry| self.matched_argument(entry)).collect();
        let subject = label.map(|label| Argument { term: self.lookup(label), span: label.1 });
        if !["TypeConstraint", "AttrConstraint", "ValueWhere"].iter().any(|class| constraint.is_a(class)) {
            let subject = subject.or_else(|| arguments.first().filter(|_| arguments.len() == 1).cloned());
            if arguments.is_empty() {
                arguments.extend(subject.clone());
            }
            return self.predicate(constraint, subject.map(|subject| subject.term), arguments, dag.span());
        }
        arguments.extend(subject);
        match &arguments[..] {
            [only] => self.holds(constraint, only.term.clone(), dag.span()),
            _ => self.error(dag.span(), format!("this constraint tests one thing, but is given {}", arguments.len())),
        }
    }

    /// Tests a constraint on one thing.
    pub(super) fn holds(&mut self, constraint: Def<'r>, subject: Term<'r>, span: Span) {
        let sort = self.variables.sort(&subject);
        let subject = match subject {
            Term::Invalid => return,
            _ if sort == Sort::OptionalAttribute && admits_absence(constraint) => {
                return self.predicate(constraint, Some(subject.clone()), vec![Argument { term: subject, span }], span);
            }
            Term::Variable(variable) if sort == Sort::OptionalAttribute => Term::Variable(self.present(variable, span)),
            Term::Variable(value)
                if constraint.is_a("ConstantWhere") && matches!(self.variables[value].kind, Kind::Value) =>
            {
                Term::Variable(self.constant_of(value, None, span))
            }
            _ => subject,
        };
        let sort = self.variables.sort(&subject);
        let (fits, wanted): (&[Sort], _) = match () {
            () if constraint.is_a("AttrConstraint") || constraint.is_a("EnumCase") => {
                (&[Sort::Attribute], "an attribute")
            }
            () if constraint.is_a("TypeConstraint") => (&[Sort::Value, Sort::Values, Sort::Attribute], "a value"),
            () if constraint.is_a("ValueWhere") => (&[Sort::Value], "a value"),
            () => (&[sort], ""),
        };
        if sort != Sort::Unknown && !fits.contains(&sort) {
            let hint = if sort == Sort::Value { "; '(Constant …)' matches the attribute of a constant" } else { "" };
            return self
                .error(span, format!("this constraint is for {wanted}, but is given {}{hint}", sort.in_words()));
        }
        let variable = if let Term::Variable(variable) = subject { Some(variable) } else { None };
        if constraint.is_a("ConstantAttr") || constraint.is_a("EnumCase") {
            let place = variable.and_then(|variable| self.variables[variable].bounds.first().copied());
            let Term::Attribute(kind, value) = self.fixed_attribute(constraint, place, span) else { return };
            variable.into_iter().for_each(|variable| self.variables[variable].bounds.push(kind));
            let wants = value.text.clone();
            return self.test(Step::Equal(subject.clone(), Term::Attribute(kind, value)), span, &subject, wants);
        }
        if let Some(variable) = variable.filter(|_| constraint.is_a("AttrConstraint")) {
            self.variables[variable].bounds.push(constraint);
        }
        let subject = if constraint.is_a("TypeConstraint") { Term::TypeOf(subject.into()) } else { subject };
        self.predicate(constraint, Some(subject.clone()), vec![Argument { term: subject, span }], span);
    }

    fn predicate(&mut self, constraint: Def<'r>, subject: Option<Term<'r>>, arguments: Vec<Argument<'r>>, span: Span) {
        let Some(mut predicate) = self.report(Predicate::of(constraint)) else { return };
        let may_be_absent = subject.as_ref().is_some_and(|it| self.variables.sort(it) == Sort::OptionalAttribute);
        if may_be_absent && predicate.admits_absence() {
            predicate = predicate.or_absent(span);
        }
        let snippets = leaves(&predicate);
        if subject.is_none() && snippets.iter().any(|snippet| snippet.text.contains("$_self")) {
            return self.error(span, "this constraint uses '$_self', so it is written '(Constraint:$name …)'");
        }
        let Some(arguments) = self.fit_snippets(&snippets, arguments, span) else { return };
        self.look_through(&snippets, &[&arguments[..], subject.as_slice()].concat());
        let wants = match (constraint.field("summary").text(), &snippets[..]) {
            ("", [only]) if constraint.is_anonymous() => only.text.trim().to_owned(),
            _ => summary(constraint).to_owned(),
        };
        let name = |term: &Term| {
            if let Term::Variable(id) = term { format!("${}", self.variables[*id].hint) } else { "…".into() }
        };
        let names: Vec<String> = arguments.iter().map(name).collect();
        let wants = if names.len() > 1 { format!("'{wants}' to hold of {}", names.join(" and ")) } else { wants };
        let shown = subject.as_ref().or(arguments.first()).cloned().unwrap_or(Term::Variable(VariableId::ROOT));
        self.test(Step::Holds { constraint, predicate, subject, arguments }, span, &shown, wants);
    }

    /// A `ConstantAttr`, or a case of the enum of `place`, which is the constraint of the attribute that it stands for.
    pub(super) fn fixed_attribute(&mut self, def: Def<'r>, place: Option<Def<'r>>, span: Span) -> Term<'r> {
        if def.is_a("ConstantAttr") {
            return match def.field("attr").as_def() {
                Some(kind) => Term::Attribute(kind, Snippet::new(def.field("value"))),
                None => self.invalid(span, "this needs a kind of attribute"),
            };
        }
        let has_case = |info: &Def| info.field("enumerants").defs().any(|case| case == def);
        let symbol = def.field("symbol");
        let Some((kind, info)) = place.zip(place.and_then(enum_of).filter(has_case)) else {
            return self.invalid(span, format!("no attribute with the case '{}' stands here", symbol.text()));
        };
        let Some(case) = self.report(identifier(symbol.text(), span)) else { return Term::Invalid };
        Term::Attribute(kind, Snippet { text: format!("{}::{case}", info.field("className").text()), span })
    }

    /// A variable for an attribute that may be absent, once a test has found that it is not.
    pub(super) fn present(&mut self, optional: VariableId, span: Span) -> VariableId {
        let from = &self.variables[optional];
        if !matches!(from.kind, Kind::OptionalAttribute) {
            return optional;
        }
        let is_this = |step: &Step| match *step {
            Step::Present { into, optional: tested } if tested == optional => Some(into),
            _ => None,
        };
        if let Some(into) = self.tests.iter().find_map(|test| is_this(&test.step)) {
            return into;
        }
        let (hint, subject, level, bounds) = (from.hint, from.subject.clone(), from.level, from.bounds.clone());
        let into = self.variable(None, hint, Kind::Attribute, level);
        let new = &mut self.variables[into];
        (new.subject, new.bounds, new.same_as) = (subject, bounds, Some(optional));
        self.test(Step::Present { into, optional }, span, &Term::Variable(optional), "it to be present");
        into
    }

    /// A variable for the attribute of the constant that defines a value.
    pub(super) fn constant_of(&mut self, value: VariableId, label: Label<'r>, span: Span) -> VariableId {
        let into = self.variable(label, "constant", Kind::Attribute, self.variables[value].level);
        self.variables[into].subject = self.variables[value].subject.clone();
        self.test(Step::Constant { into, value }, span, &Term::Variable(value), "a constant");
        into
    }
}
