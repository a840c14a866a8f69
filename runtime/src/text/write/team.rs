//! Printing on several threads. They take turns at the ops of a long block, each with a printer of its own, so the
//! text is made of stretches of several buffers.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

use super::{Namer, PrintOptions, Printer, Writer};
use crate::ir::{Ir, Op};

/// A block with fewer ops is not shared out if modules are among them, since one of those may hold most of the work.
const MANY_OPS: usize = 8;

/// Deeper blocks are not shared out, since each thread would need a large stack.
const DEEPEST: usize = 8;

/// Into how many runs the ops are cut for each thread, so that all finish at about the same time.
const RUNS_FOR_EACH: usize = 16;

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

/// A piece of the text.
struct Stretch {
    /// The position of its printer: the leader, and then the helpers.
    author: usize,
    marks: Range<Mark>,
}

/// What the leading printer knows of the others.
#[derive(Default)]
pub(super) struct Team<'a> {
    helpers: Vec<Printer<'a>>,
    stretches: Vec<Stretch>,
    /// From where the leader has been writing alone.
    start: Mark,
}

/// The text of an op.
pub(super) struct Stretches {
    writers: Vec<Writer>,
    in_order: Vec<Stretch>,
}

impl Stretches {
    /// The leader writes to `buffer`.
    pub(super) fn print(ir: &Ir, op: Op, options: PrintOptions, buffer: Vec<u8>) -> Self {
        let names = Namer::around_functions(ir, op, options.generic);
        let mut leader = Printer::new(ir, &names, options);
        leader.out = buffer;
        leader.team = (op == ir.root() && ir.context().threads_enabled()).then(Box::default);
        leader.op(op);
        leader.text("\n");
        let Team { helpers, mut stretches, start } = *leader.team.take().unwrap_or_default();
        stretches.push(Stretch { author: 0, marks: start..leader.mark() });
        let writers = std::iter::once(leader).chain(helpers).map(|printer| printer.writer).collect();
        Self { writers, in_order: stretches }
    }

    /// The stretches in the order of the text.
    pub(super) fn iter(&self) -> impl Iterator<Item = (&Writer, Range<Mark>)> {
        self.in_order.iter().map(|stretch| (&self.writers[stretch.author], stretch.marks.clone()))
    }

    pub(super) fn text_length(&self) -> usize {
        self.writers.iter().map(|writer| writer.out.len()).sum()
    }

    #[cfg(feature = "tool")]
    pub(super) fn gap_count(&self) -> usize {
        self.writers.iter().map(|writer| writer.scope.gaps.len()).sum()
    }

    pub(super) fn use_count(&self) -> usize {
        self.writers.iter().map(|writer| writer.scope.uses.len()).sum()
    }
}

impl Printer<'_> {
    /// Writes each of `ops` on a line of its own with the help of other threads if that pays, and says whether it did.
    pub(super) fn share_out(&mut self, ops: &[Op]) -> bool {
        let ir = self.ir();
        let is_module = |&op: &Op| !ir.regions(op).is_empty() && !ir.has_own_storage(op);
        let pays = (ops.len() >= MANY_OPS || !ops.iter().any(is_module))
            && ops.first().is_some_and(|&op| ir.depth(ir.block_of(op)) <= DEEPEST)
            && ir.is_worth_threads(ops);
        let Some(mut team) = self.team.take_if(|_| pays) else { return false };
        let threads = rayon::current_num_threads();
        team.helpers.resize_with(threads - 1, || {
            let mut helper = Printer::new(ir, self.names.outer, self.options);
            // The text is likely to be about as long as what the leader's buffer held, and growing would copy it.
            helper.out.reserve(2 * self.out.capacity() / threads);
            helper
        });
        team.stretches.push(Stretch { author: 0, marks: team.start..self.mark() });
        let (runs, next) = (ops.chunks(ops.len().div_ceil(RUNS_FOR_EACH * threads)), AtomicUsize::new(0));
        let surroundings = (self.indent, self.default_dialect);
        let take_turns = |(author, printer): (usize, &mut Self)| {
            (printer.indent, printer.default_dialect) = surroundings;
            let turns = std::iter::from_fn(|| {
                let (turn, start) = (next.fetch_add(1, Ordering::Relaxed), printer.mark());
                runs.clone().nth(turn)?.iter().for_each(|&op| printer.newline().op(op));
                Some((turn, Stretch { author, marks: start..printer.mark() }))
            });
            turns.collect::<Vec<_>>()
        };
        let printers: Vec<_> = std::iter::once(&mut *self).chain(&mut team.helpers).collect();
        let mut turns: Vec<_> = printers.into_par_iter().enumerate().flat_map_iter(take_turns).collect();
        turns.sort_unstable_by_key(|&(turn, _)| turn);
        team.stretches.extend(turns.into_iter().map(|(_, stretch)| stretch));
        team.start = self.mark();
        self.team = Some(team);
        true
    }
}
