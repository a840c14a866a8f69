//! [`BufferRewriter`]: the public rewriter, with what all ops need to make and convert buffers.

use std::ops::{Deref, DerefMut};

use foldry::prelude::*;
use rustc_hash::FxHashMap;

use crate::bufferization::Facts;
use crate::{arith, memref};

/// What an op is bufferized through. It is also a [`Rewriter`], which builds just before the op.
pub struct BufferRewriter<'a> {
    rewriter: Rewriter<'a>,
    /// What is known of the whole program.
    pub facts: &'a Facts,
    pub(super) op: Op,
    pub(super) destinations: smallvec::SmallVec<[Option<Value>; 4]>,
    /// Allocations that are erased at the end if nothing uses them.
    pub(super) spare: Vec<Op>,
    /// The first allocation of each type in each memory space, to model others on.
    allocations: FxHashMap<(Type, Option<Attribute>), OpState>,
    /// Whether it takes a copy to get from one type to another.
    conversions: FxHashMap<(Type, Type), bool>,
}

impl<'a> Deref for BufferRewriter<'a> {
    type Target = Rewriter<'a>;

    fn deref(&self) -> &Rewriter<'a> {
        &self.rewriter
    }
}

impl DerefMut for BufferRewriter<'_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.rewriter
    }
}

impl<'a> BufferRewriter<'a> {
    pub(super) fn new(ir: &'a mut Ir, op: Op, facts: &'a Facts) -> Self {
        let (destinations, spare, allocations, conversions) = Default::default();
        Self { rewriter: Rewriter::before(ir, op), facts, op, destinations, spare, allocations, conversions }
    }

    /// Builds before `op` from now on, and blames it for errors.
    pub(super) fn go_to(&mut self, op: Op) {
        (self.op, self.rewriter.point, self.rewriter.location) = (op, InsertionPoint::Before(op), self.location(op));
    }

    /// The error that the op cannot be bufferized.
    pub fn refuse(&self, reason: impl std::fmt::Display) -> Diagnostic {
        self.error(self.op, format_args!("cannot be bufferized: {reason}"))
    }

    /// The buffer that a result takes, if its source is [`Source::Operand`](crate::bufferization::Source::Operand).
    /// That is the operand itself, unless its access is [`Reuse`](crate::bufferization::Access::Reuse).
    pub fn destination(&self, result: usize) -> Option<Value> {
        *self.destinations.get(result)?
    }

    /// Replaces the op with values, which are buffers where it has tensors.
    pub fn finish(&mut self, values: &[Value]) -> Result<(), Diagnostic> {
        let op = self.op;
        self.replace(op, values);
        Ok(())
    }

    /// Makes an op from `state`, and replaces the op with its results.
    pub fn finish_with(&mut self, mut state: OpState) -> Result<(), Diagnostic> {
        let new = self.insert(&mut state);
        let results: ValueList = self.results(new).collect();
        self.finish(&results)
    }

    /// Makes an op from `state` that takes over the regions of the op.
    pub fn insert_with_regions(&mut self, mut state: OpState) -> Op {
        let (old, new) = (self.op, self.insert(&mut state));
        for index in 0..self.regions(old).len() {
            let (from, to) = (self.regions(old)[index], self.regions(new)[index]);
            self.move_blocks(from, to, None);
        }
        new
    }

    /// A constant of type `index`.
    pub fn index(&mut self, value: usize) -> Value {
        let constant = arith::ConstantOp::create(self, Attribute::integer(Type::index(), value as u64));
        constant.result(self)
    }

    /// A new row-major buffer with the shape and the element type of `like`, and a size for each `?` in it.
    pub fn allocate(&mut self, like: Type, sizes: &[Value], space: Option<Attribute>) -> Result<Value, Diagnostic> {
        if like.shape().is_none() {
            return Err(self.refuse("it needs a new buffer for a tensor without a rank"));
        }
        let known = self.allocations.entry((like, space)).or_insert_with(|| {
            let mut state = memref::AllocOp::state(memref::with_layout(like, None, space), sizes, &[]);
            if let Some(alignment) = self.facts.options.alignment() {
                state.set_attribute("alignment", alignment);
            }
            state
        });
        let mut state = OpState { operands: sizes.into(), ..known.clone() };
        let op = self.insert(&mut state);
        self.spare.push(op);
        Ok(self.result(op, 0))
    }

