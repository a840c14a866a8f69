//! Functions are printed after all that is around them, in one batch for each thread. Each is named just
//! before it is written, while it is in the cache.

use std::ops::Range;

use rayon::prelude::*;

use super::names::Counters;
use super::{PrintOptions, Printer, Writer};
use crate::ir::{Ir, Op};

/// A thread gets at least about so many ops.
const SMALLEST_BATCH: usize = 4000;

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
    /// The first writer that gets much of the text starts with `buffer`.
    pub(super) fn print(ir: &Ir, op: Op, options: PrintOptions, mut buffer: Vec<u8>) -> Self {
        let mut outer = Printer::new(ir, options);
        outer.names.postponed = (op == ir.root()).then(Vec::new);
        outer.names.start(ir, op, Counters::default());
        if outer.names.postponed.as_ref().is_none_or(Vec::is_empty) {
            outer.out = std::mem::take(&mut buffer);
        }
        outer.op(op);
        outer.text("\n");
        let Printer { writer: outer, postponed, .. } = outer;
        let batches = match &split(ir, &postponed)[..] {
            [only] => vec![Batch::print(ir, options, only, buffer)],
            several => {
                // The text is likely to be about as long as what the buffer held, and growing would copy it.
                let room = 2 * buffer.capacity() / several.len();
                let others = several[1..].iter().map(|_| Vec::with_capacity(room));
                let buffers: Vec<_> = std::iter::once(buffer).chain(others).collect();
                several
                    .par_iter()
                    .zip(buffers)
                    .map(|(batch, buffer)| Batch::print(ir, options, batch, buffer))
                    .collect()
            }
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

/// Cuts the functions into runs of about one size.
fn split<'a>(ir: &Ir, functions: &'a [Postponed]) -> Vec<&'a [Postponed]> {
    let size = |function: &Postponed| ir.slot_count(function.op) + 1;
    let total =
        if ir.context().threads_enabled() && functions.len() > 1 { functions.iter().map(size).sum() } else { 0 };
    if total <= SMALLEST_BATCH {
        return vec![functions];
    }
    let (share, mut taken) = (total.div_ceil(rayon::current_num_threads()).max(SMALLEST_BATCH), 0);
    let is_last = |function: &Postponed| {
        taken += size(function);
        taken >= share && std::mem::take(&mut taken) > 0
    };
    functions.split_inclusive(is_last).collect()
}

impl Batch {
    fn print(ir: &Ir, options: PrintOptions, functions: &[Postponed], buffer: Vec<u8>) -> Self {
        let mut printer = Printer::new(ir, options);
        printer.out = buffer;
        let print = |function: &Postponed| {
            (printer.indent, printer.default_dialect) = (function.indent, function.default_dialect);
            ir.prefetch_body(function.op);
            printer.names.start(ir, function.op, function.counters);
            printer.op(function.op);
            (function.mark, printer.mark())
        };
        Self { functions: functions.iter().map(print).collect(), writer: printer.writer }
    }
}
