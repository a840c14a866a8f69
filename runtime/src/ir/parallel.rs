//! Work on many functions, side by side where that pays.

use std::sync::Arc;

use rayon::prelude::*;

use super::handles::UnitId;
use super::storage::Unit;
use super::{Direction, Ir, Op};

/// Below this many ops in all, starting threads costs more than it saves.
const PARALLEL_THRESHOLD: usize = 2000;

/// A function with its storage, and the place for the result.
type Job<'a, T> = (Op, UnitId, &'a mut Unit, &'a mut Option<T>);

impl Ir {
    /// Whether a job on each of `ops`, and on all inside them, is large enough for threads.
    pub(crate) fn is_worth_threads(&self, ops: &[Op]) -> bool {
        let enough = |mut left| ops.iter().any(|&op| self.count_down(op, &mut left));
        self.context.threads_enabled()
            && ops.len() > 1
            && enough(PARALLEL_THRESHOLD)
            && rayon::current_num_threads() > 1
    }

    /// Takes the size of an op from `left`, and says whether that has run out.
    fn count_down(&self, op: Op, left: &mut usize) -> bool {
        *left = left.saturating_sub(1 + self.size_hint(op));
        let blocks = self.regions(op).iter().filter(|it| it.unit == op.unit).flat_map(|&it| self.blocks(it));
        *left == 0 || blocks.flat_map(|block| self.ops(block)).any(|inner| self.count_down(inner, left))
    }

    /// Calls `work` for each of `ops`, which must differ, and returns the results in order. Functions among them run side
    /// by side if the context allows threads; each then sees only its own body as changeable. Other ops run
    /// afterwards, with the whole program.
    pub fn for_each_body<T: Send>(&mut self, ops: &[Op], work: impl Fn(&mut Ir, Op) -> T + Sync) -> Vec<T> {
        let mut results: Vec<Option<T>> = ops.iter().map(|_| None).collect();
        if self.outer.is_none() {
            self.lend_bodies(ops, &mut results, &work);
        }
        results.into_iter().zip(ops).map(|(result, &op)| result.unwrap_or_else(|| work(self, op))).collect()
    }

    /// Fills in the results of those of `ops` that are functions.
    fn lend_bodies<T: Send>(
        &mut self,
        ops: &[Op],
        results: &mut [Option<T>],
        work: &(impl Fn(&mut Ir, Op) -> T + Sync),
    ) {
        let mut functions: Vec<_> =
            ops.iter().zip(results).filter_map(|(&op, result)| Some((self.own_unit(op)?, op, result))).collect();
        if functions.is_empty() {
            return;
        }
        functions.sort_unstable_by_key(|&(id, ..)| id);
        let has_threads = self.is_worth_threads(ops);
        let mut units = std::mem::take(&mut self.units);
        let outer = Arc::new(std::mem::take(&mut units[0]));
        let (mut rest, mut next) = (units.iter_mut(), 0);
        let jobs = functions.into_iter().map(|(id, op, result)| {
            if !has_threads {
                Unit::prefetch_ahead(rest.as_slice(), 0, Direction::Forward);
            }
            let skipped = id.0.checked_sub(std::mem::replace(&mut next, id.0 + 1));
            (op, id, skipped.and_then(|count| rest.nth(count as usize)).expect("the ops must differ"), result)
        });
        let worker = || self.worker(&outer);
        let run = |ir: &mut Ir, (op, id, unit, result): Job<T>| {
            unit.prefetch();
            ir.first_unit = id.0;
            std::mem::swap(&mut ir.units[0], unit);
            *result = Some(work(ir, op));
            std::mem::swap(&mut ir.units[0], unit);
            unit.shrink();
            (!unit.verified.is_current).then_some(op)
        };
        let changed: Vec<Op> = if has_threads {
            jobs.collect::<Vec<_>>().into_par_iter().map_init(worker, run).flatten_iter().collect()
        } else {
            let mut worker = worker();
            jobs.filter_map(|job| run(&mut worker, job)).collect()
        };
        units[0] = Arc::unwrap_or_clone(outer);
        changed.into_iter().for_each(|function| units[0].note_changed_function(function));
        self.units = units;
    }

    /// The parts into which a job on all that is inside `ops` splits: each function in them, and then the rest of each.
    pub(crate) fn scopes(&self, ops: &[Op]) -> Vec<Op> {
        let mut scopes = Vec::new();
        for &op in ops.iter().filter(|&&op| op.is_outer() && !self.has_own_storage(op)) {
            self.walk_scope(op, &mut |inner| scopes.extend(self.has_own_storage(inner).then_some(inner)));
        }
        scopes.extend(ops);
        scopes
    }

    /// Splits a job on all that is inside `op` into scopes: each function in it, side by side, and then the rest.
    /// `work` must stay out of the functions inside its scope, as [`Ir::walk_scope`] does.
    pub fn for_each_scope<T: Send>(&mut self, op: Op, work: impl Fn(&mut Ir, Op) -> T + Sync) -> Vec<T> {
        self.for_each_body(&self.scopes(&[op]), work)
    }

    /// Calls `work` for each of `ops` without changing anything, side by side if that pays.
    pub fn map_in_parallel<T: Send>(&self, ops: &[Op], work: impl Fn(Op) -> T + Sync) -> Vec<T> {
        match self.is_worth_threads(ops) {
            true => ops.par_iter().map(|&op| work(op)).collect(),
            false => ops.iter().map(|&op| work(op)).collect(),
        }
    }
}
