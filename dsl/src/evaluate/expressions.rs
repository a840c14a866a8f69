//! Evaluates expressions.

use super::fault::{Fault, unresolved};
use super::{Cell, Evaluated, Evaluator, Frame, error};
use crate::ast::{Expression, Form, Name};
use crate::symbols::Symbol;
use crate::types::Type;
use crate::value::{CellId, DagEntry, Data, Items, Open, OpenKind, Slot, Value};
use crate::{Diagnostic, Span, limits, nearest};

impl Evaluator<'_> {
    /// The value of an expression that uses no variable and no field.
    pub fn closed_value(&mut self, expression: &Expression) -> Evaluated {
        self.value(expression, Frame::default())
    }

    pub(super) fn force(&mut self, cell: CellId, used_at: Span) -> Evaluated {
        let value = match *self.cell(cell) {
            Cell::Done(ref value) | Cell::Waiting(&Expression { form: Form::Constant(ref value), .. }, _) => {
                return Ok(value.clone());
            }
            Cell::Running => return Ok(self.left_open(used_at, Diagnostic::error(used_at, "this depends on itself"))),
            Cell::Waiting(expression, frame) => {
                *self.cell(cell) = Cell::Running;
                self.check_stack(used_at)?;
                self.value(expression, frame)?
            }
            Cell::WaitingBits(expression, frame, width) => {
                *self.cell(cell) = Cell::Running;
                self.value(expression, frame).and_then(|value| self.convert(value, &Type::Bits(width)))?
            }
            Cell::Patched(ref sources) => {
                let sources = sources.clone();
                return self.gather_bits(&sources, used_at);
            }
        };
        *self.cell(cell) = Cell::Done(value.clone());
        Ok(value)
    }

    pub(super) fn value(&mut self, expression: &Expression, frame: Frame) -> Evaluated {
        let span = expression.span;
        match expression.form {
            Form::Constant(ref value) => Ok(value.clone()),
            Form::Local(local) => self.force(frame.cell(local), span),
            Form::Iterator(inner) => Ok(self.iterators[self.iterators.len() - 1 - inner].clone()),
            _ => match self.compound_value(expression, frame) {
                Err(fault) if fault.leaves_open => Ok(self.left_open(span, fault.diagnostic)),
                outcome => outcome,
            },
        }
    }

    pub(super) fn values(&mut self, expressions: &[Expression], frame: Frame) -> Evaluated<Vec<Value>> {
        let mut values = Vec::with_capacity(expressions.len());
        for expression in expressions {
            values.push(self.value(expression, frame)?);
        }
        Ok(values)
    }

    fn left_open(&mut self, span: Span, cause: Diagnostic) -> Value {
        let text = self.records.sources.slice(span);
        self.steps += 4 + text.len() / limits::BYTES_PER_VALUE;
        Data::Open(Open { text: text.into(), kind: OpenKind::Expression, cause }.into()).at(span)
    }

    fn compound_value(&mut self, expression: &Expression, frame: Frame) -> Evaluated {
        let span = expression.span;
        self.check_stack(span)?;
        self.spend(1, span)?;
        let own_record = || frame.record.expect("only the body of a record refers to it");
        match &expression.form {
            Form::OwnField(name) => self.own_field(own_record(), *name, span),
            Form::OwnRecord => Ok(Data::Record(own_record()).at(span)),
            Form::Bits(parts) => self.values(parts, frame).and_then(|parts| self.join_bits(parts, span)),
            Form::List(items, _) => self.values(items, frame).and_then(|items| self.made(Data::list(items), span)),
            Form::Dag(entries) => self.dag(entries, span, frame),
            Form::Ranges(ranges) => self.ranges(ranges, span, frame),
            Form::Instance(instance) => self.instance(instance, span, frame).map(|slot| Data::Record(slot).at(span)),
            Form::Field(record, name) => {
                self.value(record, frame).and_then(|record| self.field(record.record()?, *name))
            }
            Form::Index(operands) => self.index(operands, span, frame),
            Form::SelectBits(operands) => self.select_bits(operands, span, frame),
            Form::Paste(parts) => self.values(parts, frame).and_then(|parts| self.paste(&parts, span)),
            Form::Operator(operator, ty, operands) => {
                self.operation(*operator, ty.as_ref().map_or(&Type::Record, |ty| &ty.ty), operands, span, frame)
            }
            Form::Convert(inner, ty) => self.value(inner, frame).and_then(|value| self.convert(value, ty)),
            Form::Constant(_) | Form::Local(_) | Form::Iterator(_) => self.value(expression, frame),
            Form::Identifier(_) => unreachable!("names are resolved first"),
        }
    }

    /// Checks that there may be a value of a size.
    pub(super) fn allow(&self, size: usize, span: Span) -> Evaluated<()> {
        if size > limits::VALUE_SIZE {
            let (items, mebibytes) = (limits::VALUE_SIZE, (limits::VALUE_SIZE * limits::BYTES_PER_VALUE) >> 20);
            return Err(error(
                span,
                format!("this is larger than the limit of {items} items or {mebibytes} MiB of text"),
            ));
        }
        Ok(())
    }

    /// Accounts for a new value.
    pub(super) fn made(&mut self, data: Data, span: Span) -> Evaluated {
        let measure = data.measure();
        if measure.depth > limits::VALUE_DEPTH {
            return Err(error(
                span,
                format!("lists and dags nest deeper than the limit of {} levels", limits::VALUE_DEPTH),
            ));
        }
        self.allow(measure.size, span)?;
        let steps = match &data {
            Data::List(items) | Data::Bits(items) => items.len(),
            Data::Dag(entries) => entries.len(),
            _ => measure.size,
        };
        self.spend(steps, span).map(|()| data.at(span))
    }

    fn dag(&mut self, written: &[(Expression, Option<Name>)], span: Span, frame: Frame) -> Evaluated {
        let mut entries = Vec::with_capacity(written.len());
        for (value, name) in written {
            entries.push(DagEntry { value: self.value(value, frame)?, name: *name });
        }
        self.made(Data::Dag(Items::new(entries)), span)
    }

    fn ranges(&mut self, ranges: &[(Expression, Option<Expression>)], span: Span, frame: Frame) -> Evaluated {
        let mut items = Vec::new();
        for (first, last) in ranges {
            let first = self.value(first, frame)?;
            let (first, last) = match (&first.data, last) {
                (Data::List(more), None) => {
                    self.allow(items.len() + more.len(), span)?;
                    items.extend_from_slice(more);
                    continue;
                }
                (_, None) => (first.int()?, first.int()?),
                (_, Some(last)) => (first.int()?, self.value(last, frame)?.int()?),
            };
            if first < 0 || last < 0 {
                return Err(error(span, "a range cannot be negative"));
            }
            let (distance, step) = ((last - first).abs(), (last - first).signum());
            self.allow(items.len().saturating_add(distance.try_into().unwrap_or(usize::MAX)), span)?;
            items.extend((0..=distance).map(|count| Data::Int(first + count * step).at(span)));
        }
        self.made(Data::list(items), span)
    }

    fn field(&mut self, slot: Slot, name: Name) -> Evaluated {
        let record = &self.records[slot];
        let position = record.fields.position(name.symbol).ok_or_else(|| {
            let text = self.text(name.symbol);
            let hint = nearest(text, record.fields.names().iter().map(|&field| self.text(field)));
            error(name.span, format!("'{}' has no field '{text}'{hint}", record.name))
        })?;
        self.field_at(slot, position, name.span)
    }

    /// A reference to what is unset stays a reference.
    fn own_field(&mut self, slot: Slot, name: Symbol, span: Span) -> Evaluated {
        let value = self.field(slot, Name { symbol: name, span })?;
        match &value.data {
            Data::Unset => Ok(self.reference(name, OpenKind::Variable, span)),
            Data::Bits(bits) if bits.iter().any(|bit| bit.data == Data::Unset) => {
                let bits =
                    bits.iter().zip(0..).map(|(bit, at)| self.bit_of_field(bit.clone(), name, at, span)).collect();
                self.made(Data::Bits(Items::new(bits)), span)
            }
            _ => Ok(value),
        }
    }

    pub(super) fn reference(&mut self, field: Symbol, kind: OpenKind, span: Span) -> Value {
        self.steps += 4;
        let text = self.records.symbols.text(field).clone();
        let cause = Diagnostic::error(span, format!("'{text}' is not set"));
        Data::Open(Open { text, kind, cause }.into()).at(span)
    }

    fn index(&mut self, [list, index]: &[Expression; 2], span: Span, frame: Frame) -> Evaluated {
        let (list, index) = (self.value(list, frame)?, self.value(index, frame)?);
        let items = list.list()?;
        let item = |index: &Value| {
            let at = index.int()?;
            let item = usize::try_from(at).ok().and_then(|at| items.get(at)).cloned();
            item.ok_or_else(|| unresolved(span, format!("a list of length {} has no index {at}", items.len())))
        };
        match &index.data {
            Data::List(indices) => self.made(Data::list(indices.iter().map(item).collect::<Evaluated<_>>()?), span),
            _ => item(&index),
        }
    }

    fn paste(&mut self, parts: &[Value], span: Span) -> Evaluated {
        let data = match parts[0].data {
            Data::List(_) => self.concatenate(parts, span)?,
            _ => self.join(parts, "", span)?,
        };
        self.made(data, span)
    }
}

impl Open {
    /// What becomes of an expression that needs this.
    pub(super) fn fault(&self) -> Box<Fault> {
        Box::new(Fault { diagnostic: self.cause.clone(), leaves_open: true })
    }
}
