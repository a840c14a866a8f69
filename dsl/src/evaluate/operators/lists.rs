//! Operators on lists.

use rustc_hash::FxHashSet;

use crate::evaluate::fault::unresolved;
use crate::evaluate::{Evaluated, Evaluator, error};
use crate::operator::Operator;
use crate::sources::Span;
use crate::store::value::{Data, ListId, Slot, Value};

/// What `!eq` compares of a value.
#[derive(PartialEq, Eq, Hash)]
enum Comparable<'a> {
    Int(i64),
    String(&'a str),
    Record(Slot),
}

impl Evaluator<'_> {
    pub(super) fn list_operation(&mut self, operator: Operator, values: &[Value], span: Span) -> Evaluated<Data> {
        let first = values[0];
        Ok(Data::List(match operator {
            Operator::Size => return Ok(Data::int(self.length(first)? as i64)),
            Operator::Empty => return Ok(Data::bit(self.length(first)? == 0)),
            Operator::Tail => {
                let list = self.list(first)?;
                self.records.heap.tail(list).ok_or_else(|| unresolved(span, "the list is empty"))?
            }
            Operator::Range => self.range(values, span)?,
            Operator::ListConcat => self.concatenate(values, span)?,
            Operator::ListSplat => {
                let count = usize::try_from(self.int(values[1])?);
                let count = count.map_err(|_| error(span, "the count cannot be negative"))?;
                self.allow(count, span)?;
                self.records.heap.list(std::iter::repeat_n(first, count))
            }
            Operator::ListRemove => self.remove(first, values[1], span)?,
            _ if self.items(first)?.iter().any(|item| matches!(item.data, Data::List(_))) => {
                let lists = self.items(first)?.to_vec();
                self.concatenate(&lists, span)?
            }
            _ => self.list(first)?,
        }))
    }

    fn length(&self, value: Value) -> Evaluated<usize> {
        match value.data {
            Data::String(text, _) => Ok(text.len()),
            Data::Dag(dag) => Ok(self.heap()[dag].len() - 1),
            Data::List(list) => Ok(self.heap()[list].len()),
            _ => Err(self.is_not(value, "a list, a string or a dag")),
        }
    }

    fn remove(&mut self, all: Value, removed: Value, span: Span) -> Evaluated<ListId> {
        self.spend(self.size(all.data) + self.size(removed.data), span)?;
        let comparable = |value: &Value| match value.data {
            Data::String(text, _) => Some(Comparable::String(&self.heap().strings[text])),
            Data::Record(slot) => Some(Comparable::Record(slot)),
            other => self.heap().integer(other).map(Comparable::Int),
        };
        let removed: FxHashSet<Comparable> = self.items(removed)?.iter().filter_map(comparable).collect();
        let is_kept = |item: &Value| comparable(item).is_none_or(|item| !removed.contains(&item));
        let kept: Vec<Value> = self.items(all)?.iter().copied().filter(is_kept).collect();
        Ok(self.records.heap.list(kept))
    }

    pub(in crate::evaluate) fn concatenate(&mut self, lists: &[Value], span: Span) -> Evaluated<ListId> {
        let length = lists.iter().map(|&list| self.items(list).map(<[Value]>::len)).sum::<Evaluated<usize>>()?;
        self.allow(length, span)?;
        let id = |list: &Value| if let Data::List(list) = list.data { Some(list) } else { None };
        Ok(self.records.heap.concatenate(lists.iter().filter_map(id)))
    }

    fn range(&mut self, values: &[Value], span: Span) -> Evaluated<ListId> {
        let (start, end, step) = match *values {
            [Value { data: Data::List(list), .. }] => (0, self.heap()[list].len() as i64, 1),
            [end] => (0, self.int(end)?, 1),
            _ => (self.int(values[0])?, self.int(values[1])?, values.get(2).map_or(Ok(1), |&step| self.int(step))?),
        };
        if step == 0 {
            return Err(error(span, "the step of a range cannot be 0"));
        }
        let count = if (end > start) == (step > 0) { end.abs_diff(start).div_ceil(step.unsigned_abs()) } else { 0 };
        self.allow(count.try_into().unwrap_or(usize::MAX), span)?;
        let item = |at: i64| Data::int(start.wrapping_add(at.wrapping_mul(step))).at(span);
        Ok(self.records.heap.list((0..count as i64).map(item)))
    }
}
