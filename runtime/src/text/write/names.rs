//! The names of values and blocks, as MLIR gives them: a region is numbered before those inside it, which go on
//! from its counters. In custom form they each start from there, so sibling regions reuse names.

use std::fmt::{Display, Write};
use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::Writer;
use crate::ir::{Block, Ir, Op, Region, SideTable, Value};

#[derive(Clone, Copy, Default, PartialEq)]
enum Label {
    /// The value is defined outside what is printed.
    #[default]
    Missing,
    Number(u32),
    Argument(u32),
    /// A position in the list of suggested names.
    Suggested(u32),
    /// A later result of a pack, and how far back the first one is.
    Member(u32),
}

#[derive(Clone, Copy, Default)]
pub(super) struct Counters {
    value: u32,
    argument: u32,
    conflict: u32,
}

impl Counters {
    /// Counts on as naming a region in generic form does.
    fn skip(&mut self, ir: &Ir, region: Region) {
        for (number, block) in ir.blocks(region).enumerate() {
            *if number == 0 { &mut self.argument } else { &mut self.value } += ir.arguments(block).len() as u32;
            for op in ir.ops(block) {
                self.value += u32::from(ir.results(op).len() > 0);
                ir.regions(op).iter().for_each(|&inner| self.skip(ir, inner));
            }
        }
    }
}

/// The label of each value. Most are in the storage of one function, whose table is used again for the next.
#[derive(Default)]
struct Labels {
    home: Option<Region>,
    at_home: Vec<Label>,
    elsewhere: SideTable<Value, Label>,
}

impl Labels {
    #[inline]
    fn is_home(&self, value: Value) -> bool {
        self.home.is_some_and(|home| home.unit == value.unit)
    }

    #[inline]
    fn get(&self, value: Value) -> Label {
        match self.is_home(value) {
            true => self.at_home.get(value.slot as usize).copied().unwrap_or_default(),
            false => self.elsewhere.get(value),
        }
    }

    #[inline]
    fn entry(&mut self, value: Value) -> &mut Label {
        if self.is_home(value) { &mut self.at_home[value.slot as usize] } else { self.elsewhere.entry(value) }
    }
}

/// Gives values their names. An op's hook suggests some through [`Namer::name`].
#[derive(Default)]
pub struct Namer {
    labels: Labels,
    blocks: SideTable<Block, u32>,
    counters: Counters,
    /// The suggested names one after the other, and where each ends.
    text: String,
    ends: Vec<u32>,
    /// The suggested names of the current region and of those around it.
    in_use: HashTable<u32>,
    pub(super) generic: bool,
    /// If functions are named later, the counters that each starts from.
    pub(super) postponed: Option<FxHashMap<Op, Counters>>,
}

fn suggested<'a>(text: &'a str, ends: &[u32], index: u32) -> &'a str {
    let start = index.checked_sub(1).map_or(0, |previous| ends[previous as usize]);
    &text[start as usize..ends[index as usize] as usize]
}

/// Names each group of results as its definition does. This is the default for an op with several groups.
pub fn name_results_after_groups(ir: &Ir, op: Op, namer: &mut Namer) {
    for (index, group) in ir.definition(op).results.groups.iter().enumerate() {
        if let Some(first) = ir.result_group(op, index).next() {
            namer.name(first, group.name);
        }
    }
}

impl Namer {
    /// Forgets all names, and names the values of `root` and of all inside it.
    pub(super) fn start(&mut self, ir: &Ir, root: Op, counters: Counters) {
        self.counters = counters;
        self.text.clear();
        self.ends.clear();
        self.in_use.clear();
        self.blocks = SideTable::default();
        self.labels.elsewhere = SideTable::default();
        self.labels.at_home.clear();
        // A table for all of a storage would cost too much for one of its many ops.
        self.labels.home = ir.regions(root).first().copied().filter(|_| root == ir.root() || ir.has_own_storage(root));
        if let Some(home) = self.labels.home {
            self.labels.at_home.resize(ir.unit(home.unit).values.len(), Label::Missing);
        }
        self.name_results(ir, root);
        if self.labels.home.is_some_and(|home| home.unit != root.unit) {
            self.postponed = None;
        }
        self.name_regions(ir, ir.regions(root));
    }

