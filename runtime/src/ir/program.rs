//! [`Ir`], the owner of a program.

use std::sync::Arc;

use super::handles::{NONE, UnitId};
use super::storage::{BlockData, OpData, RegionData, Unit, ValueData};
use super::{Block, Change, Context, Op, Region, Resource, Value};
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
    pub(super) resources: Option<Arc<[Resource]>>,
    /// The units that may be changed, numbered from `first_unit`.
    pub(super) units: Vec<Unit>,
    pub(super) first_unit: u32,
    /// The outer unit, while this `Ir` owns only one function.
    pub(super) outer: Option<Arc<Unit>>,
    pub(super) journal: Option<Vec<Change>>,
    /// Empty pools with room, for the next function to grow in.
    pub(super) spare: Unit,
    root: Op,
}

impl Ir {
    /// Only the block that will hold the root.
    pub(crate) fn without_root(context: &Context, source: Option<Arc<Source>>) -> Self {
        let mut unit = Unit::default();
        unit.regions.push(RegionData { parent: None, first: NONE, last: NONE, depth: 0 });
        let mut ir = Self::with_unit(context.clone(), source, unit);
        ir.append_block(Region { unit: UnitId::OUTER, slot: 0 }, &[]);
        ir
    }

    fn with_unit(context: Context, source: Option<Arc<Source>>, unit: Unit) -> Self {
        let (units, spare) = (vec![unit], Unit::default());
        Self {
            context,
            source,
            resources: None,
            units,
            first_unit: 0,
            outer: None,
            journal: None,
            spare,
            root: Op::DANGLING,
        }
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

    /// Takes the text that the program was read from, unless something else holds it too.
    pub(crate) fn take_text(&mut self) -> String {
        self.source.take().and_then(Arc::into_inner).map(Source::into_text).unwrap_or_default()
    }

    /// Whether the regions of `op` have storage of their own, as those of a function do.
    #[inline]
    pub fn has_own_storage(&self, op: Op) -> bool {
        self.own_unit(op).is_some()
    }

    #[inline]
    pub(super) fn own_unit(&self, op: Op) -> Option<UnitId> {
        self.regions(op).first().map(|region| region.unit).filter(|&unit| unit != op.unit)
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
        self.unit_and_journal(id).0
    }

    /// Every edit gets its unit here.
    #[inline(always)]
    pub(super) fn unit_and_journal(&mut self, id: UnitId) -> (&mut Unit, Option<&mut Vec<Change>>) {
        let index = id.0.wrapping_sub(self.first_unit) as usize;
        if self.units.get(index).expect("only the body of the current function may be changed here").verified.is_current
        {
            self.note_first_edit(index);
        }
        (&mut self.units[index], self.journal.as_mut())
    }

    /// An `Ir` for a thread to lend functions to.
    pub(super) fn worker(&self, outer: &Arc<Unit>) -> Self {
        let worker = Self::with_unit(self.context.clone(), self.source.clone(), Unit::default());
        Self { outer: Some(outer.clone()), resources: self.resources.clone(), root: self.root, ..worker }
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
