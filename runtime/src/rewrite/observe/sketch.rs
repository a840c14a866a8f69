//! Ops in one line each, in time that does not depend on the size of their function. The printer would have to name
//! every value first, and its numbers would shift with each rewrite.

use std::fmt::{Display, Write};

use rustc_hash::FxHashMap;

use crate::diagnostic::Place;
use crate::ir::{Change, Ir, Location, Op, Value};

/// How many items of a list, and how many bytes of an attribute, are shown.
const ITEMS: usize = 8;
const BYTES: usize = 60;

/// The names of values and the places of ops, during one run of the driver.
#[derive(Default)]
pub(super) struct Sketcher {
    names: FxHashMap<Value, String>,
    /// The ops that the run has made, each with the place of the op at which it was made.
    origins: FxHashMap<Op, Place>,
    invented: usize,
}

impl Sketcher {
    /// Learns of the ops that a step at `place` has made.
    pub(super) fn adopt(&mut self, changes: &[Change], place: &Place) {
        for change in changes {
            if let Change::Created(op) = *change {
                self.origins.insert(op, place.clone());
            }
        }
    }

    pub(super) fn place(&self, ir: &Ir, op: Op) -> Place {
        self.origins.get(&op).cloned().unwrap_or_else(|| ir.place(ir.location(op)))
    }

    /// The name of a value in the input if it has one, and otherwise a new one.
    pub(super) fn name(&mut self, ir: &Ir, value: Value) -> String {
        let is_new = ir.defining_op(value).is_some_and(|op| self.origins.contains_key(&op));
        let name = self.names.entry(value).or_insert_with(|| {
            (!is_new && ir.is_defined(value)).then(|| written_name(ir, value)).flatten().unwrap_or_else(|| {
                self.invented += 1;
                format!("%_{}", self.invented)
            })
        });
        name.clone()
    }

    /// The name of a value, or the constant that it is.
    pub(super) fn operand(&mut self, ir: &Ir, value: Value) -> String {
        match ir.is_defined(value).then(|| ir.constant(value)).flatten() {
            Some(constant) => format!("<{}>", shorten(constant)),
            None => self.name(ir, value),
        }
    }

    /// An op without the contents of its regions, and without the attributes that have their defaults.
    pub(super) fn op(&mut self, ir: &Ir, op: Op) -> String {
        let part = |before: &str, items: String, after: &str| {
            if items.is_empty() { items } else { format!("{before}{items}{after}") }
        };
        let declared = ir.definition(op).attributes.iter().zip(ir.attribute_slots(op)).enumerate();
        let declared = declared.filter(|&(slot, _)| !ir.has_default_attribute(op, slot));
        let declared = declared.filter_map(|(_, (definition, &value))| Some((definition.name, value?)));
        let attributes =
            declared.chain(ir.discardable_attributes(op).iter().map(|&(name, value)| (name.as_str(), value)));
        [
            part("", list(ir.results(op).map(|value| self.name(ir, value))), " = "),
            ir.name(op).into(),
            part(" ", list(ir.operands(op).map(|value| self.operand(ir, value))), ""),
            part(" [", list(ir.successors(op).map(|block| format!("^{}", block.slot))), "]"),
            part(" (", list(ir.regions(op).iter().map(|_| "{…}")), ")"),
            part(" {", list(attributes.map(|(name, value)| part("", name.into(), " = ") + &shorten(value))), "}"),
            part(" : ", list(ir.result_types(op).map(shorten)), ""),
        ]
        .concat()
    }
}

/// The location of an argument is at its name, and that of an op is just after `%name =`.
fn written_name(ir: &Ir, value: Value) -> Option<String> {
    let Location::Source(offset) = ir.value_location(value) else { return None };
    let (before, after) = ir.source()?.text().split_at_checked(offset as usize)?;
    let is_letter = |letter: char| letter.is_ascii_alphanumeric() || "%_$.-".contains(letter);
    let name = match ir.defining_op(value) {
        None => after.split(|letter| !is_letter(letter)).next()?,
        Some(op) if ir.results(op).len() > 1 => return None,
        Some(_) => before.trim_end().strip_suffix('=')?.trim_end().rsplit(|letter| !is_letter(letter)).next()?,
    };
    name.starts_with('%').then(|| name.into())
}

fn list(items: impl Iterator<Item = impl Display>) -> String {
    let mut text = String::new();
    for (index, item) in items.take(ITEMS + 1).enumerate() {
        _ = match index {
            0 => write!(text, "{item}"),
            ITEMS => write!(text, ", …"),
            _ => write!(text, ", {item}"),
        };
    }
    text
}

pub(super) fn shorten(thing: impl Display) -> String {
    let text = thing.to_string();
    if text.len() <= BYTES { text } else { format!("{}…", &text[..text.floor_char_boundary(BYTES)]) }
}
