//! Takes values as the types that their users need.

use super::fault::{Fault, unresolved};
use super::{Evaluated, Evaluator, error};
use crate::store::strings::Text;
use crate::store::types::{Leaf, Type};
use crate::store::value::{DagId, Data, Integer, ListId, OpenId, Slot, Value};

impl Evaluator<'_> {
    /// Whether a value has a type without any change.
    #[inline(always)]
    pub(super) fn is_exactly(&self, data: Data, ty: Type) -> bool {
        match (data, ty.as_leaf()) {
            (Data::Unset, Some(Leaf::Bits(_))) => false,
            (Data::Unset | Data::Open(_), _) | (_, Some(Leaf::Any)) => true,
            (Data::Int(Integer(0 | 1)), Some(Leaf::Bit)) | (Data::Int(_), Some(Leaf::Int)) => true,
            (Data::String(..), Some(Leaf::String)) | (Data::Dag(_), Some(Leaf::Dag)) => true,
            (Data::Bits(bits), Some(Leaf::Bits(width))) => self.heap()[bits].len() == width as usize,
            (Data::List(list), None) => ty == Type::LIST || self.are_exactly(list, ty.item()),
            (Data::Record(_), Some(Leaf::Record)) => true,
            (Data::Record(slot), Some(Leaf::Class(class))) => {
                self.records.classes(slot).iter().rev().any(|&known| known == class)
            }
            _ => false,
        }
    }

    fn are_exactly(&self, list: ListId, ty: Type) -> bool {
        self.heap()[list].iter().all(|item| self.is_exactly(item.data, ty))
    }

    /// A value as a type, or the part of it that cannot be and the type that this lacks.
    pub(super) fn converted(&mut self, value: Value, ty: Type) -> Result<Value, (Value, Type)> {
        if self.is_exactly(value.data, ty) {
            return Ok(value);
        }
        let heap = &mut self.records.heap;
        let data = match (value.data, ty.as_leaf()) {
            _ if self.steps > self.step_limit => return Err((value, ty)),
            (Data::Unset, Some(Leaf::Bits(width))) => Data::Bits(heap.list((0..width).map(|_| value))),
            (Data::Int(number), Some(Leaf::Bits(width))) if fits(number.0, width) => {
                Data::Bits(heap.bits(number.0, width, value.span))
            }
            (Data::Bits(bits), Some(Leaf::Bit)) if let [only] = heap[bits] => only.data,
            (Data::Bits(bits), Some(Leaf::Int)) => {
                let open = || heap[bits].iter().map(|bit| bit.data).find(|bit| matches!(bit, Data::Open(_)));
                heap.integer(value.data).map(Data::int).or_else(open).ok_or((value, ty))?
            }
            (Data::List(list), None) => {
                let mut items = heap[list].to_vec();
                for item in &mut items {
                    *item = self.converted(*item, ty.item())?;
                }
                Data::List(self.records.heap.list(items))
            }
            _ => return Err((value, ty)),
        };
        self.steps += self.size(data);
        Ok(data.at(value.span))
    }

    pub fn convert(&mut self, value: Value, ty: Type) -> Evaluated {
        if self.is_exactly(value.data, ty) {
            return Ok(value);
        }
        let converted = self.converted(value, ty);
        self.spend(0, value.span)?;
        self.check_heap(value.span)?;
        converted.map_err(|(value, ty)| {
            let (wanted, found) = (ty.text(&self.heap().strings), self.describe(value.data));
            error(value.span, format!("expected a value of type '{wanted}', but this is {found}"))
        })
    }

    pub(super) fn describe(&self, data: Data) -> String {
        match data {
            Data::Int(Integer(number)) => number.to_string(),
            Data::Bits(bits) => format!("of type 'bits<{}>'", self.heap()[bits].len()),
            Data::Record(slot) => match self.records.classes(slot).last() {
                Some(&class) if self.records[slot].is_anonymous => format!("an instance of '{}'", self.text(class)),
                _ => format!("the def '{}'", self.records.name(slot)),
            },
            other => kind(other).into(),
        }
    }

    /// A string, the digits of a number, or the name of a record.
    pub(super) fn text_of(&mut self, value: Value) -> Evaluated<Text> {
        match value.data {
            Data::String(text, _) => Ok(text),
            Data::Record(slot) => Ok(self.heap().strings.text(self.records[slot].name)),
            Data::Int(_) | Data::Bits(_) => self.int(value).map(|number| self.records.heap.strings.format(number)),
            _ => Err(self.is_not(value, "a string, an integer or a record")),
        }
    }

    /// What becomes of an expression that needs an open value.
    #[cold]
    pub(super) fn needs(&self, open: OpenId) -> Box<Fault> {
        Box::new(Fault { diagnostic: self.heap().cause(open), leaves_open: true })
    }

    /// What becomes of an expression that needs something else than a value.
    #[cold]
    pub(super) fn is_not(&self, value: Value, wanted: &str) -> Box<Fault> {
        let is_unknown = |bit: &&Value| !matches!(bit.data, Data::Int(_));
        match value.data {
            Data::Open(open) => self.needs(open),
            Data::Bits(bits) if let Some(&bit) = self.heap()[bits].iter().find(is_unknown) => self.is_not(bit, wanted),
            Data::Unset => unresolved(value.span, format!("expected {wanted}, but this is not set")),
            other => error(value.span, format!("expected {wanted}, but this is {}", kind(other))),
        }
    }

    pub(super) fn int(&self, value: Value) -> Evaluated<i64> {
        self.heap().integer(value.data).ok_or_else(|| self.is_not(value, "an integer"))
    }

    pub(super) fn string(&self, value: Value) -> Evaluated<Text> {
        if let Data::String(text, _) = value.data { Ok(text) } else { Err(self.is_not(value, "a string")) }
    }

    pub(super) fn str(&self, value: Value) -> Evaluated<&str> {
        Ok(&self.heap().strings[self.string(value)?])
    }

    pub(super) fn list(&self, value: Value) -> Evaluated<ListId> {
        if let Data::List(list) = value.data { Ok(list) } else { Err(self.is_not(value, "a list")) }
    }

    pub(super) fn items(&self, value: Value) -> Evaluated<&[Value]> {
        Ok(&self.heap()[self.list(value)?])
    }

    pub(super) fn dag(&self, value: Value) -> Evaluated<DagId> {
        if let Data::Dag(dag) = value.data { Ok(dag) } else { Err(self.is_not(value, "a dag")) }
    }

    pub(super) fn record(&self, value: Value) -> Evaluated<Slot> {
        if let Data::Record(slot) = value.data { Ok(slot) } else { Err(self.is_not(value, "a record")) }
    }
}

/// Whether a number fits, as signed or as unsigned.
fn fits(number: i64, width: u32) -> bool {
    width >= 64 || number >> width == 0 || width > 0 && number >> (width - 1) == -1
}

fn kind(data: Data) -> &'static str {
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
