//! Values and records as TableGen prints them.

use std::fmt::{self, Write};

use super::separated;
use crate::Records;
use crate::types::Type;
use crate::value::{DagEntry, Data, OpenKind, Quotes, Record, Value};

impl Records {
    /// What `!repr` gives: a record with its fields, and any other value as it is written.
    pub(crate) fn repr(&self, value: &Value) -> String {
        let written = fmt::from_fn(|out| match value.data {
            Data::Record(slot) => self.write_record(out, &self[slot]),
            _ => self.write_value(out, value),
        });
        written.to_string()
    }

    pub(crate) fn write_record<W: Write>(&self, out: &mut W, record: &Record) -> fmt::Result {
        write!(out, "{} {{", record.name)?;
        out.write_str(if record.classes.is_empty() { "" } else { "\t//" })?;
        record.classes.iter().try_for_each(|&class| write!(out, " {}", self.symbols.text(class)))?;
        for keyword in ["field ", ""] {
            for (name, field) in record.fields.iter() {
                let declared = &self.declarations[field.declaration.0 as usize];
                if declared.may_stay_open == keyword.is_empty() {
                    continue;
                }
                let ty = match (&declared.ty, &field.value.data) {
                    (Type::String, Data::String(_, Quotes { is_code: true })) => "code".into(),
                    (ty, _) => ty.text(&self.symbols),
                };
                write!(out, "\n  {keyword}{ty} {} = ", self.symbols.text(name))?;
                self.write_value(out, &field.value)?;
                out.write_char(';')?;
            }
        }
        out.write_str("\n}\n")
    }

    pub(super) fn write_value<W: Write>(&self, out: &mut W, value: &Value) -> fmt::Result {
        match &value.data {
            Data::Unset => out.write_char('?'),
            Data::Int(number) => write!(out, "{number}"),
            Data::String(text, Quotes { is_code: true }) => write!(out, "[{{{text}}}]"),
            Data::String(text, _) => write!(out, "\"{text}\""),
            Data::Record(slot) => out.write_str(&self[*slot].name),
            Data::Open(open) => match open.kind {
                OpenKind::BitOf(at) => write!(out, "{}{{{at}}}", open.text),
                _ => out.write_str(&open.text),
            },
            Data::Bits(bits) => {
                out.write_str("{ ")?;
                separated(out, ", ", bits.iter().rev(), |out, bit| self.write_value(out, bit))?;
                out.write_str(" }")
            }
            Data::List(items) => {
                out.write_char('[')?;
                separated(out, ", ", items.iter(), |out, item| self.write_value(out, item))?;
                out.write_char(']')
            }
            Data::Dag(entries) => {
                out.write_char('(')?;
                self.write_entry(out, &entries[0])?;
                out.write_str(if entries.len() > 1 { " " } else { "" })?;
                separated(out, ", ", &entries[1..], |out, entry| self.write_entry(out, entry))?;
                out.write_char(')')
            }
        }
    }

    fn write_entry<W: Write>(&self, out: &mut W, entry: &DagEntry) -> fmt::Result {
        self.write_value(out, &entry.value)?;
        entry.name.map_or(Ok(()), |name| write!(out, ":${}", self.symbols.text(name.symbol)))
    }
}
