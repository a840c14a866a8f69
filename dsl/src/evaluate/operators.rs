//! The `!` operators.

use super::scope::Scope;
use super::{Evaluated, Evaluator};
use crate::ast::{Expression, Form, Type};
use crate::symbols::Symbol;
use crate::value::{Data, Value};
use crate::{Diagnostic, Span};

fn variable(expression: &Expression) -> Evaluated<Symbol> {
    if let Form::Identifier(name) = expression.form {
        Ok(name)
    } else {
        Err(Diagnostic::error(expression.span, "expected a name"))
    }
}

impl<'a> Evaluator<'a> {
    pub(super) fn operator(
        &mut self,
        name: Symbol,
        ty: Option<&Type>,
        operands: &'a [Expression],
        span: Span,
        scope: &Scope<'a>,
    ) -> Evaluated {
        let name = self.records.symbols.text(name).clone();
        let data = match (&*name, operands) {
            ("if", [condition, then, otherwise]) => {
                let chosen = if self.value(condition, scope)?.int()? != 0 { then } else { otherwise };
                return self.value(chosen, scope);
            }
            ("foreach", [item, list, body]) => {
                let (item, list) = (variable(item)?, self.value(list, scope)?);
                Data::List(
                    list.list()?
                        .iter()
                        .map(|value| self.value(body, &scope.with_value(item, value.clone())))
                        .collect::<Evaluated<_>>()?,
                )
            }
            ("foldl", [start, list, total, item, body]) => {
                let (start, list, total, item) =
                    (self.value(start, scope)?, self.value(list, scope)?, variable(total)?, variable(item)?);
                let step = |so_far, value: &Value| {
                    self.value(body, &scope.with_value(total, so_far).with_value(item, value.clone()))
                };
                return list.list()?.iter().try_fold(start, step);
            }
            _ => {
                let values =
                    operands.iter().map(|operand| self.value(operand, scope)).collect::<Evaluated<Vec<_>>>()?;
                self.strict_operator(&name, ty, &values, span)?
            }
        };
        Ok(Value { data, span })
    }

    /// An operator that needs all its operands.
    fn strict_operator(&self, name: &str, ty: Option<&Type>, values: &[Value], span: Span) -> Evaluated<Data> {
        let reduce = |combine: fn(i64, i64) -> i64| {
            values[1..]
                .iter()
                .try_fold(values[0].int()?, |total, value| Ok(combine(total, value.int()?)))
                .map(Data::Int)
        };
        let join = |values: &[Value], separator: &str| {
            Ok(Data::String(
                values.iter().map(|value| self.to_text(value)).collect::<Evaluated<Vec<_>>>()?.join(separator).into(),
            ))
        };
        let length = |value: &Value| match &value.data {
            Data::String(text) => Ok(text.len()),
            Data::Dag(entries) => Ok(entries.len() - 1),
            _ => value.list().map(<[Value]>::len),
        };
        match (name, ty, values) {
            ("add", None, [_, _, ..]) => reduce(i64::wrapping_add),
            ("sub", None, [_, _]) => reduce(i64::wrapping_sub),
            ("and", None, [_, _, ..]) => reduce(|left, right| left & right),
            ("or", None, [_, _, ..]) => reduce(|left, right| left | right),
            ("shl", None, [_, _]) => reduce(|left, right| left.wrapping_shl(right as u32)),
            ("lt", None, [_, _]) => reduce(|left, right| (left < right).into()),
            ("gt", None, [_, _]) => reduce(|left, right| (left > right).into()),
            ("not", None, [value]) => Ok(Data::Int((value.int()? == 0).into())),
            ("eq", None, [left, right]) => Ok(Data::Int((left == right).into())),
            ("ne", None, [left, right]) => Ok(Data::Int((left != right).into())),
            ("size", None, [value]) => Ok(Data::Int(length(value)? as i64)),
            ("empty", None, [value]) => Ok(Data::Int((length(value)? == 0).into())),
            ("strconcat", None, [_, _, ..]) => join(values, ""),
            ("interleave", None, [list, separator]) => join(list.list()?, &self.to_text(separator)?),
            ("subst", None, [old, new, text]) => {
                Ok(Data::String(self.to_text(text)?.replace(&*self.to_text(old)?, &self.to_text(new)?).into()))
            }
            ("listconcat", None, [_, _, ..]) => {
                Ok(Data::List(values.iter().map(Value::list).collect::<Evaluated<Vec<_>>>()?.concat().into()))
            }
            ("isa", Some(ty), [value]) => Ok(Data::Int(self.has_type(value, ty).into())),
            ("cast", Some(Type::String), [value]) => self.to_text(value).map(Data::String),
            ("cast", Some(ty), [value]) => self.check_type(value, ty).map(|()| value.data.clone()),
            _ => Err(Diagnostic::error(span, format!("there is no operator '!{name}' that takes these operands"))),
        }
    }
}
