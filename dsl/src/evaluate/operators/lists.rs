//! Operators on lists.

use rustc_hash::FxHashSet;

use crate::Span;
use crate::evaluate::fault::unresolved;
use crate::evaluate::{Evaluated, Evaluator, error};
use crate::operator::Operator;
use crate::value::{Data, Value};

fn length(value: &Value) -> Evaluated<usize> {
    match &value.data {
        Data::String(text, _) => Ok(text.len()),
        Data::Dag(entries) => Ok(entries.len() - 1),
        Data::List(items) => Ok(items.len()),
        _ => Err(value.is_not("a list, a string or a dag")),
    }
}

/// What `!eq` would compare of a value, if it can.
fn comparable(value: &Value) -> Option<Data> {
    match value.data {
        Data::String(..) | Data::Record(_) => Some(value.data.clone()),
        _ => value.data.integer().map(Data::Int),
    }
}

impl Evaluator<'_> {
    pub(super) fn list_operation(&mut self, operator: Operator, values: &[Value], span: Span) -> Evaluated<Data> {
        let first = &values[0];
        Ok(match operator {
            Operator::Size => Data::Int(length(first)? as i64),
            Operator::Empty => Data::bit(length(first)? == 0),
            Operator::Tail => {
                Data::list(first.list()?.get(1..).ok_or_else(|| unresolved(span, "the list is empty"))?.into())
            }
            Operator::Range => self.range(values, span)?,
            Operator::ListConcat => self.concatenate(values, span)?,
            Operator::ListSplat => {
                let count =
                    usize::try_from(values[1].int()?).map_err(|_| error(span, "the count cannot be negative"))?;
                self.allow(count, span)?;
                Data::list(vec![first.clone(); count])
            }
            Operator::ListRemove => {
                self.spend(first.data.measure().size + values[1].data.measure().size, span)?;
                let removed: FxHashSet<Data> = values[1].list()?.iter().filter_map(comparable).collect();
                let is_kept = |item: &&Value| comparable(item).is_none_or(|item| !removed.contains(&item));
                Data::list(first.list()?.iter().filter(is_kept).cloned().collect())
            }
            _ if first.list()?.iter().any(|item| matches!(item.data, Data::List(_))) => {
                self.concatenate(first.list()?, span)?
            }
            _ => first.data.clone(),
        })
    }

    pub(in crate::evaluate) fn concatenate(&self, lists: &[Value], span: Span) -> Evaluated<Data> {
        let length = lists.iter().map(|list| list.list().map(<[Value]>::len)).sum::<Evaluated<usize>>()?;
        self.allow(length, span)?;
        let mut items = Vec::with_capacity(length);
        for list in lists {
            items.extend_from_slice(list.list()?);
        }
        Ok(Data::list(items))
    }

    fn range(&self, values: &[Value], span: Span) -> Evaluated<Data> {
        let (start, end, step) = match values {
            [Value { data: Data::List(items), .. }] => (0, items.len() as i64, 1),
            [end] => (0, end.int()?, 1),
            _ => (values[0].int()?, values[1].int()?, values.get(2).map_or(Ok(1), Value::int)?),
        };
        if step == 0 {
            return Err(error(span, "the step of a range cannot be 0"));
        }
        let count = if (end > start) == (step > 0) { end.abs_diff(start).div_ceil(step.unsigned_abs()) } else { 0 };
        self.allow(count.try_into().unwrap_or(usize::MAX), span)?;
        Ok(Data::list(
            (0..count as i64).map(|at| Data::Int(start.wrapping_add(at.wrapping_mul(step))).at(span)).collect(),
        ))
    }
}
