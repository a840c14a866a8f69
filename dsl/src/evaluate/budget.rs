//! Holds evaluation to the limits on time, memory and depth.

use super::{Evaluated, Evaluator, error};
use crate::sources::Span;
use crate::store::heap::Heap;
use crate::store::value::{Data, Value};
use crate::{limits, stack};

impl Evaluator<'_> {
    /// Longer input may take more steps.
    pub fn allow_for(&mut self, token_count: usize) {
        self.step_limit = self.step_limit.saturating_add(limits::STEPS_PER_TOKEN * token_count);
    }

    /// Counts work, or memory in units of one value.
    #[inline]
    pub fn spend(&mut self, steps: usize, span: Span) -> Evaluated<()> {
        self.steps = self.steps.saturating_add(steps);
        if self.steps > self.step_limit {
            return refuse(
                span,
                format_args!("evaluation takes more than the limit of {} million steps", self.step_limit / 1_000_000),
            );
        }
        Ok(())
    }

    #[inline]
    pub fn check_stack(&self, span: Span) -> Evaluated<()> {
        if stack::is_exhausted() { refuse(span, format_args!("evaluation nests too deeply")) } else { Ok(()) }
    }

    #[inline]
    pub(super) fn check_heap(&self, span: Span) -> Evaluated<()> {
        if self.heap().is_full() { Err(error(span, Heap::refusal())) } else { Ok(()) }
    }

    /// How many values something amounts to.
    pub(super) fn size(&self, data: Data) -> usize {
        self.heap().measure(data).size()
    }

    /// Checks that there may be a value of a size.
    #[inline]
    pub(super) fn allow(&self, size: usize, span: Span) -> Evaluated<()> {
        if size > limits::VALUE_SIZE {
            let (items, mebibytes) = (limits::VALUE_SIZE, (limits::VALUE_SIZE * limits::BYTES_PER_VALUE) >> 20);
            return refuse(
                span,
                format_args!("this is larger than the limit of {items} items or {mebibytes} MiB of text"),
            );
        }
        Ok(())
    }

    /// Accounts for a new value.
    #[inline]
    pub(super) fn made(&mut self, data: Data, span: Span) -> Evaluated {
        let measure = self.heap().measure(data);
        let steps = match data {
            Data::List(list) | Data::Bits(list) => self.heap()[list].len(),
            Data::Dag(dag) => self.heap()[dag].len(),
            _ => measure.size(),
        };
        if measure.depth > limits::VALUE_DEPTH {
            return refuse(
                span,
                format_args!("lists and dags nest deeper than the limit of {} levels", limits::VALUE_DEPTH),
            );
        }
        self.allow(measure.size(), span)?;
        self.check_heap(span)?;
        self.spend(steps, span).map(|()| data.at(span))
    }

    pub(super) fn made_list(&mut self, items: impl IntoIterator<Item = Value>, span: Span) -> Evaluated {
        let list = self.records.heap.list(items);
        self.made(Data::List(list), span)
    }

    pub(super) fn made_bits(&mut self, bits: Vec<Value>, span: Span) -> Evaluated {
        let bits = self.records.heap.list(bits);
        self.made(Data::Bits(bits), span)
    }
}

/// Out of line, so that the checks are small enough to be inlined.
#[cold]
#[inline(never)]
fn refuse<T>(span: Span, message: std::fmt::Arguments) -> Evaluated<T> {
    Err(error(span, message.to_string()))
}
