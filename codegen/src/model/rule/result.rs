//! Lowers the result patterns of a rule to actions.

use foldry_dsl::{DagView, Diagnostic, View};

use super::{
    Action, Kind, Label, Lowering, ResultTypes, Term, Test, check_argument_count, dag, directive, find_op, operator,
};
use crate::model::{Modelled, Snippet};

type Argument<'r> = (View<'r>, Label<'r>);

impl<'r> Lowering<'_, 'r> {
    /// The last values of the patterns replace the root's results. Those before them are auxiliary.
    pub(super) fn results(&mut self, list: View<'r>) -> Modelled<()> {
        let patterns = list.items().map(dag).collect::<Modelled<Vec<_>>>()?;
        let counts = patterns.iter().map(|&pattern| self.value_count(pattern)).collect::<Modelled<Vec<_>>>()?;
        let (given, wanted) = (counts.iter().sum::<usize>(), self.rule.root.results.len());
        let span = patterns.last().map_or(list.span(), |last| last.span());
        let Some(mut auxiliary) = given.checked_sub(wanted) else {
            return Err(Diagnostic::error(
                span,
                format!("'{}' has {wanted} results, but only {given} values replace them", self.rule.root.name),
            ));
        };
        let mut position = 0;
        for (pattern, count) in patterns.into_iter().zip(counts) {
            if auxiliary > 0 || count == 0 {
                let split = || Diagnostic::error(pattern.span(), "only some results of this would replace the root's");
                auxiliary = auxiliary.checked_sub(count).ok_or_else(split)?;
                self.result_dag(pattern, None)?;
                continue;
            }
            let term = self.result_dag(pattern, Some(position))?;
            self.rule.replacement.push(term);
            position += count;
        }
        Ok(())
    }

    fn value_count(&self, pattern: DagView<'r>) -> Modelled<usize> {
        let def = operator(pattern)?;
        Ok(if def.is_a("Op") {
            find_op(self.model, pattern)?.results.len()
        } else {
            def.field("numReturns").as_int().unwrap_or(1) as usize
        })
    }

    fn result_term(&mut self, (value, label): Argument<'r>) -> Modelled<Term<'r>> {
        if let Some(dag) = value.as_dag() {
            return self.result_dag(dag, None);
        }
        match (value.as_def(), label) {
            (Some(def), _) if def.is_a("ConstantAttr") => Ok(Term::Attribute(def)),
            (_, Some(label)) if value.is_unset() => self.lookup(label),
            _ => Err(Diagnostic::error(value.span(), "expected a '$name', a constant attribute or a dag")),
        }
    }

    fn result_type(&mut self, argument @ (value, _): Argument<'r>) -> Modelled<Term<'r>> {
        match (value.as_def().and_then(|def| Snippet::optional(def.field("builderCall"))), value.as_str()) {
            (Some(builder), _) => Ok(Term::Type(builder)),
            (_, Some(_)) => Ok(Term::Type(Snippet::new(value))),
            _ if value.as_dag().is_some() => self.result_term(argument),
            _ => Ok(Term::TypeOf(self.result_term(argument)?.into())),
        }
    }

    /// `replaces` is the position of the root's result that the first value replaces.
    fn result_dag(&mut self, dag: DagView<'r>, replaces: Option<usize>) -> Modelled<Term<'r>> {
        let (def, label) = (operator(dag)?, dag.operator().1);
        let (mut arguments, mut types) = (Vec::new(), None);
        for argument in dag.arguments() {
            match directive(argument.0, "returnType") {
                Some(list) => {
                    types = Some(list.arguments().map(|ty| self.result_type(ty)).collect::<Modelled<Vec<_>>>()?)
                }
                None => arguments.push(self.result_term(argument)?),
            }
        }
        let only = |arguments: Vec<Term<'r>>| -> Modelled<Term<'r>> {
            let [only] = arguments
                .try_into()
                .map_err(|_| Diagnostic::error(dag.span(), format!("'{}' takes one argument", def.name())))?;
            Ok(only)
        };
        let term = match def.name() {
            "variadic" => Term::List(arguments),
            "replaceWithValue" => {
                let value = only(arguments)?;
                if self.rule.actions.is_empty() {
                    self.rule.tests.push(Test::NotFromRoot(value.clone()));
                }
                value
            }
            "Constant" => {
                let (plan, into) =
                    (self.variable(None, "plan", Kind::Native), self.variable(label, "constant", Kind::Value));
                let ty = types
                    .and_then(|mut types| types.pop())
                    .or_else(|| Some(Term::TypeOf(Term::Result(super::VariableId::ROOT, replaces?).into())));
                self.rule.tests.push(Test::PlanConstant { into: plan, value: only(arguments)?, ty });
                self.rule.actions.push(Action::Constant { into, plan });
                Term::Variable(into)
            }
            _ if def.is_a("NativeCodeCall") => {
                let (into, code) =
                    (self.variable(label, "computed", Kind::Native), Snippet::new(def.field("expression")));
                if def.is_a("Compute") {
                    self.rule.tests.push(Test::Compute { into, code, arguments });
                } else {
                    self.rule.actions.push(Action::Call { into, code, arguments });
                }
                Term::Variable(into)
            }
            _ => {
                let op = find_op(self.model, dag)?;
                check_argument_count(&op, arguments.len(), dag.span())?;
                let types = match (types, replaces) {
                    (Some(types), _) => ResultTypes::Given(types),
                    _ if op.infers_results() => ResultTypes::Inferred,
                    (None, Some(position)) => ResultTypes::OfRoot(position),
                    (None, None) => {
                        return Err(Diagnostic::error(
                            dag.span(),
                            format!("the result type of '{}' is unknown; give it with '(returnType …)'", op.name),
                        ));
                    }
                };
                let into = self.variable(label, "new", Kind::Op(op.clone()));
                self.rule.actions.push(Action::Create { into, op, arguments, types });
                Term::Variable(into)
            }
        };
        if let Some((name, span)) = label.filter(|(name, _)| self.names.iter().any(|(known, _)| known == name)) {
            return Err(Diagnostic::error(span, format!("'${name}' is already bound")));
        }
        self.bind(label, term.clone());
        Ok(term)
    }
}
