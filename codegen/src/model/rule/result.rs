//! Lowers the result patterns and the supplemental patterns of a rule to actions.

use std::rc::Rc;

use foldry_dsl::{DagView, Diagnostic, Span, View};

use super::create::Directives;
use super::lowering::{Entry, Label, Lowering, counted, directive, is_word, named, span_of, split_index};
use super::{Action, Argument, Extent, Kind, Sort, Step, Term, VariableId};
use crate::model::{Arity, Op};

impl<'r> Lowering<'_, 'r> {
    /// The last values of the patterns replace the root's results. Those before them are auxiliary.
    pub(super) fn results(&mut self, list: View<'r>, root: Option<&Rc<Op<'r>>>) -> Vec<Argument<'r>> {
        let patterns: Vec<DagView> = list.items().filter_map(|item| self.dag(item)).collect();
        let counts: Option<Vec<usize>> = patterns.iter().map(|&pattern| self.value_count(pattern)).collect();
        let mut positions = vec![None; patterns.len()];
        let is_laid_out = match (root, &counts) {
            (Some(root), Some(counts)) => self.lay_out(root, list, &patterns, counts, &mut positions),
            _ => false,
        };
        let mut replacement = Vec::new();
        for (index, (&pattern, position)) in patterns.iter().zip(positions).enumerate() {
            // Without a layout nothing is known to be auxiliary, so no result type is reported as missing.
            let term = self.result_dag(pattern, if is_laid_out { position } else { Some(0) });
            let (Some(_), Some(counts), true) = (position, &counts, is_laid_out) else { continue };
            for group in 0..counts[index] {
                let term = if counts[index] == 1 {
                    term.clone()
                } else {
                    self.select(term.clone(), "", group, pattern.span())
                };
                replacement.push(Argument { term, span: pattern.span() });
            }
        }
        if let Some(root) = root.filter(|_| is_laid_out) {
            replacement.iter_mut().enumerate().for_each(|(group, argument)| self.replaces(root, group, argument));
            self.check_terminator(root, patterns.last().map_or(list.span(), |last| last.span()));
        }
        replacement
    }

    pub(super) fn supplements(&mut self, list: View<'r>) {
        self.may_use_root = true;
        for item in list.items() {
            match self.dag(item) {
                Some(dag) if is_word(dag.operator().0, "addBenefit") => {
                    self.error(dag.span(), "'addBenefit' comes after the list of supplemental patterns")
                }
                Some(dag) => drop(self.result_dag(dag, None)),
                None => {}
            }
        }
    }

    /// Finds the first group of the root's results that each pattern replaces, and says whether they add up.
    fn lay_out(
        &mut self,
        root: &Op,
        list: View<'r>,
        patterns: &[DagView<'r>],
        counts: &[usize],
        positions: &mut [Option<usize>],
    ) -> bool {
        let (given, mut left) = (counts.iter().sum::<usize>(), root.results.len());
        let span = patterns.last().map_or(list.span(), |last| last.span());
        if given == 0 && left > 0 && root.results.iter().all(|result| result.arity != Arity::One) {
            let results = Term::Variable(VariableId::ROOT);
            self.test(Step::Count(results.clone(), Extent::default()), span, &results, "no results");
            return true;
        }
        if given < left {
            let has = counted(left, "result");
            self.error(span, format!("'{}' has {has}, but the rule gives {}", root.name, counted(given, "value")));
            return false;
        }
        for (index, &count) in counts.iter().enumerate().rev().filter(|&(_, &count)| count > 0) {
            if left == 0 {
                break;
            }
            let Some(position) = left.checked_sub(count) else {
                let message = format!("only {left} of these {count} values would replace the root's results");
                self.error(patterns[index].span(), message + "; name this, and use '$name__N'");
                return false;
            };
            (positions[index], left) = (Some(position), position);
        }
        true
    }

    /// How many groups of results a pattern can replace, unless its operator is a mistake.
    fn value_count(&self, pattern: DagView<'r>) -> Option<usize> {
        let (operator, label) = pattern.operator();
        let def = operator.as_def()?;
        match def.name() {
            _ if label.is_some_and(|(name, _)| split_index(name).is_some()) => Some(1),
            "replaceWithValue" => Some(pattern.arguments().len()),
            "Constant" | "variadic" => Some(1),
            _ if def.is_a("NativeCodeCall") => Self::return_count(def),
            _ => self.model.ops_by_record.get(&def.id()).map(|op| op.results.len()),
        }
    }

    /// Checks that an argument can replace one group of the root's results, and tests what only a program tells.
    fn replaces(&mut self, root: &Op, group: usize, argument: &mut Argument<'r>) {
        let wanted = Term::Result(VariableId::ROOT, group);
        let what = format!("result {group} of '{}'", root.name);
        self.fit_values(argument, root.results[group].arity, &what);
        let Argument { term, span } = argument.clone();
        let is_own = |extent: &Extent| matches!((extent.fixed, &extent.ranges[..]), (0, &[Term::Result(VariableId::ROOT, own)]) if own == group);
        let extent = self.extent(&term).filter(|extent| root.results[group].arity != Arity::One && !is_own(extent));
        if let Some(extent) = extent {
            self.test(Step::Count(wanted.clone(), extent), span, &wanted, "as many values as replace it");
        }
        if self.variables.is_matched(&term) && matches!(self.variables.sort(&term), Sort::Value | Sort::Values) {
            self.test(Step::NotFromRoot(term.clone()), span, &term, "a value that the root does not define");
        }
    }

    /// Reports a rule that would leave a block without a terminator, or put one in its middle.
    fn check_terminator(&mut self, root: &Op, span: Span) {
        let is_terminator = |op: &Op| op.traits.has("Terminator");
        let (mut misplaced, mut ends_block) = (Vec::new(), false);
        for (index, action) in self.actions.iter().enumerate() {
            match action {
                Action::Create(_, new) if is_terminator(&new.op) => {
                    let is_last = !self.actions[index + 1..].iter().any(|later| matches!(later, Action::Create(..)));
                    ends_block = true;
                    misplaced.extend((!is_terminator(root) || !is_last).then(|| (new.span, new.op.name.clone())));
                }
                Action::Call { .. } => ends_block = true,
                _ => {}
            }
        }
        for (span, name) in misplaced {
            self.error(span, format!("'{name}' is a terminator, but would not be the last op of its block"));
        }
        if is_terminator(root) && !ends_block {
            self.error(span, format!("'{}' is a terminator, so the rule must create another", root.name));
        }
    }

    /// An argument of an op, a directive or a call in a result.
    pub(super) fn argument(&mut self, entry @ (value, label): Entry<'r>) -> Argument<'r> {
        let span = span_of(entry);
        let term = match (value.as_dag(), value.as_def(), label) {
            (Some(dag), ..) => self.result_dag(dag, None),
            (_, Some(def), _) if def.is_a("ConstantAttr") || def.is_a("EnumCase") => {
                self.fixed_attribute(def, None, span)
            }
            (_, Some(def), _) if def.is_a("NativeCodeCall") => {
                // The name is then not of its result, but of its one argument, which is also its `$_self`.
                let argument = label.map(|label| Argument { term: self.lookup(label), span: label.1 });
                return Argument { term: self.call(def, None, argument.into_iter().collect(), span), span };
            }
            (_, Some(def), _) if def.name() == "Absent" => Term::Absent,
            (.., Some(label)) if value.is_unset() => return Argument { term: self.lookup(label), span },
            (_, Some(def), Some(label)) if def.is_a("Constraint") => {
                self.add(Diagnostic::warning(span, "a constraint in a result pattern has no effect"));
                return Argument { term: self.lookup(label), span };
            }
            _ if value.as_int().is_some() || value.as_str().is_some() => {
                self.invalid(span, "a literal is written as an attribute, such as 'ConstantAttr<I64Attr, \"1\">'")
            }
            _ => self.invalid(span, "expected a '$name', a 'ConstantAttr' or a dag"),
        };
        self.bind_new(label, term.clone());
        Argument { term, span }
    }

    /// `replaces` is the group of the root's results that the first value replaces.
    pub(super) fn result_dag(&mut self, dag: DagView<'r>, replaces: Option<usize>) -> Term<'r> {
        let (operator, label) = dag.operator();
        let index = named(label).and_then(|(name, span)| Some((split_index(name)?, span)));
        let label = index.map(|((stem, _), span)| (stem, span)).or(label);
        let is_directive =
            |entry: &Entry<'r>| ["returnType", "location"].iter().any(|it| directive(entry.0, it).is_some());
        let (directives, entries): (Vec<Entry>, Vec<Entry>) = dag.arguments().partition(is_directive);
        let native = operator.as_def().filter(|def| def.is_a("NativeCodeCall"));
        let makes_op = operator.as_def().is_some_and(|def| def.is_a("Op") || def.name() == "Constant");
        if let (Some(&first), false) = (directives.first(), makes_op) {
            self.error(span_of(first), "only a new op takes 'returnType' or 'location'");
        }
        let term = match (operator.as_def().map(|def| def.name()), native) {
            (Some("variadic"), _) => Term::List(entries.iter().map(|&entry| self.spliced(entry)).collect()),
            (Some("replaceWithValue"), _) => {
                let mut terms: Vec<Term> = entries.iter().map(|&entry| self.argument(entry).term).collect();
                if terms.len() == 1 { terms.remove(0) } else { Term::List(terms) }
            }
            (Some("Constant"), _) => {
                self.new_constant(dag, label, &entries, &directives, replaces).unwrap_or(Term::Invalid)
            }
            (Some("ConstantLikeMatcher"), _) => {
                self.invalid(operator.span(), "'ConstantLikeMatcher' only matches; '(Constant …)' makes a constant")
            }
            (_, Some(native)) => {
                let arguments = entries.iter().map(|&entry| self.argument(entry)).collect();
                self.call(native, label, arguments, dag.span())
            }
            _ => match self.find_op(dag, "in a result pattern") {
                // One result of several says nothing of the types of the others.
                Some(op) => {
                    let replaces = replaces.filter(|_| index.is_none() || op.results.len() == 1);
                    self.create(dag, op, label, &entries, &directives, replaces)
                }
                None => {
                    entries.iter().for_each(|&entry| drop(self.argument(entry)));
                    Term::Invalid
                }
            },
        };
        self.bind_new(label, term.clone());
        match index {
            Some(((stem, index), span)) => self.select(term, stem, index, span),
            None => term,
        }
    }

    /// One argument of `variadic`.
    fn spliced(&mut self, entry: Entry<'r>) -> Term<'r> {
        let mut argument = self.argument(entry);
        self.fit_values(&mut argument, Arity::Variadic, "each part of 'variadic'");
        argument.term
    }

    fn new_constant(
        &mut self,
        dag: DagView<'r>,
        label: Label<'r>,
        entries: &[Entry<'r>],
        directives: &[Entry<'r>],
        replaces: Option<usize>,
    ) -> Option<Term<'r>> {
        let entry = self.only(dag, entries)?;
        let mut value = self.matched_argument(entry);
        self.fit_attribute(&mut value, true, "the argument of 'Constant'");
        let Directives { types, location } = self.directives(directives);
        if location.is_some() {
            self.error(dag.span(), "equal constants are one op, so 'Constant' takes no 'location'");
        }
        let ty = match types.as_deref() {
            None => {
                Term::TypeOf(replaces.map_or(value.term.clone(), |group| Term::Result(VariableId::ROOT, group)).into())
            }
            Some([only]) if self.variables.is_matched(&only.term) => only.term.clone(),
            Some(_) => {
                return self
                    .fail(dag.span(), "'Constant' takes one type, which must be known before anything is changed");
            }
        };
        let ty = match ty {
            Term::TypeOf(values) if self.variables.sort(&values) == Sort::Values && types.is_none() => {
                Term::TypeOf(value.term.clone().into())
            }
            ty if self.variables.sort(&ty) == Sort::Types => return self.fail(dag.span(), "'Constant' takes one type"),
            ty => ty,
        };
        let plan = self.variable(None, "plan", Kind::Native, Some(0));
        let into = self.variable(label, "constant", Kind::Value, None);
        let step = Step::PlanConstant { into: plan, value: value.term.clone(), ty };
        self.test(step, dag.span(), &value.term, "an attribute that some op can make a constant of");
        self.actions.push(Action::Constant { into, plan });
        Some(Term::Variable(into))
    }
}
