//! The state of lowering one rule: its names, its variables and its mistakes.

use std::rc::Rc;

use foldry_dsl::{DagView, Def, Diagnostic, Severity, Span, View, nearest};

use super::{Action, Demand, Kind, Rule, Sort, Step, Term, Test, Variable, VariableId, Variables};
use crate::model::{Model, Modelled, Op, Place, identifier};

/// A `$name` without its `$`, and where it stands.
pub(super) type Label<'r> = Option<(&'r str, Span)>;

/// One argument of a dag.
pub(super) type Entry<'r> = (View<'r>, Label<'r>);

pub(super) struct Lowering<'a, 'r> {
    pub model: &'a Model<'r>,
    pub def: Def<'r>,
    pub variables: Variables<'r>,
    pub tests: Vec<Test<'r>>,
    pub actions: Vec<Action<'r>>,
    /// How many ops the source has.
    pub size: i32,
    pub depth: usize,
    /// The uses of `$op__N` in the source, which may come before the op.
    pub deferred: Vec<((&'r str, Span), VariableId)>,
    /// Whether the root's results may be operands, as they may once their replacements exist.
    pub may_use_root: bool,
    names: Vec<(&'r str, Span, Term<'r>)>,
    mistakes: Vec<Diagnostic>,
    /// Whether it uses an op whose own mistake has been reported.
    uses_broken_op: bool,
}

pub(super) fn lower<'r>(
    model: &Model<'r>,
    def: Def<'r>,
    name: String,
    mistakes: &mut Vec<Diagnostic>,
) -> Option<Rule<'r>> {
    let mut lowering = Lowering {
        model,
        def,
        variables: Variables::default(),
        tests: Vec::new(),
        actions: Vec::new(),
        size: 0,
        depth: def.field("lookDepth").as_int().and_then(|depth| depth.try_into().ok()).unwrap_or(0),
        deferred: Vec::new(),
        may_use_root: false,
        names: Vec::new(),
        mistakes: Vec::new(),
        uses_broken_op: false,
    };
    let rule = lowering.rule(name);
    // A class may hold the tokens of many rules, so a message that is far from its rule names that too.
    let line = |span: Span| (span.file, model.sources.line_and_column(span).0);
    let is_far = |span: Span| span.file != def.span().file || line(span) < line(def.span());
    mistakes.extend(lowering.mistakes.into_iter().map(|mistake| match is_far(mistake.span) {
        true => mistake.with_note(def.span(), "in this rule"),
        false => mistake,
    }));
    rule
}

/// The value as a dag, if its operator is the directive of this name.
pub(super) fn directive<'r>(value: View<'r>, name: &str) -> Option<DagView<'r>> {
    value.as_dag().filter(|dag| is_word(dag.operator().0, name))
}

pub(super) fn is_word(value: View, name: &str) -> bool {
    value.as_def().is_some_and(|def| def.name() == name)
}

