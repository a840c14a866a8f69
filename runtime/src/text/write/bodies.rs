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

/// The text of an op: some writers, and the stretches of them that follow each other.
pub(super) struct Stretches {
    pub writers: Vec<Writer>,
    pub order: Vec<(usize, Range<Mark>)>,
}

pub(super) fn print_stretches(ir: &Ir, op: Op, options: PrintOptions) -> Stretches {
    let mut outer = Printer::new(ir, options);
    outer.names.postponed = Some(Default::default());
    outer.names.start(ir, op, Counters::default());
    outer.op(op);
    outer.text("\n");
    let (functions, mut size) = (&outer.postponed, 0);
    let batches: Vec<&[Postponed]> = functions
        .split_inclusive(|function| {
            size += ir.unit(ir.regions(function.op)[0].unit).ops.len() + 1;
            ir.context().threads_enabled() && size > BATCH_SIZE && std::mem::take(&mut size) > 0
        })
        .collect();
    let print = |batch: &&[Postponed]| print_batch(ir, options, batch);
    let printed: Vec<_> =
        if batches.len() > 1 { batches.par_iter().map(print).collect() } else { batches.iter().map(print).collect() };
    let (mut order, mut outer_start) = (Vec::new(), Mark::default());
    for (index, (batch, (_, ends))) in batches.iter().zip(&printed).enumerate() {
        let mut start = Mark::default();
        for (function, &end) in batch.iter().zip(ends) {
            order.extend([(0, outer_start..function.mark), (index + 1, start..end)]);
            (outer_start, start) = (function.mark, end);
        }
    }
    order.push((0, outer_start..outer.mark()));
    Stretches { writers: std::iter::once(outer.writer).chain(printed.into_iter().map(|it| it.0)).collect(), order }
}

/// Prints functions one after the other, and says where each ends.
fn print_batch(ir: &Ir, options: PrintOptions, batch: &[Postponed]) -> (Writer, Vec<Mark>) {
    let mut printer = Printer::new(ir, options);
    let print = |function: &Postponed| {
        (printer.indent, printer.default_dialect) = (function.indent, function.default_dialect);
        printer.names.start(ir, function.op, function.counters);
        printer.op(function.op);
        printer.mark()
    };
    let ends = batch.iter().map(print).collect();
    (printer.writer, ends)
}
