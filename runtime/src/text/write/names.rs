//! The names of values and blocks, as MLIR gives them: a region is numbered before those inside it, which go on
//! from its counters. In custom form they each start from there, so sibling regions reuse names.

use std::fmt::Display;
use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::{Span, Writer};
use crate::ir::{Block, Direction, Ir, Op, OpView, Region, SideTable, Value};
use crate::text::ResultNames;

crate::op_interface! {
    /// The hook behind `getAsmBlockArgumentNames`.
    pub trait NameArguments for AnyNameArguments {
        /// Suggests names for the arguments of the blocks of one of the op's regions.
        fn name_arguments(self, ir: &Ir, region: Region, namer: &mut Namer);
    }
}

/// What a value is called.
#[derive(Clone, Copy, Default)]
struct Label {
    /// Its name or that of its pack, with the `%`. It is empty for a value from outside what is printed.
    name: Span,
    /// Its position in its pack, counted from one, or zero if it is in none.
    member: u32,
}

#[derive(Clone, Copy, Default)]
struct Counters {
    value: u32,
    argument: u32,
    conflict: u32,
}

impl Counters {
    /// Counts on as naming a region in generic form does.
    fn skip(&mut self, ir: &Ir, region: Region) {
        for (number, block) in ir.blocks(region).enumerate() {
            *if number == 0 { &mut self.argument } else { &mut self.value } += ir.arguments(block).len() as u32;
            for view in ir.views(block) {
                self.value += u32::from(view.results().len() > 0);
                view.regions().iter().for_each(|&inner| self.skip(ir, inner));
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
    #[inline(always)]
    fn is_home(&self, value: Value) -> bool {
        self.home.is_some_and(|home| home.unit == value.unit)
    }

    #[inline(always)]
    fn get(&self, value: Value) -> Label {
        if self.is_home(value) { self.at_home[value.slot as usize] } else { self.elsewhere.get(value) }
    }

    #[inline(always)]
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
    /// All names, one after the other.
    text: Writer,
    /// The suggested names of the current region and of those around it, with their hashes.
    in_use: HashTable<(u64, Span)>,
    /// The same, outermost first.
    suggested: Vec<(u64, Span)>,
    /// The regions that wait for the one around them.
    waiting: Vec<(Op, Region)>,
    generic: bool,
    /// If functions are named later, the counters that each starts from, by its unit.
    postponed: Option<Vec<Option<Counters>>>,
}

/// The names that a printer writes. A function is named just before it is written, while it is in the cache.
pub(super) struct Names<'a> {
    pub outer: &'a Namer,
    function: Namer,
    is_in_function: bool,
}

impl<'a> Names<'a> {
    pub(super) fn new(outer: &'a Namer) -> Self {
        Self { outer, function: Namer { generic: outer.generic, ..Namer::default() }, is_in_function: false }
    }

    #[inline(always)]
    pub(super) fn current(&self) -> &Namer {
        if self.is_in_function { &self.function } else { self.outer }
    }

    /// Names the inside of an op with storage of its own, if that was left for now.
    pub(super) fn enter_function(&mut self, ir: &Ir, function: OpView) {
        let unit = function.regions()[0].unit.0 as usize;
        if let Some(&Some(counters)) = self.outer.postponed.as_ref().and_then(|postponed| postponed.get(unit)) {
            self.function.start(ir, function.op(), counters);
            self.is_in_function = true;
        }
    }

    pub(super) fn leave_function(&mut self) {
        self.is_in_function = false;
    }
}

/// Names each group of results as its definition does. This is the default for an op with several groups.
pub fn name_results_after_groups(ir: &Ir, op: Op, namer: &mut Namer) {
    for (index, group) in ir.definition(op).results.groups.iter().enumerate() {
        if let Some(first) = ir.result_group(op, index).next() {
            namer.name_with(first, |writer| writer.text(group.name));
        }
    }
}

fn is_allowed(byte: u8) -> bool {
    byte == b'-' || crate::text::continues_keyword(byte)
}

impl Namer {
    /// Names the values of an op and of all inside it, as in custom form.
    pub(super) fn whole(ir: &Ir, op: Op) -> Self {
        Self::default().started(ir, op)
    }

    /// Names the values of an op and of all inside it, but leaves the functions in a whole program for later.
    pub(super) fn around_functions(ir: &Ir, op: Op, generic: bool) -> Self {
        Self { generic, postponed: (op == ir.root()).then(Vec::new), ..Self::default() }.started(ir, op)
    }

    fn started(mut self, ir: &Ir, root: Op) -> Self {
        self.start(ir, root, Counters::default());
        self
    }

    /// Forgets all names, and names the values of `root` and of all inside it.
    fn start(&mut self, ir: &Ir, root: Op, counters: Counters) {
        self.counters = counters;
        self.text.out.clear();
        self.forget_suggestions(0);
        self.blocks = SideTable::default();
        self.labels.elsewhere = SideTable::default();
        self.labels.at_home.clear();
        // A table for all of a storage would cost too much for one of its many ops.
        self.labels.home = ir.regions(root).first().copied().filter(|_| root == ir.root() || ir.has_own_storage(root));
        if let Some(home) = self.labels.home {
            self.labels.at_home.resize(ir.unit(home.unit).values.len(), Label::default());
        }
        self.name_results(ir, ir.view(root));
        self.waiting.extend(ir.regions(root).iter().map(|&region| (root, region)));
        self.name_waiting_regions(ir, 0);
        self.text.text(Span::PADDING);
    }

    /// Suggests a name for a value. The unnamed results after a result join its pack. A name in use gets a number.
    pub fn name(&mut self, value: Value, name: impl Display) {
        self.name_with(value, |writer| writer.display(name));
    }

    /// As [`Namer::name`], and faster: `write` writes the name.
    #[inline]
    pub fn name_with(&mut self, value: Value, write: impl FnOnce(&mut Writer) -> &mut Writer) {
        let start = self.text.out.len();
        write(self.text.text("%"));
        self.labels.entry(value).name = self.make_unique(start);
    }

    /// Makes the name from `start` on one that can be read and is not in use.
    fn make_unique(&mut self, start: usize) -> Span {
        let out = &mut self.text.out;
        let name = &out[start + 1..];
        if name.is_empty() {
            out.truncate(start);
            return self.next_number();
        }
        let is_number = |digits| str::from_utf8(digits).is_ok_and(|digits| digits.parse::<u32>().is_ok());
        let looks_given = name[0].is_ascii_digit() || name.strip_prefix(b"arg").is_some_and(is_number);
        if looks_given || !name.iter().copied().all(is_allowed) {
            let clean =
                String::from_utf8_lossy(name).replace(|letter| !u8::try_from(letter).is_ok_and(is_allowed), "_");
            out.truncate(start + 1);
            out.extend(looks_given.then_some(b'_').into_iter().chain(clean.bytes()));
        }
        let stem = out.len();
        loop {
            let text = &self.text.out;
            let (hash, span) = (FxBuildHasher.hash_one(&text[start..]), Span::new(start..text.len()));
            let is_same = |&(other, known): &(u64, Span)| other == hash && text[known.range()] == text[start..];
            if self.in_use.find(hash, is_same).is_none() {
                self.in_use.insert_unique(hash, (hash, span), |entry| entry.0);
                self.suggested.push((hash, span));
                return span;
            }
            self.text.out.truncate(stem);
            self.text.text("_").counter(&mut self.counters.conflict);
        }
    }

    fn forget_suggestions(&mut self, kept: usize) {
        if kept == 0 && self.in_use.capacity() < 16 * self.suggested.len() {
            self.in_use.clear();
            self.suggested.clear();
        }
        for known in self.suggested.drain(kept..) {
            _ = self.in_use.find_entry(known.0, |&entry| entry == known).map(|entry| entry.remove());
        }
    }

    #[inline]
    fn next_number(&mut self) -> Span {
        let start = self.text.out.len();
        Span::new(start..self.text.text("%").counter(&mut self.counters.value).out.len())
    }

    #[inline(always)]
    fn name_results(&mut self, ir: &Ir, view: OpView) {
        if !self.generic
            && let Some(ResultNames(hook)) = view.definition().result_names()
        {
            hook(ir, view.op(), self);
        }
        let mut previous = None;
        for result in view.results() {
            match previous.replace(result) {
                _ if !self.labels.get(result).name.is_empty() => {}
                None => self.labels.entry(result).name = self.next_number(),
                Some(previous) => {
                    let pack = self.labels.entry(previous);
                    pack.member = pack.member.max(1);
                    *self.labels.entry(result) = Label { member: pack.member + 1, ..*pack };
                }
            }
        }
    }

    /// Names the waiting regions from `first` on, the last one first.
    fn name_waiting_regions(&mut self, ir: &Ir, first: usize) {
        let start = self.counters;
        while self.waiting.len() > first
            && let Some((op, region)) = self.waiting.pop()
        {
            if !self.generic {
                self.counters = start;
            }
            if op.unit == region.unit || !self.postpone(ir, op, region) {
                self.name_region(ir, op, region);
            }
        }
    }

    /// Leaves the body of a function for later, if its text needs no name from around it, and says whether it did.
    fn postpone(&mut self, ir: &Ir, op: Op, region: Region) -> bool {
        let view = ir.view(op);
        let stands_alone =
            self.in_use.is_empty() && view.operands().len() + view.results().len() + view.successors().len() == 0;
        let Some(postponed) = self.postponed.as_mut().filter(|_| stands_alone) else { return false };
        let unit = region.unit.0 as usize;
        postponed.resize(postponed.len().max(unit + 1), None);
        postponed[unit].get_or_insert(self.counters);
        if self.generic {
            ir.prefetch_body(region, Direction::Backward);
            self.counters.skip(ir, region);
        }
        true
    }

    fn name_region(&mut self, ir: &Ir, parent: Op, region: Region) {
        let (outer_names, outer_regions) = (self.suggested.len(), self.waiting.len());
        if !self.generic
            && let Some(parent) = ir.interface::<AnyNameArguments>(parent)
        {
            parent.name_arguments(ir, region, self);
        }
        for (number, block) in ir.blocks(region).enumerate() {
            if number > 0 {
                *self.blocks.entry(block) = number as u32;
            }
            for argument in ir.arguments(block) {
                let start = self.text.out.len();
                self.labels.entry(argument).name = match number {
                    _ if !self.labels.get(argument).name.is_empty() => continue,
                    0 => Span::new(start..self.text.text("%arg").counter(&mut self.counters.argument).out.len()),
                    _ => self.next_number(),
                };
            }
            for view in ir.views(block) {
                self.name_results(ir, view);
                view.regions().iter().for_each(|&inner| self.waiting.push((view.op(), inner)));
            }
        }
        self.name_waiting_regions(ir, outer_regions);
        self.forget_suggestions(outer_names);
    }

    /// Writes the name of a value, with its position if it is in a pack.
    #[inline(always)]
    pub(super) fn write_value(&self, writer: &mut Writer, value: Value) {
        match self.labels.get(value) {
            Label { name, member: 0 } if !name.is_empty() => writer.copy(&self.text.out, name),
            label => self.write_unusual(writer, label),
        }
    }

    #[cold]
    fn write_unusual(&self, writer: &mut Writer, Label { name, member }: Label) {
        writer.copy(&self.text.out, name);
        match member {
            0 => writer.text("<<UNKNOWN SSA VALUE>>"),
            _ => writer.text("#").integer(member - 1),
        };
    }

    /// Writes `%0, %1:2 = ` for the results of an op.
    #[inline(always)]
    pub(super) fn write_results(&self, writer: &mut Writer, mut results: impl ExactSizeIterator<Item = Value>) {
        if results.len() > 1 {
            self.write_packs(writer, results);
        } else if let Some(only) = results.next() {
            writer.copy(&self.text.out, self.labels.get(only).name);
            writer.text(" = ");
        }
    }

    fn write_packs(&self, writer: &mut Writer, results: impl Iterator<Item = Value>) {
        let mut labels = results.map(|result| self.labels.get(result));
        let mut next = labels.next();
        while let Some(Label { name, member }) = next {
            next = labels.next();
            if next.is_none_or(|next| next.member != member + 1 || member == 0) {
                writer.copy(&self.text.out, name);
                if member > 0 {
                    writer.text(":").integer(member);
                }
                _ = if next.is_some() { writer.text(", ") } else { writer.text(" = ") };
            }
        }
    }

    pub(super) fn block_number(&self, block: Block) -> u32 {
        self.blocks.get(block)
    }
}
