//! [`Ir`], the owner of a program, and how it lends each function to a thread of its own.

use std::sync::Arc;

use rayon::prelude::*;

use super::handles::{NONE, UnitId};
use super::storage::{BlockData, OpData, RegionData, Unit, ValueData};
use super::{Block, Change, Context, InsertionPoint, Op, OpHandle, OpState, Region, Value};
use crate::builtin;
use crate::diagnostic::Source;

/// A program: one `builtin.module` and all that is inside it. Every read and edit goes through this type.
///
/// The body of each function (an op that is isolated from above, and is no symbol table) has storage of its own.
/// Ops cannot be moved between functions, only cloned. While [`Ir::for_each_body`] runs, each call sees an `Ir`
/// that owns one body, and can read but not change what lies outside all functions.
///
/// Using a handle to an erased op or block, or making an op use a value of another function, panics.
#[derive(Clone)]
pub struct Ir {
    pub(super) context: Context,
    pub(super) source: Option<Arc<Source>>,
    /// The units that may be changed, numbered from `first_unit`.
    pub(super) units: Vec<Unit>,
    pub(super) first_unit: u32,
    /// The outer unit, while this `Ir` owns only one function.
    pub(super) outer: Option<Arc<Unit>>,
    pub(super) journal: Option<Vec<Change>>,
    root: Op,
}

/// Below this many ops in all, starting threads costs more than it saves.
const PARALLEL_THRESHOLD: usize = 2000;

impl Ir {
    /// An empty module.
    pub fn new(context: &Context) -> Self {
        let mut ir = Self::without_root(context, None);
        let top = ir.top_block();
        let body = ir.create_region(top, builtin::ModuleOp::DEFINITION);
        ir.append_block(body, &[]);
        let mut state = OpState::new(builtin::ModuleOp::DEFINITION);
        state.regions.push(body);
        ir.root = ir.create(InsertionPoint::End(top), &mut state);
        ir
    }

    /// Only the block that will hold the root.
    pub(crate) fn without_root(context: &Context, source: Option<Arc<Source>>) -> Self {
        let mut unit = Unit::default();
        unit.regions.push(RegionData { parent: None, first: NONE, last: NONE, depth: 0 });
        let (context, units) = (context.clone(), vec![unit]);
        let mut ir = Self { context, source, units, first_unit: 0, outer: None, journal: None, root: Op::DANGLING };
        ir.append_block(Region { unit: UnitId::OUTER, slot: 0 }, &[]);
        ir
    }

    pub(crate) fn top_block(&self) -> Block {
        Block { unit: UnitId::OUTER, slot: 0 }
    }

    pub(crate) fn set_root(&mut self, root: Op) {
        self.root = root;
    }

    /// The outermost module.
    pub fn root(&self) -> Op {
        self.root
    }

    /// The dialects and rules that the program was made with.
    pub fn context(&self) -> &Context {
        &self.context
    }

    /// The text that the program was read from.
    pub fn source(&self) -> Option<&Arc<Source>> {
        self.source.as_ref()
    }

    /// Whether the regions of `op` have storage of their own, as those of a function do.
    pub fn has_own_storage(&self, op: Op) -> bool {
        self.regions(op).first().is_some_and(|region| region.unit != op.unit)
    }

