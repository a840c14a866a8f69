//! Evaluates expressions.

use std::rc::Rc;

use super::scope::{Scope, State, Thunk};
use super::{Evaluated, Evaluator};
use crate::ast::{Expression, Form};
use crate::symbols::Symbol;
use crate::value::{DagEntry, Data, Value};
use crate::{Diagnostic, Span, nearest};

/// How deeply evaluation may nest. Only endless recursion gets that far.
const MAX_DEPTH: usize = 400;

impl<'a> Evaluator<'a> {
    pub(super) fn deeper<T>(&mut self, span: Span, work: impl FnOnce(&mut Self) -> Evaluated<T>) -> Evaluated<T> {
        if self.depth >= MAX_DEPTH {
            return Err(Diagnostic::error(span, format!("recursion is deeper than the limit of {MAX_DEPTH} levels")));
        }
        self.depth += 1;
        let result = work(self);
        self.depth -= 1;
        result
    }

    pub(super) fn force(&mut self, thunk: &Thunk<'a>, used_at: Span) -> Evaluated {
        let value = match thunk.state.replace(State::Running) {
            State::Done(value) => value,
            State::Running => return Err(Diagnostic::error(used_at, "this value depends on itself")),
            State::Waiting(expression, scope) => {
                let value = self.value(expression, &scope)?;
                thunk.ty.map_or(Ok(()), |ty| self.check_type(&value, ty))?;
                value
            }
        };
        thunk.state.replace(State::Done(value.clone()));
        Ok(value)
    }

    pub(super) fn value(&mut self, expression: &'a Expression, scope: &Scope<'a>) -> Evaluated {
        self.deeper(expression.span, |evaluator| evaluator.unguarded_value(expression, scope))
    }

    fn unguarded_value(&mut self, expression: &'a Expression, scope: &Scope<'a>) -> Evaluated {
        let span = expression.span;
        let data = match &expression.form {
            Form::Unset => Data::Unset,
            Form::Integer(value) => Data::Int(*value),
            Form::String(text) => Data::String(text.clone()),
            Form::List(items) => {
                Data::List(items.iter().map(|item| self.value(item, scope)).collect::<Evaluated<_>>()?)
            }
            Form::Dag(entries) => {
                let entry =
                    |(value, name): &'a (Expression, _)| Ok(DagEntry { value: self.value(value, scope)?, name: *name });
                Data::Dag(entries.iter().map(entry).collect::<Evaluated<_>>()?)
            }
            Form::Identifier(name) => return self.identifier(*name, span, scope),
            Form::Instance(instance) => Data::Record(self.instance(instance, span, scope)?),
            Form::Field(record, name) => {
                let Data::Record(id) = self.value(record, scope)?.data else {
                    return Err(Diagnostic::error(record.span, "expected a record"));
                };
                let (record, text) = (&self.records.records[id.0 as usize], self.text(name.symbol));
                return record.field(name.symbol).cloned().ok_or_else(|| {
                    let hint = nearest(text, record.fields.iter().map(|field| self.text(field.0)));
                    Diagnostic::error(name.span, format!("'{}' has no field '{text}'{hint}", record.name))
                });
            }
            Form::Index(operands) => {
                let (list, index) = (self.value(&operands[0], scope)?, self.value(&operands[1], scope)?);
                let item = usize::try_from(index.int()?).ok().and_then(|index| list.list().ok()?.get(index).cloned());
                return item.ok_or_else(|| Diagnostic::error(span, "there is no list item at this index"));
            }
            Form::Paste(operands) => return self.paste(&operands[0], &operands[1], span, scope),
            Form::Operator(name, ty, operands) => return self.operator(*name, ty.as_ref(), operands, span, scope),
        };
        Ok(Value { data, span })
    }

    fn identifier(&mut self, name: Symbol, span: Span, scope: &Scope<'a>) -> Evaluated {
        if let Some(thunk) = scope.find(name) {
            return self.force(&thunk, span);
        }
        let record = || self.records.by_name.get(&name).map(|&id| Value { data: Data::Record(id), span });
        self.variables.get(&name).cloned().or_else(record).ok_or_else(|| {
            let known = self.records.by_name.keys().chain(self.variables.keys()).map(|&known| self.text(known));
            Diagnostic::error(span, format!("'{}' is not defined{}", self.text(name), nearest(self.text(name), known)))
        })
    }

    fn paste(&mut self, left: &'a Expression, right: &'a Expression, span: Span, scope: &Scope<'a>) -> Evaluated {
        let left = self.value(left, scope)?;
        let data = match &left.data {
            Data::List(items) => Data::List(items.iter().chain(self.value(right, scope)?.list()?).cloned().collect()),
            _ => Data::String(format!("{}{}", self.to_text(&left)?, self.name_text(right, scope)?).into()),
        };
        Ok(Value { data, span })
    }

    /// The text of a def's name, or of the right side of a paste. There, a global identifier stands for itself.
    pub(super) fn name_text(&mut self, expression: &'a Expression, scope: &Scope<'a>) -> Evaluated<Rc<str>> {
        match &expression.form {
            Form::Identifier(name) if scope.find(*name).is_none() => Ok(self.records.symbols.text(*name).clone()),
            Form::Paste(sides) => {
                Ok(format!("{}{}", self.name_text(&sides[0], scope)?, self.name_text(&sides[1], scope)?).into())
            }
            _ => self.value(expression, scope).and_then(|value| self.to_text(&value)),
        }
    }

    pub(super) fn to_text(&self, value: &Value) -> Evaluated<Rc<str>> {
        match &value.data {
            Data::String(text) => Ok(text.clone()),
            Data::Int(number) => Ok(number.to_string().into()),
            Data::Record(id) => Ok(self.records.records[id.0 as usize].name.clone()),
            _ => Err(Diagnostic::error(value.span, "expected a string, an integer or a record")),
        }
    }
}

impl Value {
    pub(super) fn int(&self) -> Evaluated<i64> {
        if let Data::Int(value) = self.data {
            Ok(value)
        } else {
            Err(Diagnostic::error(self.span, "expected an integer"))
        }
    }

    pub(super) fn list(&self) -> Evaluated<&[Value]> {
        if let Data::List(items) = &self.data {
            Ok(items)
        } else {
            Err(Diagnostic::error(self.span, "expected a list"))
        }
    }
}
