//! The JSON of `llvm-tblgen --dump-json`. The keys of each object are sorted.

use std::collections::BTreeMap;
use std::fmt::{self, Display, Formatter, Write};

use super::separated;
use crate::store::records::Records;
use crate::store::value::{Data, Integer, Open, Slot, Value};

/// Escapes what is written through it.
struct Escaped<'a, 'f>(&'a mut Formatter<'f>);

impl Write for Escaped<'_, '_> {
    fn write_str(&mut self, mut text: &str) -> fmt::Result {
        while let Some(at) = text.bytes().position(|byte| byte < b' ' || byte == b'"' || byte == b'\\') {
            self.0.write_str(&text[..at])?;
            match text.as_bytes()[at] {
                b'\n' => self.0.write_str("\\n"),
                b'\t' => self.0.write_str("\\t"),
                b'\r' => self.0.write_str("\\r"),
                control @ ..b' ' => write!(self.0, "\\u{control:04x}"),
                mark => write!(self.0, "\\{}", mark as char),
            }?;
            text = &text[at + 1..];
        }
        self.0.write_str(text)
    }
}

fn quoted(text: impl Display) -> impl Display {
    fmt::from_fn(move |out| {
        out.write_char('"')?;
        write!(Escaped(out), "{text}")?;
        out.write_char('"')
    })
}

fn array(items: impl Iterator<Item: Display> + Clone) -> impl Display {
    fmt::from_fn(move |out| {
        out.write_char('[')?;
        separated(out, ",", items.clone(), |out, item| item.fmt(out))?;
        out.write_char(']')
    })
}

impl Records {
    /// All records as the JSON that `llvm-tblgen --dump-json` writes. It is made as it is displayed.
    pub fn json(&self) -> impl Display {
        fmt::from_fn(move |out| {
            let mut slots = self.completed.clone();
            slots.sort_by_key(|&slot| self.name(slot));
            let mut members: BTreeMap<&str, Vec<&str>> =
                self.class_names.iter().map(|&class| (self.text(class), vec![])).collect();
            for &slot in &slots {
                for &class in self.classes(slot) {
                    members.entry(self.text(class)).or_default().push(self.name(slot));
                }
            }
            out.write_str("{\"!instanceof\":{")?;
            separated(out, ",", members, |out, (class, defs)| {
                write!(out, "{}:{}", quoted(class), array(defs.iter().map(quoted)))
            })?;
            out.write_str("},\"!tablegen_json_version\":1")?;
            slots.iter().try_for_each(|&slot| self.write_json_record(out, slot))?;
            out.write_str("}\n")
        })
    }

    fn write_json_record(&self, out: &mut Formatter, slot: Slot) -> fmt::Result {
        let (record, name) = (&self[slot], quoted(self.name(slot)));
        let mut fields: Vec<_> = self.named_fields(slot).collect();
        let marked = fields.iter().filter(|(_, field)| self[field.declaration].may_stay_open);
        write!(out, ",{name}:{{\"!anonymous\":{},", record.is_anonymous)?;
        write!(out, "\"!fields\":{},", array(marked.map(|(name, _)| quoted(name))))?;
        let places = self.inner_spans[record.inner_spans].iter().chain([&record.span]).map(|&span| {
            let file = self.sources.path(span.file).file_name().unwrap_or_default().display();
            quoted(format!("{file}:{}", self.sources.line(span)))
        });
        let classes = self.classes(slot).iter().map(|&class| quoted(self.text(class)));
        write!(out, "\"!locs\":{},\"!name\":{name},\"!superclasses\":{}", array(places), array(classes))?;
        fields.sort_by_key(|&(name, _)| name);
        fields.iter().try_for_each(|(name, field)| write!(out, ",\"{name}\":{}", self.json_value(field.value)))?;
        out.write_char('}')
    }

    fn json_value(&self, value: Value) -> impl Display {
        fmt::from_fn(move |out| self.write_json_value(out, value))
    }

    fn write_json_value(&self, out: &mut Formatter, value: Value) -> fmt::Result {
        let printable = quoted(fmt::from_fn(|out| self.write_value(out, value)));
        match value.data {
            Data::Unset => out.write_str("null"),
            Data::Int(Integer(number)) => write!(out, "{number}"),
            Data::String(text, _) => quoted(&self.heap.strings[text]).fmt(out),
            Data::Bits(items) | Data::List(items) => {
                array(self.heap[items].iter().map(|&item| self.json_value(item))).fmt(out)
            }
            Data::Record(_) => write!(out, r#"{{"def":{printable},"kind":"def","printable":{printable}}}"#),
            Data::Open(open) => match self.heap[open] {
                Open::Expression(..) => write!(out, r#"{{"kind":"complex","printable":{printable}}}"#),
                Open::Field(_) | Open::NameOf(_) => {
                    write!(out, r#"{{"kind":"var","printable":{printable},"var":{printable}}}"#)
                }
                Open::Bit(field, at) => {
                    let name = quoted(self.text(field.symbol));
                    write!(out, r#"{{"index":{at},"kind":"varbit","printable":{printable},"var":{name}}}"#)
                }
            },
            Data::Dag(dag) => {
                let entries = &self.heap[dag];
                let label = |at: usize| entries[at].name.map(|name| quoted(self.text(name.symbol)));
                out.write_str("{\"args\":[")?;
                separated(out, ",", 1..entries.len(), |out, at| {
                    match (self.json_value(entries[at].value), label(at)) {
                        (value, Some(name)) => write!(out, "[{value},{name}]"),
                        (value, None) => write!(out, "[{value},null]"),
                    }
                })?;
                out.write_str("],\"kind\":\"dag\",")?;
                label(0).map_or(Ok(()), |name| write!(out, "\"name\":{name},"))?;
                write!(out, r#""operator":{},"printable":{printable}}}"#, self.json_value(entries[0].value))
            }
        }
    }
}