    /// Calls `work` for each of `ops`, which must differ, and returns the results in order. Functions among them run side
    /// by side if the context allows threads; each then sees only its own body as changeable. Other ops run
    /// afterwards, with the whole program.
    pub fn for_each_body<T: Send>(&mut self, ops: &[Op], work: impl Fn(&mut Ir, Op) -> T + Sync) -> Vec<T> {
        let own_unit = |op: Op| self.regions(op).first().map(|region| region.unit).filter(|&unit| unit != op.unit);
        let units: Vec<Option<UnitId>> = ops.iter().map(|&op| own_unit(op).filter(|_| self.outer.is_none())).collect();
        let mut results: Vec<Option<T>> = ops.iter().map(|_| None).collect();
        if units.iter().any(Option::is_some) {
            let outer = Arc::new(std::mem::take(&mut self.units[0]));
            let mut jobs: Vec<_> = (ops.iter().zip(&units).zip(&mut results))
                .filter_map(|((&op, &id), result)| {
                    Some((op, id?, std::mem::take(&mut self.units[id?.0 as usize]), result))
                })
                .collect();
            let worker = || Ir {
                context: self.context.clone(),
                source: self.source.clone(),
                units: vec![Unit::default()],
                first_unit: 0,
                outer: Some(outer.clone()),
                journal: None,
                root: self.root,
            };
            let run = |ir: &mut Ir, (op, id, unit, result): &mut (Op, UnitId, Unit, &mut Option<T>)| {
                ir.first_unit = id.0;
                std::mem::swap(&mut ir.units[0], unit);
                **result = Some(work(ir, *op));
                std::mem::swap(&mut ir.units[0], unit);
            };
            let size: usize = jobs.iter().map(|(_, _, unit, _)| unit.ops.len()).sum();
            if self.context.threads_enabled() && jobs.len() > 1 && size > PARALLEL_THRESHOLD {
                jobs.par_iter_mut().for_each_init(worker, run);
            } else {
                let mut ir = worker();
                jobs.iter_mut().for_each(|job| run(&mut ir, job));
            }
            jobs.into_iter().for_each(|(_, id, unit, _)| self.units[id.0 as usize] = unit);
            self.units[0] = Arc::unwrap_or_clone(outer);
        }
        results.into_iter().zip(ops).map(|(result, &op)| result.unwrap_or_else(|| work(self, op))).collect()
    }

    /// Splits a job on all that is inside `op` into scopes: each function in it, side by side, and then the rest.
    /// `work` must stay out of the functions inside its scope, as [`Ir::walk_scope`] does.
    pub fn for_each_scope<T: Send>(&mut self, op: Op, work: impl Fn(&mut Ir, Op) -> T + Sync) -> Vec<T> {
        let mut scopes = Vec::new();
        if op.unit == UnitId::OUTER && !self.has_own_storage(op) {
            self.walk_scope(op, &mut |inner| scopes.extend(self.has_own_storage(inner).then_some(inner)));
        }
        scopes.push(op);
        self.for_each_body(&scopes, work)
    }

    /// Calls `work` for each of `ops` without changing anything, side by side if that pays.
    pub fn map_in_parallel<T: Send>(&self, ops: &[Op], work: impl Fn(Op) -> T + Sync) -> Vec<T> {
        let bodies = ops.iter().filter_map(|&op| self.regions(op).first().filter(|body| body.unit != op.unit));
        let size = || bodies.map(|body| self.unit(body.unit).ops.len()).sum::<usize>();
        if self.context.threads_enabled() && ops.len() > 1 && size() > PARALLEL_THRESHOLD {
            ops.par_iter().map(|&op| work(op)).collect()
        } else {
            ops.iter().map(|&op| work(op)).collect()
        }
    }

    #[inline(always)]
    pub(crate) fn unit(&self, id: UnitId) -> &Unit {
        match self.units.get(id.0.wrapping_sub(self.first_unit) as usize) {
            Some(unit) => unit,
            None => self.borrowed_unit(id),
        }
    }

    #[cold]
    fn borrowed_unit(&self, id: UnitId) -> &Unit {
        match &self.outer {
            Some(outer) if id == UnitId::OUTER => outer,
            _ => panic!("the handle belongs to another function or program"),
        }
    }

    #[inline(always)]
    pub(crate) fn unit_mut(&mut self, id: UnitId) -> &mut Unit {
        self.units
            .get_mut(id.0.wrapping_sub(self.first_unit) as usize)
            .expect("only the body of the current function may be changed here")
    }

    /// Whether `op` may be changed. While functions run side by side, only the ops of the current body may.
    pub fn can_change(&self, op: Op) -> bool {
        (op.unit.0.wrapping_sub(self.first_unit) as usize) < self.units.len()
    }

    #[inline(always)]
    pub(super) fn op_data(&self, op: Op) -> &OpData {
        let data = &self.unit(op.unit).ops[op.slot as usize];
        assert!(data.block != NONE, "the op has been erased");
        data
    }

    #[inline(always)]
    pub(super) fn value_data(&self, value: Value) -> &ValueData {
        &self.unit(value.unit).values[value.slot as usize]
    }

    #[inline(always)]
    pub(super) fn block_data(&self, block: Block) -> &BlockData {
        let data = &self.unit(block.unit).blocks[block.slot as usize];
        assert!(!data.erased, "the block has been erased");
        data
    }

    #[inline(always)]
    pub(super) fn region_data(&self, region: Region) -> &RegionData {
        &self.unit(region.unit).regions[region.slot as usize]
    }
}