    /// A new row-major buffer with the sizes of another.
    pub fn allocate_like(&mut self, buffer: Value, space: Option<Attribute>) -> Result<Value, Diagnostic> {
        let ty = self.type_of(buffer);
        let size = |dimension| {
            let index = self.index(dimension);
            memref::DimOp::create(self, buffer, index).result(self)
        };
        let sizes: ValueList = memref::dynamic_dimensions(ty).map(size).collect();
        self.allocate(ty, &sizes, space)
    }

    /// A new row-major buffer with the elements of another.
    pub fn duplicate(&mut self, buffer: Value, space: Option<Attribute>) -> Result<Value, Diagnostic> {
        let copy = self.allocate_like(buffer, space)?;
        memref::CopyOp::create(self, buffer, copy);
        Ok(copy)
    }

    /// The same buffer with a type that it is known to have.
    pub fn cast_to(&mut self, buffer: Value, ty: Type) -> Result<Value, Diagnostic> {
        match self.type_of(buffer) {
            from if from == ty => Ok(buffer),
            from if memref::can_cast(from, ty) => Ok(memref::CastOp::create(self, ty, buffer).dest(self)),
            from => Err(self.refuse(format_args!("it has a '{from}' where it needs a '{ty}'"))),
        }
    }

    pub(in crate::bufferization) fn needs_copy(&mut self, buffer: Value, to: Type) -> bool {
        let from = self.type_of(buffer);
        from != to && *self.conversions.entry((from, to)).or_insert_with(|| needs_copy(from, to))
    }

    /// The elements of a buffer in one of type `ty`: the same buffer if that is sure to fit, and else a copy.
    pub fn convert(&mut self, buffer: Value, ty: Type) -> Result<Value, Diagnostic> {
        if self.needs_copy(buffer, ty) {
            let copy = self.duplicate(buffer, ty.memory_space())?;
            return self.cast_to(copy, ty);
        }
        self.cast_to(buffer, ty)
    }

    /// The part of `buffer` that `slice` names, with the shape of `like`.
    pub fn subview(&mut self, buffer: Value, slice: memref::Slice, like: Type) -> Result<Value, Diagnostic> {
        let whole = self.type_of(buffer);
        let ty = memref::subview_type(self, slice, whole, like.shape().unwrap_or_default());
        let ty = ty.ok_or_else(|| self.refuse(format_args!("'{whole}' has no strides")))?;
        let mut state = slice.state(self, memref::SubViewOp::DEFINITION, buffer, ty);
        let op = self.insert(&mut state);
        Ok(self.result(op, 0))
    }
}

/// Whether a buffer of type `from` may not fit `to`, while a row-major copy would. Where neither is sure, the program
/// has promised the layout.
fn needs_copy(from: Type, to: Type) -> bool {
    from.shape().is_some()
        && !memref::is_safe_cast(from, to)
        && (!memref::can_cast(from, to) || memref::is_safe_cast(memref::with_layout(from, None, to.memory_space()), to))
}

/// The type that any strided buffer with the shape and element type of `like` has.
pub fn any_layout(like: Type, space: Option<Attribute>) -> Type {
    memref::with_layout(like, Some(memref::Strides::unknown(memref::rank(like)).attribute()), space)
}

/// The type that all these buffers of the tensor type `like` have. If their memory spaces differ, it has the first.
pub fn common_type(like: Type, types: impl IntoIterator<Item = Type>) -> Type {
    let mut types = types.into_iter();
    match types.next() {
        Some(first) if types.all(|other| other == first) => first,
        first => any_layout(like, first.and_then(Type::memory_space)),
    }
}
