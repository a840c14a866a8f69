//! Resolves expressions and gives their types.

use super::Resolver;
use crate::ast::{Expression, Form, WrittenType};
use crate::diagnostic::nearest;
use crate::evaluate::{Evaluated, error};
use crate::operator::Operator;
use crate::store::strings::Name;
use crate::store::types::{Leaf, Type};
use crate::store::value::Data;

fn is_constant(expression: &Expression) -> bool {
    expression.as_constant().is_some()
}

impl Resolver<'_> {
    pub(super) fn expression(&mut self, expression: &mut Expression) -> Evaluated<Type> {
        let span = expression.span;
        self.evaluator.check_stack(span)?;
        let ty = match &mut expression.form {
            Form::Constant(value) => return Ok(self.type_of(value.data)),
            &mut Form::Identifier(name) => {
                let ty;
                (expression.form, ty) = self.find(name, span)?;
                return Ok(ty);
            }
            Form::Bits(parts) => self.bits(parts),
            Form::List(items, ty) => self.list(items, ty.as_deref_mut()),
            Form::Dag(entries) => {
                entries.iter_mut().try_for_each(|(value, _)| self.expression(value).map(drop)).map(|()| Type::DAG)
            }
            Form::Ranges(ranges) => self.ranges(ranges),
            Form::Instance(instance) => self.class_instantiation(instance).map(|()| Type::class(instance.name.symbol)),
            Form::Field(record, name) => self.field_access(record, *name),
            Form::Index(operands) => self.index(operands),
            Form::SelectBits(operands) => self.select_bits(operands),
            Form::Paste(parts) => self.paste(parts, false),
            Form::Operator(operator, ty, operands) => {
                let (ty, known) = self.operation(*operator, ty.as_deref_mut(), operands, span)?;
                if let Some(known) = known {
                    *expression = known;
                    return Ok(ty);
                }
                Ok(ty)
            }
            Form::Local(_) | Form::Iterator(_) | Form::OwnField(_) | Form::OwnRecord | Form::Convert(..) => {
                unreachable!("an expression is resolved once")
            }
        }?;
        self.fold(expression, ty)
    }

    /// Evaluates now, and once, what would give the same value each time.
    fn fold(&mut self, expression: &mut Expression, ty: Type) -> Evaluated<Type> {
        let is_closed = match &expression.form {
            Form::Operator(Operator::Exists | Operator::Instances, ..) => false,
            Form::Bits(all) | Form::List(all, _) | Form::Paste(all) | Form::Operator(.., all) => {
                all.iter().all(is_constant)
            }
            Form::Index(both) | Form::SelectBits(both) => both.iter().all(is_constant),
            Form::Dag(entries) => entries.iter().all(|(value, _)| is_constant(value)),
            Form::Ranges(ranges) => {
                ranges.iter().all(|(first, last)| is_constant(first) && last.iter().all(is_constant))
            }
            Form::Field(record, _) => is_constant(record),
            Form::Instance(instance) => {
                self.evaluator.is_defined(instance.template)
                    && instance.arguments.iter().all(|argument| is_constant(&argument.value))
            }
            _ => false,
        };
        if !is_closed {
            return Ok(ty);
        }
        let value = self.evaluator.closed_value(expression)?;
        // What is open now may need a record that is defined before it is used.
        if self.evaluator.heap().measure(value.data).has_open {
            return Ok(ty);
        }
        let ty = match (value.data, ty) {
            (Data::Record(_), _) | (_, Type::ANY) => self.type_of(value.data),
            (_, ty) => ty,
        };
        expression.form = Form::Constant(value);
        Ok(ty)
    }

    fn bits(&mut self, parts: &mut [Expression]) -> Evaluated<Type> {
        let mut total = Some(0u32);
        for part in parts {
            let width = match self.expression(part)? {
                Type { leaf: Leaf::Bits(width), lists: 0 } => Some(width),
                Type::BIT | Type::INT => Some(1),
                Type::ANY => None,
                other => return self.mismatch(other, Type::BIT, part.span),
            };
            total = total.zip(width).and_then(|(total, width)| total.checked_add(width));
        }
        Ok(total.map_or(Type::ANY, Type::bits))
    }

    fn list(&mut self, items: &mut [Expression], written: Option<&mut WrittenType>) -> Evaluated<Type> {
        if let Some(written) = written {
            self.written_type(written)?;
            items.iter_mut().try_for_each(|item| self.coerce(item, written.ty))?;
            return Ok(written.ty.list());
        }
        let mut common = None;
        for item in items {
            let ty = self.expression(item)?;
            common = self.merge(common, ty, item.span)?;
        }
        Ok(common.unwrap_or(Type::ANY).list())
    }

    fn ranges(&mut self, ranges: &mut [(Expression, Option<Expression>)]) -> Evaluated<Type> {
        for (first, last) in ranges {
            self.expression(first)?;
            last.as_mut().map(|last| self.expect(last, Type::INT)).transpose()?;
        }
        Ok(Type::INT.list())
    }

    fn field_access(&mut self, record: &mut Expression, name: Name) -> Evaluated<Type> {
        let ty = self.expression(record)?;
        let class = match ty.as_leaf() {
            Some(Leaf::Class(class)) if !is_constant(record) => class,
            Some(Leaf::Class(_) | Leaf::Record | Leaf::Any) => return Ok(Type::ANY),
            _ => return self.mismatch(ty, Type::RECORD, record.span),
        };
        let fields = &self.signature(self.classes.get(class).expect("types are checked")).fields;
        fields.get(name.symbol).ok_or_else(|| {
            let (class, text) = (self.text(class), self.text(name.symbol));
            let hint = nearest(text, fields.names().iter().map(|&field| self.text(field)));
            error(name.span, format!("class '{class}' has no field '{text}'{hint}"))
        })
    }

    fn index(&mut self, [list, index]: &mut [Expression; 2]) -> Evaluated<Type> {
        let ty = self.expression(list)?;
        self.check_fit(list, ty, Type::LIST)?;
        Ok(match self.expression(index)? {
            indices if indices.is_list() => ty,
            Type::ANY => Type::ANY,
            _ => ty.item(),
        })
    }

    fn select_bits(&mut self, [value, ranges]: &mut [Expression; 2]) -> Evaluated<Type> {
        self.expect(value, Type::ANY)?;
        self.expression(ranges)?;
        Ok(match ranges.as_constant().map(|ranges| ranges.data) {
            Some(Data::List(positions)) => Type::bits(self.evaluator.heap()[positions].len() as u32),
            _ => Type::ANY,
        })
    }

    /// The name of a def or a defm.
    pub(super) fn name(&mut self, name: &mut Expression) -> Evaluated<()> {
        match &mut name.form {
            Form::Paste(parts) => self.paste(parts, true).and_then(|ty| self.fold(name, ty)),
            _ => self.word(name),
        }
        .map(drop)
    }

    /// A part of a name, or of a pasted string after the first. There, a global identifier stands for its own text.
    fn word(&mut self, part: &mut Expression) -> Evaluated<Type> {
        let Form::Identifier(name) = part.form else { return self.expression(part) };
        let literal = Data::string(self.evaluator.heap().strings.text(name)).at(part.span);
        let ty;
        (part.form, ty) = self.find_near(name).unwrap_or((Form::Constant(literal), Type::STRING));
        Ok(ty)
    }

    fn paste(&mut self, parts: &mut [Expression], is_name: bool) -> Evaluated<Type> {
        let mut ty = if is_name { self.word(&mut parts[0]) } else { self.expression(&mut parts[0]) }?;
        for part in &mut parts[1..] {
            let is_global_list = |name| self.globals.get(&name).is_some_and(|(_, ty)| ty.is_list());
            ty = match (ty, &part.form) {
                _ if ty.is_list() => {
                    let more = self.expression(part)?;
                    self.merge(Some(ty), more, part.span)?.unwrap_or(Type::ANY)
                }
                (Type::ANY, &Form::Identifier(name)) if is_global_list(name) => self.expression(part).map(|_| ty)?,
                (Type::ANY, _) => self.word(part).map(|_| ty)?,
                _ => self.word(part).map(|_| Type::STRING)?,
            };
        }
        Ok(if ty.may_be_list() { ty } else { Type::STRING })
    }
}
