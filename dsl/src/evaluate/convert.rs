//! Takes values as the types that their users need.

use std::sync::Arc;

use super::fault::{Fault, unresolved};
use super::{Evaluated, Evaluator, error};
use crate::types::Type;
use crate::value::{DagEntry, Data, Items, Slot, Value};

impl Evaluator<'_> {
    /// Whether a value has a type without any change.
    pub(super) fn is_exactly(&self, data: &Data, ty: &Type) -> bool {
        match (data, ty) {
            (Data::Unset, Type::Bits(_)) => false,
            (Data::Unset | Data::Open(_), _) | (_, Type::Any) => true,
            (Data::Int(0 | 1), Type::Bit) | (Data::Int(_), Type::Int) => true,
            (Data::String(..), Type::String) | (Data::Dag(_), Type::Dag) | (Data::Record(_), Type::Record) => true,
            (Data::Bits(bits), Type::Bits(width)) => bits.len() == *width as usize,
            (Data::List(items), Type::List(item)) => {
                **item == Type::Any || items.iter().all(|value| self.is_exactly(&value.data, item))
            }
            (Data::Record(slot), Type::Class(class)) => self.records[*slot].classes.contains(class),
            _ => false,
        }
    }

    /// A value as a type, or the part of it that cannot be and the type that this lacks.
    pub(super) fn converted<'v>(&mut self, value: &'v Value, ty: &'v Type) -> Result<Value, (&'v Value, &'v Type)> {
        let data = match (&value.data, ty) {
            (data, _) if self.is_exactly(data, ty) => return Ok(value.clone()),
            _ if self.steps > self.step_limit => return Err((value, ty)),
            (Data::Unset, &Type::Bits(width)) => Data::Bits(Items::new(vec![value.clone(); width as usize])),
            (&Data::Int(number), &Type::Bits(width)) if fits(number, width) => Data::bits_of(number, width, value.span),
            (Data::Bits(bits), Type::Bit) if bits.len() == 1 => bits[0].data.clone(),
            (Data::Bits(bits), Type::Int) => {
                let open = || bits.iter().find(|bit| matches!(bit.data, Data::Open(_))).map(|bit| bit.data.clone());
                value.data.integer().map(Data::Int).or_else(open).ok_or((value, ty))?
            }
            (Data::List(items), Type::List(item)) => {
                Data::list(items.iter().map(|value| self.converted(value, item)).collect::<Result<_, _>>()?)
            }
            _ => return Err((value, ty)),
        };
        self.steps += data.measure().size;
        Ok(data.at(value.span))
    }

    pub fn convert(&mut self, value: Value, ty: &Type) -> Evaluated {
        if self.is_exactly(&value.data, ty) {
            return Ok(value);
        }
        let converted = self.converted(&value, ty);
        self.spend(0, value.span)?;
        converted.map_err(|(value, ty)| {
            let (wanted, found) = (ty.text(&self.records.symbols), self.describe(&value.data));
            error(value.span, format!("expected a value of type '{wanted}', but this is {found}"))
        })
    }

    pub(super) fn describe(&self, data: &Data) -> String {
        match data {
            Data::Int(number) => number.to_string(),
            Data::Bits(bits) => format!("of type 'bits<{}>'", bits.len()),
            Data::Record(slot) => match &self.records[*slot] {
                record
                    if record.is_anonymous
                        && let Some(&class) = record.classes.last() =>
                {
                    format!("an instance of '{}'", self.text(class))
                }
                record => format!("the def '{}'", record.name),
            },
            other => kind(other).into(),
        }
    }

    /// A string, the digits of a number, or the name of a record.
    pub(super) fn to_text(&self, value: &Value) -> Evaluated<Arc<str>> {
        match &value.data {
            Data::String(text, _) => Ok(text.clone()),
            Data::Record(slot) => Ok(self.records[*slot].name.clone()),
            Data::Int(_) | Data::Bits(_) => Ok(value.int()?.to_string().into()),
            _ => Err(value.is_not("a string, an integer or a record")),
        }
    }
}

/// Whether a number fits, as signed or as unsigned.
fn fits(number: i64, width: u32) -> bool {
    width >= 64 || number >> width == 0 || width > 0 && number >> (width - 1) == -1
}

fn kind(data: &Data) -> &'static str {
    match data {
        Data::Unset | Data::Open(_) => "not set",
        Data::Int(_) => "an integer",
        Data::String(..) => "a string",
        Data::Bits(_) => "a value of type 'bits'",
        Data::List(_) => "a list",
        Data::Dag(_) => "a dag",
        Data::Record(_) => "a record",
    }
}

impl Value {
    /// What becomes of an expression that needs something else than this.
    pub(super) fn is_not(&self, wanted: &str) -> Box<Fault> {
        match &self.data {
            Data::Open(open) => open.fault(),
            Data::Bits(bits) if let Some(bit) = bits.iter().find(|bit| bit.data.integer().is_none()) => {
                bit.is_not(wanted)
            }
            Data::Unset => unresolved(self.span, format!("expected {wanted}, but this is not set")),
            other => error(self.span, format!("expected {wanted}, but this is {}", kind(other))),
        }
    }

    pub(super) fn int(&self) -> Evaluated<i64> {
        self.data.integer().ok_or_else(|| self.is_not("an integer"))
    }

    pub(super) fn string(&self) -> Evaluated<&str> {
        if let Data::String(text, _) = &self.data { Ok(text) } else { Err(self.is_not("a string")) }
    }

    pub(super) fn list(&self) -> Evaluated<&[Value]> {
        if let Data::List(items) = &self.data { Ok(items) } else { Err(self.is_not("a list")) }
    }

    pub(super) fn dag(&self) -> Evaluated<&[DagEntry]> {
        if let Data::Dag(entries) = &self.data { Ok(entries) } else { Err(self.is_not("a dag")) }
    }

    pub(super) fn record(&self) -> Evaluated<Slot> {
        if let Data::Record(slot) = self.data { Ok(slot) } else { Err(self.is_not("a record")) }
    }
}
