//! The `!` operators. This file has those that choose what to evaluate, and those on records and types.
//!
//! `resolve` has counted the operands.

mod dags;
mod lists;
mod numbers;
mod strings;

use super::fault::unresolved;
use super::{Evaluated, Evaluator, Frame, error};
use crate::Span;
use crate::ast::Expression;
use crate::operator::Operator;
use crate::types::Type;
use crate::value::{DagEntry, Data, Items, Slot, Value};

impl Evaluator<'_> {
    pub(super) fn operation(
        &mut self,
        operator: Operator,
        ty: &Type,
        operands: &[Expression],
        span: Span,
        frame: Frame,
    ) -> Evaluated {
        match operator {
            Operator::If => {
                let chosen = if self.value(&operands[0], frame)?.int()? != 0 { 1 } else { 2 };
                self.value(&operands[chosen], frame)
            }
            Operator::Cond => self.first_case(operands, span, frame),
            Operator::And | Operator::Or => {
                self.bitwise(operator, operands, frame).map(|bits| Data::Int(bits).at(span))
            }
            Operator::Foreach => {
                self.value(&operands[1], frame).and_then(|all| self.map(&all, &operands[2], span, frame))
            }
            Operator::Filter => self.filter(&operands[1], &operands[2], span, frame),
            Operator::Foldl => self.fold(operands, frame),
            _ => self.values(operands, frame).and_then(|values| self.strict(operator, ty, &values, span)),
        }
    }

    /// An operator that needs all its operands.
    fn strict(&mut self, operator: Operator, ty: &Type, values: &[Value], span: Span) -> Evaluated {
        use Operator as O;
        let data = match operator {
            O::Head => return values[0].list()?.first().cloned().ok_or_else(|| unresolved(span, "the list is empty")),
            O::Subst => return self.substitute(values, span),
            O::Cast => return self.cast(&values[0], ty, span),
            O::GetDagOp | O::GetDagArg => return self.dag_part(operator, ty, values, span),
            O::Eq | O::Ne | O::Lt | O::Le | O::Gt | O::Ge => numbers::compare(operator, &values[0], &values[1])?,
            O::Add | O::Sub | O::Mul | O::Div | O::Xor | O::Shl | O::Sra | O::Srl | O::Not | O::LogTwo => {
                Data::Int(numbers::compute(operator, values, span)?)
            }
            O::StrConcat | O::Interleave | O::Substr | O::Find | O::ToLower | O::ToUpper | O::Match | O::Repr => {
                self.string_operation(operator, values, span)?
            }
            O::Size | O::Empty | O::Tail | O::Range | O::ListConcat | O::ListSplat | O::ListRemove | O::ListFlatten => {
                self.list_operation(operator, values, span)?
            }
            O::IsA | O::Initialized if let Data::Open(open) = &values[0].data => return Err(open.fault()),
            O::IsA if values[0].data == Data::Unset => return Err(values[0].is_not("a value")),
            O::IsA => Data::bit(self.converted(&values[0], ty).is_ok()),
            O::Initialized => Data::bit(values[0].data != Data::Unset),
            O::Exists => {
                Data::bit(self.named(values[0].string()?).is_some_and(|def| self.is_exactly(&Data::Record(def), ty)))
            }
            O::Instances => self.instances_of(ty, values.first(), span)?,
            _ => self.dag_operation(operator, values, span)?,
        };
        self.made(data, span)
    }

    fn first_case(&mut self, cases: &[Expression], span: Span, frame: Frame) -> Evaluated {
        for case in cases.chunks_exact(2) {
            if self.value(&case[0], frame)?.int()? != 0 {
                return self.value(&case[1], frame);
            }
        }
        Err(error(span, "no condition of this '!cond' holds"))
    }

    /// Stops at the operand after which the others cannot matter.
    fn bitwise(&mut self, operator: Operator, operands: &[Expression], frame: Frame) -> Evaluated<i64> {
        let settled = if operator == Operator::And { 0 } else { -1 };
        let mut bits = !settled;
        for operand in operands {
            let more = self.value(operand, frame)?.int()?;
            bits = if operator == Operator::And { bits & more } else { bits | more };
            if bits == settled {
                break;
            }
        }
        Ok(bits)
    }

    fn apply(&mut self, body: &Expression, item: &Value, frame: Frame) -> Evaluated {
        self.spend(1, body.span)?;
        self.iterators.push(item.clone());
        let result = self.value(body, frame);
        self.iterators.pop();
        result
    }

    /// In a dag, the operator and every argument that is not a dag are mapped, at all levels.
    fn map(&mut self, all: &Value, body: &Expression, span: Span, frame: Frame) -> Evaluated {
        let data = if let Data::Dag(entries) = &all.data {
            self.check_stack(span)?;
            let mut mapped = Vec::with_capacity(entries.len());
            for DagEntry { value, name } in entries.iter() {
                let is_inner = !mapped.is_empty() && matches!(value.data, Data::Dag(_));
                let value =
                    if is_inner { self.map(value, body, value.span, frame) } else { self.apply(body, value, frame) }?;
                mapped.push(DagEntry { value, name: *name });
            }
            Data::Dag(Items::new(mapped))
        } else {
            Data::list(all.list()?.iter().map(|item| self.apply(body, item, frame)).collect::<Evaluated<_>>()?)
        };
        self.made(data, span)
    }

    fn filter(&mut self, list: &Expression, test: &Expression, span: Span, frame: Frame) -> Evaluated {
        let mut kept = Vec::new();
        for item in self.value(list, frame)?.list()? {
            if self.apply(test, item, frame)?.int()? != 0 {
                kept.push(item.clone());
            }
        }
        self.made(Data::list(kept), span)
    }

    fn fold(&mut self, operands: &[Expression], frame: Frame) -> Evaluated {
        let (start, list) = (self.value(&operands[0], frame)?, self.value(&operands[1], frame)?);
        list.list()?.iter().try_fold(start, |total, item| {
            self.iterators.push(total);
            let result = self.apply(&operands[4], item, frame);
            self.iterators.pop();
            result
        })
    }

    fn named(&self, name: &str) -> Option<Slot> {
        self.records.by_name.get(&self.records.symbols.find(name)?).copied()
    }

    fn cast(&mut self, value: &Value, ty: &Type, span: Span) -> Evaluated {
        let data = match (&value.data, ty) {
            (Data::String(..) | Data::Unset, Type::String) => return Ok(value.clone()),
            (_, Type::String) => Data::string(self.to_text(value)?),
            (Data::String(name, _), Type::Class(_)) => Data::Record(self.named(name).ok_or_else(|| {
                self.missing_defs.insert(span, name.clone());
                unresolved(span, format!("there is no def '{name}'"))
            })?),
            (data, _) => data.clone(),
        };
        let value = data.at(span);
        self.converted(&value, ty).map_err(|_| {
            let (found, wanted) = (self.describe(&value.data), ty.text(&self.records.symbols));
            unresolved(span, format!("cannot cast to '{wanted}' what is {found}"))
        })
    }

    /// The defs of a class, by name.
    fn instances_of(&mut self, ty: &Type, pattern: Option<&Value>, span: Span) -> Evaluated<Data> {
        self.spend(self.records.completed.len() / 4, span)?;
        let mut found = Vec::new();
        for slot in self.records.completed.clone() {
            if self.is_exactly(&Data::Record(slot), ty)
                && pattern.map_or(Ok(true), |pattern| self.matches(&self.records[slot].name.clone(), pattern))?
            {
                found.push(slot);
            }
        }
        found.sort_by_cached_key(|&slot| strings::natural_order(&self.records[slot].name));
        Ok(Data::list(found.into_iter().map(|slot| Data::Record(slot).at(span)).collect()))
    }
}
