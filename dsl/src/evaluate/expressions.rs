//! Evaluates expressions.

use super::fault::unresolved;
use super::{Cell, Evaluated, Evaluator, Frame, error};
use crate::ast::{Expression, Form};
use crate::diagnostic::{Diagnostic, nearest};
use crate::limits;
use crate::sources::Span;
use crate::store::records::CellId;
use crate::store::strings::{Name, Text};
use crate::store::types::Type;
use crate::store::value::{DagEntry, Data, Open, Slot, Value};

impl Evaluator<'_> {
    /// The value of an expression that uses no variable and no field.
    pub fn closed_value(&mut self, expression: &Expression) -> Evaluated {
        self.value(expression, Frame::default())
    }

    #[inline(always)]
    pub(super) fn force(&mut self, cell: CellId, used_at: Span) -> Evaluated {
        match *self.cell(cell) {
            Cell::Done(value) | Cell::Waiting(&Expression { form: Form::Constant(value), .. }, _) => Ok(value),
            _ => self.work_out(cell, used_at),
        }
    }

    fn work_out(&mut self, cell: CellId, used_at: Span) -> Evaluated {
        let value = match *self.cell(cell) {
            Cell::Done(value) | Cell::Converted(value) => return Ok(value),
            Cell::Running => return Ok(self.left_open(used_at, Diagnostic::error(used_at, "this depends on itself"))),
            Cell::Waiting(expression, frame) => {
                *self.cell(cell) = Cell::Running;
                self.check_stack(used_at)?;
                self.value(expression, frame)?
            }
            Cell::WaitingBits(expression, frame, width) => {
                *self.cell(cell) = Cell::Running;
                self.value(expression, frame).and_then(|value| self.convert(value, Type::bits(width)))?
            }
            Cell::Patched(sources) => return self.gather_bits(sources, used_at),
        };
        *self.cell(cell) = Cell::Done(value);
        Ok(value)
    }

    /// Most expressions are of the first three forms, for which a call would cost more than the work.
    #[inline(always)]
    pub(super) fn value(&mut self, expression: &Expression, frame: Frame) -> Evaluated {
        let span = expression.span;
        match expression.form {
            Form::Constant(value) => Ok(value),
            Form::Local(local) => self.force(frame.cell(local), span),
            Form::Iterator(inner) => Ok(self.iterators[self.iterators.len() - 1 - inner]),
            _ => self.value_or_open(expression, frame),
        }
    }

    fn value_or_open(&mut self, expression: &Expression, frame: Frame) -> Evaluated {
        match self.compound_value(expression, frame) {
            Err(fault) if fault.leaves_open => Ok(self.left_open(expression.span, fault.diagnostic)),
            outcome => outcome,
        }
    }

    /// Whether a condition is true.
    pub(super) fn holds(&mut self, condition: &Expression, frame: Frame) -> Evaluated<bool> {
        let value = self.value(condition, frame)?;
        Ok(self.int(value)? != 0)
    }

    /// Evaluates expressions, and gives their values to `work`.
    pub(super) fn with_values(
        &mut self,
        expressions: &[Expression],
        frame: Frame,
        work: impl FnOnce(&mut Self, &[Value]) -> Evaluated,
    ) -> Evaluated {
        self.with_buffer(|this, values| {
            for expression in expressions {
                values.push(this.value(expression, frame)?);
            }
            work(this, values)
        })
    }

    #[cold]
    fn left_open(&mut self, span: Span, cause: Diagnostic) -> Value {
        self.steps += 16 + cause.message.len() / limits::BYTES_PER_VALUE;
        self.records.heap.open(Open::Expression(span, cause.into())).at(span)
    }

    fn compound_value(&mut self, expression: &Expression, frame: Frame) -> Evaluated {
        let span = expression.span;
        self.check_stack(span)?;
        self.spend(1, span)?;
        let own_record = || frame.record.expect("only the body of a record refers to it");
        match &expression.form {
            Form::OwnField(name) => self.own_field(own_record(), Name { symbol: *name, span }),
            Form::OwnRecord => Ok(Data::Record(own_record()).at(span)),
            Form::Bits(parts) => self.with_values(parts, frame, |this, parts| this.join_bits(parts, span)),
            Form::List(items, _) => {
                self.with_values(items, frame, |this, items| this.made_list(items.iter().copied(), span))
            }
            Form::Dag(entries) => self.written_dag(entries, span, frame),
            Form::Ranges(ranges) => self.ranges(ranges, span, frame),
            Form::Instance(instance) => self.instance(instance, span, frame),
            Form::Field(record, name) => {
                self.value(record, frame).and_then(|record| self.field(self.record(record)?, *name))
            }
            Form::Index(operands) => self.index(operands, span, frame),
            Form::SelectBits(operands) => self.select_bits(operands, span, frame),
            Form::Paste(parts) => self.with_values(parts, frame, |this, parts| this.paste(parts, span)),
            Form::Operator(operator, ty, operands) => {
                self.operation(*operator, ty.as_ref().map_or(Type::RECORD, |ty| ty.ty), operands, span, frame)
            }
            Form::Convert(inner, ty) => self.value(inner, frame).and_then(|value| self.convert(value, *ty)),
            Form::Constant(_) | Form::Local(_) | Form::Iterator(_) => unreachable!("these are not compound"),
            Form::Identifier(_) => unreachable!("names are resolved first"),
        }
    }

    fn written_dag(&mut self, written: &[(Expression, Option<Name>)], span: Span, frame: Frame) -> Evaluated {
        let mut entries = Vec::with_capacity(written.len());
        for (value, name) in written {
            entries.push(DagEntry { value: self.value(value, frame)?, name: *name });
        }
        let dag = self.records.heap.dag(&entries);
        self.made(dag, span)
    }

    fn ranges(&mut self, ranges: &[(Expression, Option<Expression>)], span: Span, frame: Frame) -> Evaluated {
        let mut items = Vec::new();
        for (first, last) in ranges {
            let first = self.value(first, frame)?;
            let (first, last) = match (first.data, last) {
                (Data::List(more), None) => {
                    self.allow(items.len() + self.heap()[more].len(), span)?;
                    items.extend_from_slice(&self.heap()[more]);
                    continue;
                }
                (_, None) => (self.int(first)?, self.int(first)?),
                (_, Some(last)) => (self.int(first)?, self.value(last, frame).and_then(|last| self.int(last))?),
            };
            if first < 0 || last < 0 {
                return Err(error(span, "a range cannot be negative"));
            }
            let (distance, step) = ((last - first).abs(), (last - first).signum());
            self.allow(items.len().saturating_add(distance.try_into().unwrap_or(usize::MAX)), span)?;
            items.extend((0..=distance).map(|count| Data::int(first + count * step).at(span)));
        }
        self.made_list(items, span)
    }

    fn field(&mut self, slot: Slot, name: Name) -> Evaluated {
        let position = self.records.field_position(slot, name.symbol).ok_or_else(|| {
            let text = self.text(name.symbol);
            let hint = nearest(text, self.records.named_fields(slot).map(|(field, _)| field));
            error(name.span, format!("'{}' has no field '{text}'{hint}", self.records.name(slot)))
        })?;
        self.field_at(slot, position, name.span)
    }

    /// A reference to what is unset stays a reference.
    fn own_field(&mut self, slot: Slot, name: Name) -> Evaluated {
        let value = self.field(slot, name)?;
        match value.data {
            Data::Unset => Ok(self.records.heap.open(Open::Field(name)).at(name.span)),
            Data::Bits(bits) if self.heap()[bits].iter().any(|bit| bit.is_unset()) => {
                let mut bits = self.heap()[bits].to_vec();
                bits.iter_mut().zip(0..).for_each(|(bit, at)| *bit = self.bit_of_field(*bit, name, at));
                self.made_bits(bits, name.span)
            }
            _ => Ok(value),
        }
    }

    fn index(&mut self, [list, index]: &[Expression; 2], span: Span, frame: Frame) -> Evaluated {
        let (list, index) = (self.value(list, frame)?, self.value(index, frame)?);
        let items = self.items(list)?;
        let item = |&index: &Value| {
            let at = self.int(index)?;
            let item = usize::try_from(at).ok().and_then(|at| items.get(at)).copied();
            item.ok_or_else(|| unresolved(span, format!("a list of length {} has no index {at}", items.len())))
        };
        let Data::List(indices) = index.data else { return item(&index) };
        let selected: Vec<Value> = self.heap()[indices].iter().map(item).collect::<Evaluated<_>>()?;
        self.made_list(selected, span)
    }

    fn paste(&mut self, parts: &[Value], span: Span) -> Evaluated {
        let data = match parts[0].data {
            Data::List(_) => Data::List(self.concatenate(parts, span)?),
            _ => self.join(parts, Text::default(), span)?,
        };
        self.made(data, span)
    }
}