    /// Suggests a name for a result. The unnamed results after it join its pack. A name in use gets a number.
    pub fn name(&mut self, value: Value, name: impl Display) {
        let start = self.text.len();
        write!(self.text, "{name}").expect("a string takes any text");
        let is_allowed = |letter: char| letter.is_ascii_alphanumeric() || "$._-".contains(letter);
        let name = &self.text[start..];
        if name.is_empty() {
            *self.labels.entry(value) = self.next_number();
            return;
        }
        let is_argument_name = name.strip_prefix("arg").is_some_and(|rest| rest.parse::<u32>().is_ok());
        if name.starts_with(|first: char| first.is_ascii_digit()) || is_argument_name || !name.chars().all(is_allowed) {
            let clean = name.replace(|letter| !is_allowed(letter), "_");
            self.text.truncate(start);
            self.text.push_str(if clean.starts_with(|first: char| first.is_ascii_digit()) || is_argument_name {
                "_"
            } else {
                ""
            });
            self.text.push_str(&clean);
        }
        let stem = self.text.len();
        let hash = loop {
            let (name, text, ends) = (&self.text[start..], &self.text, &self.ends);
            let hash = FxBuildHasher.hash_one(name);
            if self.in_use.find(hash, |&index| suggested(text, ends, index) == name).is_none() {
                break hash;
            }
            self.text.truncate(stem);
            self.text.push('_');
            self.text.push_str(itoa::Buffer::new().format(self.counters.conflict));
            self.counters.conflict += 1;
        };
        let index = self.ends.len() as u32;
        self.ends.push(self.text.len() as u32);
        self.in_use
            .insert_unique(hash, index, |&index| FxBuildHasher.hash_one(suggested(&self.text, &self.ends, index)));
        *self.labels.entry(value) = Label::Suggested(index);
    }

    fn next_number(&mut self) -> Label {
        self.counters.value += 1;
        Label::Number(self.counters.value - 1)
    }

    #[inline]
    fn name_results(&mut self, ir: &Ir, op: Op) {
        if let Some(hook) = ir.definition(op).result_names.filter(|_| !self.generic) {
            hook(ir, op, self);
        }
        let mut distance = 0;
        for (index, result) in ir.results(op).enumerate() {
            distance = if self.labels.get(result) != Label::Missing || index == 0 { 0 } else { distance + 1 };
            if self.labels.get(result) == Label::Missing {
                *self.labels.entry(result) = if index == 0 { self.next_number() } else { Label::Member(distance) };
            }
        }
    }

    fn name_regions(&mut self, ir: &Ir, regions: &[Region]) {
        let start = self.counters;
        for &region in regions.iter().rev() {
            if !self.generic {
                self.counters = start;
            }
            if !self.postpone(ir, region) {
                self.name_region(ir, region);
            }
        }
    }

    /// Leaves the body of a function for later, if its text needs no name from around it, and says whether it did.
    fn postpone(&mut self, ir: &Ir, region: Region) -> bool {
        let (Some(postponed), Some(op)) = (&mut self.postponed, ir.region_parent(region)) else { return false };
        let stands_alone = || ir.operands(op).len() + ir.results(op).len() + ir.successors(op).len() == 0;
        if op.unit == region.unit || !self.in_use.is_empty() || !stands_alone() {
            return false;
        }
        postponed.entry(op).or_insert(self.counters);
        if self.generic {
            self.counters.skip(ir, region);
        }
        true
    }

    fn name_region(&mut self, ir: &Ir, region: Region) {
        let (first_name, mut inner) = (self.ends.len() as u32, Vec::new());
        for (number, block) in ir.blocks(region).enumerate() {
            if number > 0 {
                *self.blocks.entry(block) = number as u32;
            }
            for argument in ir.arguments(block) {
                *self.labels.entry(argument) = if number == 0 {
                    self.counters.argument += 1;
                    Label::Argument(self.counters.argument - 1)
                } else {
                    self.next_number()
                };
            }
            for op in ir.ops(block) {
                self.name_results(ir, op);
                inner.extend_from_slice(ir.regions(op));
            }
        }
        let own_names = first_name..self.ends.len() as u32;
        self.name_regions(ir, &inner);
        for index in own_names {
            let hash = FxBuildHasher.hash_one(suggested(&self.text, &self.ends, index));
            if let Ok(entry) = self.in_use.find_entry(hash, |&other| other == index) {
                entry.remove();
            }
        }
    }

    /// Whether the value is a later result of a pack.
    #[inline]
    pub(super) fn is_member(&self, value: Value) -> bool {
        matches!(self.labels.get(value), Label::Member(_))
    }

    /// Writes the name of the value's pack, and gives the value's position in it.
    #[inline]
    pub(super) fn write_pack(&self, writer: &mut Writer, value: Value) -> u32 {
        match self.labels.get(value) {
            Label::Missing => writer.text("<<UNKNOWN SSA VALUE>>"),
            Label::Number(number) => writer.text("%").integer(number),
            Label::Argument(number) => writer.text("%arg").integer(number),
            Label::Suggested(index) => writer.text("%").text(suggested(&self.text, &self.ends, index)),
            Label::Member(distance) => {
                return distance + self.write_pack(writer, Value { slot: value.slot - distance, ..value });
            }
        };
        0
    }

    /// Writes the name of a value, with its position if it is in a pack.
    #[inline]
    pub(super) fn write_value(&self, writer: &mut Writer, value: Value) {
        let index = self.write_pack(writer, value);
        if index > 0 || self.is_member(Value { slot: value.slot + 1, ..value }) {
            writer.text("#").integer(index);
        }
    }

    pub(super) fn block_number(&self, block: Block) -> u32 {
        self.blocks.get(block)
    }
}
