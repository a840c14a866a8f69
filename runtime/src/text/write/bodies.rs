//! Functions are printed after all that is around them, in batches that can run side by side. Each is named just
//! before it is written, while it is in the cache.

use std::ops::Range;

use rayon::prelude::*;

use super::names::Counters;
use super::{PrintOptions, Printer, Writer};
use crate::ir::{Ir, Op};

/// About how many ops a thread prints at a time.
const BATCH_SIZE: usize = 4000;

/// How far a [`Writer`] has come.
#[derive(Clone, Copy, Default)]
pub(super) struct Mark {
    pub text: usize,
    pub gaps: usize,
    pub uses: usize,
}

impl Writer {
    pub(super) fn mark(&self) -> Mark {
        Mark { text: self.out.len(), gaps: self.scope.gaps.len(), uses: self.scope.uses.len() }
    }
}

/// A function that is still to be printed, and the state of the printer where it belongs.
pub(super) struct Postponed {
    pub op: Op,
    pub mark: Mark,
    pub counters: Counters,
    pub indent: usize,
    pub default_dialect: &'static str,
}

/// The text of an op: that of all around the functions, and that of the functions, which go into it.
pub(super) struct Stretches {
    outer: Writer,
    batches: Vec<Batch>,
}

/// The text of some functions.
struct Batch {
    writer: Writer,
    /// For each: where it belongs in the outer text, and where it ends in this one.
    functions: Vec<(Mark, Mark)>,
}

impl Stretches {
    /// If one writer will get most of the text, it starts with `buffer`.
    pub(super) fn print(ir: &Ir, op: Op, options: PrintOptions, mut buffer: Vec<u8>) -> Self {
        let mut outer = Printer::new(ir, options);
        outer.names.postponed = (op == ir.root()).then(Vec::new);
        outer.names.start(ir, op, Counters::default());
        if outer.names.postponed.as_ref().is_none_or(Vec::is_empty) {
            outer.out = std::mem::take(&mut buffer);
        }
        outer.op(op);
        outer.text("\n");
        let (Printer { writer: outer, postponed, .. }, mut size) = (outer, 0);
        let is_last = |function: &Postponed| {
            size += ir.slot_count(function.op) + 1;
            size > BATCH_SIZE && std::mem::take(&mut size) > 0
        };
        let batches: Vec<&[Postponed]> = match ir.context().threads_enabled() {
            true => postponed.split_inclusive(is_last).collect(),
            false => Vec::new(),
        };
        let batches = if batches.len() > 1 {
            drop(buffer);
            batches.par_iter().map_init(|| Printer::new(ir, options), |printer, batch| printer.batch(batch)).collect()
        } else {
            let mut printer = Printer::new(ir, options);
            printer.out = buffer;
            vec![printer.batch(&postponed)]
        };
        Self { outer, batches }
    }

    /// The stretches in the order of the text.
    pub(super) fn iter(&self) -> impl Iterator<Item = (&Writer, Range<Mark>)> {
        let functions = self.batches.iter().flat_map(|Batch { writer, functions }| {
            let mut start = Mark::default();
            functions.iter().map(move |&(place, end)| (place, writer, std::mem::replace(&mut start, end)..end))
        });
        let (last, mut start) = (self.outer.mark(), Mark::default());
        functions.chain([(last, &self.outer, last..last)]).flat_map(move |(place, writer, marks)| {
            [(&self.outer, std::mem::replace(&mut start, place)..place), (writer, marks)]
        })
    }

    fn writers(&self) -> impl Iterator<Item = &Writer> {
        self.batches.iter().map(|batch| &batch.writer).chain([&self.outer])
    }

    pub(super) fn text_length(&self) -> usize {
        self.writers().map(|writer| writer.out.len()).sum()
    }

    pub(super) fn use_count(&self) -> usize {
        self.writers().map(|writer| writer.scope.uses.len()).sum()
    }
}

impl Printer<'_> {
    /// Prints functions one after the other, and gives their text away.
    fn batch(&mut self, batch: &[Postponed]) -> Batch {
        let print = |function: &Postponed| {
            (self.indent, self.default_dialect) = (function.indent, function.default_dialect);
            self.ir().prefetch_body(function.op);
            self.names.start(self.ir(), function.op, function.counters);
            self.op(function.op);
            (function.mark, self.mark())
        };
        let functions = batch.iter().map(print).collect();
        let next = Writer { type_texts: std::mem::take(&mut self.type_texts), ..Writer::with_gaps(self.options) };
        Batch { writer: std::mem::replace(&mut self.writer, next), functions }
    }
}
