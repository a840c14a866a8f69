//! Values and records as TableGen prints them.

use std::fmt::{self, Write};

use super::separated;
use crate::store::records::Records;
use crate::store::types::Type;
use crate::store::value::{DagEntry, Data, Integer, Open, Quotes, Slot, Value};

impl Records {
    /// What `!repr` gives: a record with its fields, and any other value as it is written.
    pub(crate) fn repr(&self, value: Value) -> String {
        let written = fmt::from_fn(|out| match value.data {
            Data::Record(slot) => self.write_record(out, slot),
            _ => self.write_value(out, value),
        });
        written.to_string()
    }

    pub(super) fn write_record<W: Write>(&self, out: &mut W, slot: Slot) -> fmt::Result {
        write!(out, "{} {{", self.name(slot))?;
        out.write_str(if self.classes(slot).is_empty() { "" } else { "\t//" })?;
        self.classes(slot).iter().try_for_each(|&class| write!(out, " {}", self.text(class)))?;
        for keyword in ["field ", ""] {
            for (name, field) in self.named_fields(slot) {
                let declared = self[field.declaration];
                if declared.may_stay_open == keyword.is_empty() {
                    continue;
                }
                let ty = match (declared.ty, field.value.data) {
                    (Type::STRING, Data::String(_, Quotes::Code)) => "code".into(),
                    (ty, _) => ty.text(&self.heap.strings),
                };
                write!(out, "\n  {keyword}{ty} {name} = ")?;
                self.write_value(out, field.value)?;
                out.write_char(';')?;
            }
        }
        out.write_str("\n}\n")
    }

    pub(super) fn write_value<W: Write>(&self, out: &mut W, value: Value) -> fmt::Result {
        match value.data {
            Data::Unset => out.write_char('?'),
            Data::Int(Integer(number)) => write!(out, "{number}"),
            Data::String(text, Quotes::Code) => write!(out, "[{{{}}}]", &self.heap.strings[text]),
            Data::String(text, _) => write!(out, "\"{}\"", &self.heap.strings[text]),
            Data::Record(slot) => out.write_str(self.name(slot)),
            Data::Open(open) => match self.heap[open] {
                Open::Field(name) => out.write_str(self.text(name.symbol)),
                Open::Bit(name, at) => write!(out, "{}{{{at}}}", self.text(name.symbol)),
                Open::NameOf(class) => write!(out, "{}:NAME", self.text(class.symbol)),
                Open::Expression(span, _) => out.write_str(self.sources.slice(span)),
            },
            Data::Bits(bits) => {
                out.write_str("{ ")?;
                separated(out, ", ", self.heap[bits].iter().rev(), |out, &bit| self.write_value(out, bit))?;
                out.write_str(" }")
            }
            Data::List(items) => {
                out.write_char('[')?;
                separated(out, ", ", &self.heap[items], |out, &item| self.write_value(out, item))?;
                out.write_char(']')
            }
            Data::Dag(dag) => {
                let entries = &self.heap[dag];
                out.write_char('(')?;
                self.write_entry(out, &entries[0])?;
                out.write_str(if entries.len() > 1 { " " } else { "" })?;
                separated(out, ", ", &entries[1..], |out, entry| self.write_entry(out, entry))?;
                out.write_char(')')
            }
        }
    }

    fn write_entry<W: Write>(&self, out: &mut W, entry: &DagEntry) -> fmt::Result {
        self.write_value(out, entry.value)?;
        entry.name.map_or(Ok(()), |name| write!(out, ":${}", self.text(name.symbol)))
    }
}