/// The label, unless it is `$_`.
pub(super) fn named(label: Label<'_>) -> Label<'_> {
    label.filter(|&(name, _)| name != "_")
}

/// Where an argument is written.
pub(super) fn span_of((value, label): Entry) -> Span {
    label.filter(|_| value.is_unset()).map_or(value.span(), |(_, span)| span)
}

/// `stem` and `N` of `stem__N`.
pub(super) fn split_index(name: &str) -> Option<(&str, usize)> {
    let (stem, digits) = name.rsplit_once("__")?;
    let is_number = !digits.is_empty() && digits.bytes().all(|digit| digit.is_ascii_digit());
    is_number.then(|| (stem, digits.parse().unwrap_or(usize::MAX)))
}

/// "1 value" or "2 values".
pub(super) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

impl<'r> Lowering<'_, 'r> {
    fn rule(&mut self, name: String) -> Option<Rule<'r>> {
        let def = self.def;
        let rust = self.report(identifier(&name, def.span()));
        let (delta, set) = (self.benefit_delta(), self.rule_set());
        let source = self.source(def.field("sourcePattern"));
        def.field("constraints").items().for_each(|constraint| self.constraint(constraint));
        let replacement = self.results(def.field("resultPatterns"), source.as_ref().map(|source| &source.op));
        self.supplements(def.field("supplementalPatterns"));
        Some(Rule {
            def,
            name,
            rust: rust?,
            benefit: self.size.saturating_add(delta),
            depth: self.depth,
            set,
            is_broken: self.uses_broken_op || self.mistakes.iter().any(|it| it.severity == Severity::Error),
            variables: std::mem::take(&mut self.variables),
            source: source?,
            tests: std::mem::take(&mut self.tests),
            actions: std::mem::take(&mut self.actions),
            replacement,
        })
    }

    fn benefit_delta(&mut self) -> i32 {
        let field = self.def.field("benefitDelta");
        let only = directive(field, "addBenefit").filter(|dag| dag.arguments().len() == 1);
        let delta = only.and_then(|dag| i32::try_from(dag.arguments().next()?.0.as_int()?).ok());
        delta.or_else(|| self.fail(field.span(), "expected '(addBenefit N)', where N fits in 32 bits")).unwrap_or(0)
    }

    fn rule_set(&mut self) -> &'r str {
        let field = self.def.field("ruleSet");
        let is_flag = field.text().starts_with(|first: char| first.is_ascii_alphabetic())
            && field.text().chars().all(|letter| letter.is_ascii_alphanumeric() || "-_".contains(letter));
        if !is_flag {
            self.error(
                field.span(),
                "a rule set is also a flag, so its name is a letter, then letters, digits, '-' or '_'",
            );
        }
        field.text()
    }

    pub fn add(&mut self, diagnostic: Diagnostic) {
        self.mistakes.push(diagnostic);
    }

    pub fn error(&mut self, span: Span, message: impl Into<String>) {
        self.add(Diagnostic::error(span, message));
    }

    pub fn fail<T>(&mut self, span: Span, message: impl Into<String>) -> Option<T> {
        self.error(span, message);
        None
    }

    pub fn invalid(&mut self, span: Span, message: impl Into<String>) -> Term<'r> {
        self.error(span, message);
        Term::Invalid
    }

    pub fn report<T>(&mut self, result: Modelled<T>) -> Option<T> {
        result.map_err(|mistake| self.add(mistake)).ok()
    }

    pub fn dag(&mut self, value: View<'r>) -> Option<DagView<'r>> {
        value.as_dag().or_else(|| self.fail(value.span(), "expected a dag"))
    }

    /// The op that is the operator of a dag, in the part of a rule that `place` names.
    pub fn find_op(&mut self, dag: DagView<'r>, place: &str) -> Option<Rc<Op<'r>>> {
        let operator = dag.operator().0;
        match operator.as_def() {
            Some(def) if def.is_a("Op") => {
                let op = self.model.ops_by_record.get(&def.id()).cloned();
                self.uses_broken_op |= op.is_none();
                op
            }
            Some(def) if !def.is_anonymous() => {
                self.fail(operator.span(), format!("'{}' is not an op, and cannot stand {place}", def.name()))
            }
            _ => self.fail(operator.span(), format!("this is not an op, and cannot stand {place}")),
        }
    }

    /// Whether an op is given its arguments, but for attributes at the end that may be left out.
    pub fn check_argument_count(&mut self, op: &Op, given: usize, span: Span) -> bool {
        let may_omit = |place: &Place| matches!(place, Place::Attribute(_)) && op.member(*place).may_be_omitted();
        let least = op.arguments.iter().rposition(|place| !may_omit(place)).map_or(0, |last| last + 1);
        let fits = (least..=op.arguments.len()).contains(&given);
        if !fits {
            let names: Vec<_> = op.arguments.iter().map(|&place| format!("${}", op.member(place).name)).collect();
            let from = if least < names.len() { format!("{least} to ") } else { String::new() };
            let list = if names.is_empty() { String::new() } else { format!(" ({})", names.join(", ")) };
            let takes = counted(names.len(), "argument");
            self.error(span, format!("'{}' takes {from}{takes}{list}, but is given {given}", op.name));
        }
        fits
    }

    /// The one argument of a directive.
    pub fn only(&mut self, dag: DagView<'r>, entries: &[Entry<'r>]) -> Option<Entry<'r>> {
        let name = dag.operator().0.as_def().map_or("", Def::name);
        if let [only] = entries { Some(*only) } else { self.fail(dag.span(), format!("'{name}' takes one argument")) }
    }

    /// A new variable. `level` is `None` if an action makes it.
    pub fn variable(&mut self, label: Label<'r>, hint: &'r str, kind: Kind<'r>, level: Option<usize>) -> VariableId {
        let name = named(label).map(|(name, _)| split_index(name).map_or(name, |(stem, _)| stem));
        let subject = name.map_or_else(|| format!("the {hint}"), |name| format!("${name}"));
        let hint = name.unwrap_or(hint);
        self.variables.0.push(Variable { hint, subject, kind, level, same_as: None, bounds: Vec::new() });
        VariableId(self.variables.0.len() - 1)
    }

    /// Adds a step that cannot fail.
    pub fn step(&mut self, step: Step<'r>) {
        self.tests.push(Test { step, demand: None });
    }

    /// Adds a step that can fail, with what an explanation says of it.
    pub fn test(&mut self, step: Step<'r>, span: Span, subject: &Term<'r>, wants: impl Into<String>) {
        let subject = self.describe(subject);
        self.tests.push(Test { step, demand: Some(Demand { span, subject, wants: wants.into() }) });
    }

    fn describe(&self, term: &Term) -> String {
        match term {
            Term::Variable(variable) => self.variables[*variable].subject.clone(),
            Term::Result(op, group) => format!("result {group} of {}", self.variables[*op].subject),
            Term::TypeOf(inner) => format!("the type of {}", self.describe(inner)),
            _ => "the argument".into(),
        }
    }

    fn find(&self, name: &str) -> Option<(Span, Term<'r>)> {
        self.names.iter().find(|(known, ..)| *known == name).map(|(_, span, term)| (*span, term.clone()))
    }

    /// Gives a name to what is computed or created.
    pub fn bind_new(&mut self, label: Label<'r>, term: Term<'r>) {
        let Some((name, span)) = named(label) else { return };
        match self.find(name) {
            Some((_, Term::Invalid)) => {}
            Some((earlier, _)) => self
                .add(Diagnostic::error(span, format!("'${name}' is already bound")).with_note(earlier, "bound here")),
            None => self.names.push((name, span, term)),
        }
    }

    /// Gives a name to what is matched. A name that is repeated asks for equal things.
    pub fn bind(&mut self, label: Label<'r>, variable: VariableId) {
        let Some(label @ (name, span)) = named(label) else { return };
        match self.find(name) {
            _ if split_index(name).is_some() => self.deferred.push((label, variable)),
            Some((_, earlier)) => self.equate(label, earlier, variable),
            None => self.names.push((name, span, Term::Variable(variable))),
        }
    }

    /// Tests that a variable equals what its name stands for.
    pub fn equate(&mut self, (name, span): (&str, Span), earlier: Term<'r>, variable: VariableId) {
        let term = Term::Variable(variable);
        let (first, second) = (self.variables.sort(&earlier), self.variables.sort(&term));
        let step = match earlier {
            Term::Invalid => return,
            Term::Variable(op) if self.variables.op(op).and(self.variables.op(variable)).is_some() => {
                Step::SameOp(variable, op)
            }
            _ if first == second || first.is_attribute() && second.is_attribute() => {
                Step::Equal(term.clone(), earlier.clone())
            }
            _ => {
                let (here, there) = (second.in_words(), first.in_words());
                let hint = match earlier {
                    Term::Variable(op) if self.variables.op(op).is_some() && second == Sort::Value => {
                        format!("; '${name}__0' is its first result")
                    }
                    _ => String::new(),
                };
                return self
                    .error(span, format!("'${name}' is {here} here, but {there} where it is first bound{hint}"));
            }
        };
        if let Term::Variable(earlier) = earlier {
            let pair = [earlier, variable].map(|variable| self.variables.canonical(variable));
            let (first, last) = (pair[0].0.min(pair[1].0), pair[0].0.max(pair[1].0));
            self.variables.0[last].same_as = (first != last).then_some(VariableId(first));
        }
        self.test(step, span, &term, format!("the same as ${name}"));
    }

    /// Binds the names in a part of a rule that has a mistake, so that their uses are not reported too.
    pub fn give_up(&mut self, (value, label): Entry<'r>) {
        if let Some((name, span)) = named(label) {
            let name = split_index(name).map_or(name, |(stem, _)| stem);
            if self.find(name).is_none() {
                self.names.push((name, span, Term::Invalid));
            }
        }
        if let Some(dag) = value.as_dag() {
            [dag.operator()].into_iter().chain(dag.arguments()).for_each(|entry| self.give_up(entry));
        }
    }

    /// What `$name` or `$name__N` stands for.
    pub fn lookup(&mut self, (name, span): (&str, Span)) -> Term<'r> {
        if let Some((stem, index)) = split_index(name) {
            let whole = self.lookup((stem, span));
            return self.select(whole, stem, index, span);
        }
        if name == "_" {
            return self.invalid(span, "'$_' stands for nothing outside the source pattern");
        }
        self.find(name).map(|(_, term)| term).unwrap_or_else(|| {
            let hint = nearest(name, self.names.iter().map(|&(known, ..)| known).filter(|_| name.len() > 1));
            self.invalid(span, format!("'${name}' is not bound{hint}"))
        })
    }

    /// One of the results of an op, or of Rust that gives several.
    pub fn select(&mut self, whole: Term<'r>, name: &str, index: usize, span: Span) -> Term<'r> {
        let (owner, count) = match &whole {
            Term::Invalid => return whole,
            &Term::Variable(variable) if let Some(op) = self.variables.op(variable) => {
                if index < op.results.len() {
                    return Term::Result(variable, index);
                }
                (format!("'{}'", op.name), op.results.len())
            }
            Term::List(items) if index < items.len() => return items[index].clone(),
            Term::List(items) => (format!("'${name}'"), items.len()),
            _ if index == 0 && self.variables.sort(&whole) == Sort::Unknown => return whole,
            _ => return self.invalid(span, format!("'${name}' is not an op, so it has no numbered results")),
        };
        self.invalid(span, format!("{owner} has {}, so there is no result {index}", counted(count, "result")))
    }
}
