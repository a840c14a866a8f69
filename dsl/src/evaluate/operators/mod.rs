//! The `!` operators. This file has those that choose what to evaluate, and those on records and types.
//!
//! `resolve` has counted the operands.

mod dags;
mod lists;
mod numbers;
mod strings;

use super::fault::unresolved;
use super::{Evaluated, Evaluator, Frame, error};
use crate::ast::Expression;
use crate::operator::Operator;
use crate::sources::Span;
use crate::store::types::Type;
use crate::store::value::{DagEntry, Data, Value};

impl Evaluator<'_> {
    pub(super) fn operation(
        &mut self,
        operator: Operator,
        ty: Type,
        operands: &[Expression],
        span: Span,
        frame: Frame,
    ) -> Evaluated {
        match operator {
            Operator::If => {
                let chosen = if self.holds(&operands[0], frame)? { 1 } else { 2 };
                self.value(&operands[chosen], frame)
            }
            Operator::Cond => self.first_case(operands, span, frame),
            Operator::And | Operator::Or => {
                self.bitwise(operator, operands, frame).map(|bits| Data::int(bits).at(span))
            }
            Operator::Foreach => {
                self.value(&operands[1], frame).and_then(|all| self.map(all, &operands[2], span, frame))
            }
            Operator::Filter => self.filter(&operands[1], &operands[2], span, frame),
            Operator::Foldl => self.fold(operands, frame),
            _ => self.with_values(operands, frame, |this, values| this.strict(operator, ty, values, span)),
        }
    }

    /// An operator that needs all its operands.
    fn strict(&mut self, operator: Operator, ty: Type, values: &[Value], span: Span) -> Evaluated {
        use Operator as O;
        let data = match operator {
            O::Head => {
                return self.items(values[0])?.first().copied().ok_or_else(|| unresolved(span, "the list is empty"));
            }
            O::Subst => return self.substitute(values, span),
            O::Cast => return self.cast(values[0], ty, span),
            O::GetDagOp | O::GetDagArg => return self.dag_part(operator, ty, values, span),
            O::Eq | O::Ne | O::Lt | O::Le | O::Gt | O::Ge => self.compare(operator, values[0], values[1])?,
            O::Add | O::Sub | O::Mul | O::Div | O::Xor | O::Shl | O::Sra | O::Srl | O::Not | O::LogTwo => {
                Data::int(self.compute(operator, values, span)?)
            }
            O::StrConcat | O::Interleave | O::Substr | O::Find | O::ToLower | O::ToUpper | O::Match | O::Repr => {
                self.string_operation(operator, values, span)?
            }
            O::Size | O::Empty | O::Tail | O::Range | O::ListConcat | O::ListSplat | O::ListRemove | O::ListFlatten => {
                self.list_operation(operator, values, span)?
            }
            O::IsA | O::Initialized if let Data::Open(open) = values[0].data => return Err(self.needs(open)),
            O::IsA if values[0].is_unset() => return Err(self.is_not(values[0], "a value")),
            O::IsA => Data::bit(self.converted(values[0], ty).is_ok()),
            O::Initialized => Data::bit(!values[0].is_unset()),
            O::Exists => Data::bit(
                self.records.named(self.str(values[0])?).is_some_and(|def| self.is_exactly(Data::Record(def), ty)),
            ),
            O::Instances => self.instances_of(ty, values.first().copied(), span)?,
            _ => self.dag_operation(operator, values, span)?,
        };
        self.made(data, span)
    }

    fn first_case(&mut self, cases: &[Expression], span: Span, frame: Frame) -> Evaluated {
        for case in cases.chunks_exact(2) {
            if self.holds(&case[0], frame)? {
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
            let more = self.value(operand, frame).and_then(|value| self.int(value))?;
            bits = if operator == Operator::And { bits & more } else { bits | more };
            if bits == settled {
                break;
            }
        }
        Ok(bits)
    }

    fn apply(&mut self, body: &Expression, item: Value, frame: Frame) -> Evaluated {
        self.spend(1, body.span)?;
        self.iterators.push(item);
        let result = self.value(body, frame);
        self.iterators.pop();
        result
    }

    /// In a dag, the operator and every argument that is not a dag are mapped, at all levels.
    fn map(&mut self, all: Value, body: &Expression, span: Span, frame: Frame) -> Evaluated {
        let Data::Dag(dag) = all.data else {
            return self.with_buffer(|this, items| {
                items.extend_from_slice(this.items(all)?);
                for item in items.iter_mut() {
                    *item = this.apply(body, *item, frame)?;
                }
                this.made_list(items.iter().copied(), span)
            });
        };
        self.check_stack(span)?;
        let mut entries = self.heap()[dag].to_vec();
        for (at, DagEntry { value, .. }) in entries.iter_mut().enumerate() {
            let is_inner = at > 0 && matches!(value.data, Data::Dag(_));
            *value =
                if is_inner { self.map(*value, body, value.span, frame) } else { self.apply(body, *value, frame) }?;
        }
        let dag = self.records.heap.dag(&entries);
        self.made(dag, span)
    }

    fn filter(&mut self, list: &Expression, test: &Expression, span: Span, frame: Frame) -> Evaluated {
        let list = self.value(list, frame).and_then(|list| self.list(list))?;
        self.with_buffer(|this, kept| {
            for at in 0..this.heap()[list].len() {
                let item = this.heap()[list][at];
                if this.apply(test, item, frame).and_then(|holds| this.int(holds))? != 0 {
                    kept.push(item);
                }
            }
            this.made_list(kept.iter().copied(), span)
        })
    }

    fn fold(&mut self, operands: &[Expression], frame: Frame) -> Evaluated {
        let (start, list) = (self.value(&operands[0], frame)?, self.value(&operands[1], frame)?);
        let list = self.list(list)?;
        (0..self.heap()[list].len()).try_fold(start, |total, at| {
            self.iterators.push(total);
            let result = self.apply(&operands[4], self.heap()[list][at], frame);
            self.iterators.pop();
            result
        })
    }

    fn cast(&mut self, value: Value, ty: Type, span: Span) -> Evaluated {
        let data = match (value.data, ty) {
            (Data::String(..) | Data::Unset, Type::STRING) => return Ok(value),
            (_, Type::STRING) => Data::string(self.text_of(value)?),
            (Data::String(name, _), _) if ty.is_class() => {
                Data::Record(self.records.named(&self.heap().strings[name]).ok_or_else(|| {
                    self.missing_defs.insert(span, name);
                    unresolved(span, format!("there is no def '{}'", &self.heap().strings[name]))
                })?)
            }
            (data, _) => data,
        };
        let value = data.at(span);
        self.converted(value, ty).map_err(|_| {
            let (found, wanted) = (self.describe(value.data), ty.text(&self.heap().strings));
            unresolved(span, format!("cannot cast to '{wanted}' what is {found}"))
        })
    }

    /// The defs of a class, by name.
    fn instances_of(&mut self, ty: Type, pattern: Option<Value>, span: Span) -> Evaluated<Data> {
        self.spend(self.records.completed.len() / 4, span)?;
        let mut found = Vec::new();
        for slot in self.records.completed.clone() {
            if self.is_exactly(Data::Record(slot), ty)
                && pattern.map_or(Ok(true), |pattern| {
                    self.matches(self.heap().strings.text(self.records[slot].name), pattern)
                })?
            {
                found.push(slot);
            }
        }
        found.sort_by_cached_key(|&slot| strings::natural_order(self.records.name(slot)));
        Ok(Data::List(self.records.heap.list(found.into_iter().map(|slot| Data::Record(slot).at(span)))))
    }
}
