//! [`Rewriter`]: a program with a place and a location for new ops.

use std::ops::{Deref, DerefMut};

use super::Furthest;
use super::constants::{Constant, ConstantPool};
use crate::ir::{Attribute, InsertionPoint, Ir, Location, Op, OpDefinition, OpState, Type, Value};

/// What builders and patterns work through. It is also an [`Ir`], so every edit is at hand; the driver learns of
/// them all from the journal.
pub struct Rewriter<'a> {
    ir: &'a mut Ir,
    /// Where the next op goes.
    pub point: InsertionPoint,
    /// Where the next op comes from.
    pub location: Location,
    /// The driver's constants, which are shared and stand at the start of their function.
    pub(super) pool: Option<&'a mut ConstantPool>,
    /// Where failed tests are recorded, while a rule is probed.
    pub(super) probe: Option<&'a Furthest>,
}

impl Deref for Rewriter<'_> {
    type Target = Ir;

    #[inline]
    fn deref(&self) -> &Ir {
        self.ir
    }
}

impl DerefMut for Rewriter<'_> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Ir {
        self.ir
    }
}

impl<'a> Rewriter<'a> {
    /// Builds at a point, with an unknown location.
    pub fn new(ir: &'a mut Ir, point: InsertionPoint) -> Self {
        Self { ir, point, location: Location::Unknown, pool: None, probe: None }
    }

    /// Builds just before an op, with its location.
    #[inline]
    pub fn before(ir: &'a mut Ir, op: Op) -> Self {
        Self { location: ir.location(op), ir, point: InsertionPoint::Before(op), pool: None, probe: None }
    }

    /// The program, to read.
    #[inline]
    pub fn ir(&self) -> &Ir {
        self.ir
    }

    /// Adds the location of `op` to that of the ops that follow.
    #[inline]
    pub fn fuse_location(&mut self, op: Op) {
        self.location = self.ir.fuse_locations(self.location, op);
    }

    /// Makes an op at the point. It gets the rewriter's location unless it has one.
    #[inline]
    pub fn insert(&mut self, state: &mut OpState) -> Op {
        if state.location == Location::Unknown {
            state.location = self.location;
        }
        self.ir.create(self.point, state)
    }

    /// As [`Rewriter::insert`], with the result types that the definition infers.
    ///
    /// # Panics
    /// If it infers none for these operands and attributes.
    #[inline]
    pub fn insert_inferred(&mut self, state: &mut OpState) -> Op {
        assert!(state.infer_result_types(self.ir), "cannot infer the result types of '{}'", state.definition.name);
        self.insert(state)
    }

    /// Erases an op. If the point is just before it, it moves to the place after it.
    #[inline]
    pub fn erase(&mut self, op: Op) {
        self.step_over(op);
        self.ir.erase(op);
    }

    /// Replaces the results of an op with values, and erases it.
    #[inline]
    pub fn replace(&mut self, op: Op, values: &[Value]) {
        self.step_over(op);
        self.ir.replace(op, values);
    }

    #[inline]
    fn step_over(&mut self, op: Op) {
        if self.point == InsertionPoint::Before(op) {
            self.point = self.ir.after(op);
        }
    }

    /// Chooses the op that would make `value` as a `ty`: one of the dialect of `near` if that can, or any other.
    pub fn plan_constant(&self, value: Attribute, ty: Type, near: &OpDefinition) -> Option<Constant> {
        let dialect = near.dialect().as_bytes();
        let is_near = |op: &&&OpDefinition| {
            op.name
                .as_bytes()
                .split_at_checked(dialect.len())
                .is_some_and(|(start, rest)| start == dialect && rest.first() == Some(&b'.'))
        };
        let ops = self.context().constant_ops();
        ops.iter().filter(is_near).chain(ops).find_map(|&op| Constant::plan(op, value, ty))
    }

    /// Chooses the op that would make poison of a type, if the context has one.
    pub fn plan_poison(&self, ty: Type) -> Option<Constant> {
        let op = self.context().poison_op()?;
        Constant::plan(op, op.attributes.first()?.default?(), ty)
    }

    /// The value of a planned constant. Inside the driver, an equal one is used if it exists.
    pub fn constant(&mut self, constant: Constant) -> Value {
        let op = match &mut self.pool {
            Some(pool) => pool.get_or_create(self.ir, self.ir.block_at(self.point), constant, self.location),
            None => self.ir.create(self.point, &mut constant.state(self.location)),
        };
        self.ir.result(op, 0)
    }
}
