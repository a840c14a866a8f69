//! Which tensors may share memory (alias sets), and which are sure to be the same buffer (equivalence).

use std::collections::BTreeSet;

use foldry::prelude::*;
use smallvec::SmallVec;

use super::{OperandId, Position, id};
use crate::memref::Slice;

id!(SetId for AliasSet);
id!(BufferId for Buffer);

/// How many slices around a write, and insertions after it, are looked at. Giving up costs a copy, and keeps the time
/// linear.
pub const MAX_VIEW_DEPTH: usize = 32;

/// The memory of a tensor. Tensors with one `buffer` are equivalent.
#[derive(Clone, Copy)]
pub struct Place {
    pub set: SetId,
    pub buffer: BufferId,
    /// Whether no element has been defined, so that reading it needs no protection.
    pub is_undefined: bool,
}

#[derive(Clone, Copy)]
pub enum Buffer {
    Unrelated,
    /// This slice of another.
    Slice(BufferId, Slice),
    /// What a loop carries: the buffer that it started with, or one that shares memory with nothing else.
    Carried(BufferId),
}

#[derive(Default)]
pub struct AliasSet {
    merged_into: Option<SetId>,
    /// Until when each use of a member needs its elements.
    pub reads: BTreeSet<(Position, OperandId)>,
    /// Where its oldest buffer was allocated, or zero if that was outside the function.
    pub born: Position,
    /// The value because of which it may not be written.
    pub read_only: Option<Value>,
    /// Whether it has a buffer that is neither allocated here nor an argument.
    pub is_borrowed: bool,
    /// Whether an op keeps looking at it in ways that are not followed.
    pub is_retained: bool,
    /// The last operand that writes it.
    pub last_write: Option<OperandId>,
    /// Where the last op starts whose parallel runs insert slices into it.
    pub shared_at: Position,
    /// The function arguments in it that have not been written so far.
    pub unwritten_arguments: SmallVec<[usize; 1]>,
}

#[derive(Default)]
pub struct Memory {
    sets: Vec<AliasSet>,
    buffers: Vec<Buffer>,
}

impl Memory {
    /// A place that shares memory with no other.
    pub fn allocate(&mut self, set: AliasSet) -> Place {
        Place { set: SetId::push(&mut self.sets, set), buffer: self.buffer(Buffer::Unrelated), is_undefined: false }
    }

    pub fn buffer(&mut self, buffer: Buffer) -> BufferId {
        BufferId::push(&mut self.buffers, buffer)
    }

    pub fn root(&mut self, mut set: SetId) -> SetId {
        while let Some(parent) = self.sets[set].merged_into {
            let next = self.sets[parent].merged_into.unwrap_or(parent);
            self.sets[set].merged_into = Some(next);
            set = next;
        }
        set
    }

    pub fn set(&mut self, place: Place) -> &mut AliasSet {
        let root = self.root(place.set);
        &mut self.sets[root]
    }

    /// A set that [`Memory::root`] has given.
    pub fn get(&self, root: SetId) -> &AliasSet {
        &self.sets[root]
    }

    /// The place of what is either of two.
    pub fn join(&mut self, first: Place, second: Place) -> Place {
        let buffer = if first.buffer == second.buffer { first.buffer } else { self.buffer(Buffer::Unrelated) };
        let mut roots = [self.root(first.set), self.root(second.set)];
        roots.sort_by_key(|&root| self.sets[root].reads.len() + self.sets[root].unwritten_arguments.len());
        let [small, large] = roots;
        if small != large {
            let merged = AliasSet { merged_into: Some(large), ..AliasSet::default() };
            let (from, into) = (std::mem::replace(&mut self.sets[small], merged), &mut self.sets[large]);
            into.reads.extend(from.reads);
            into.born = into.born.min(from.born);
            into.read_only = into.read_only.or(from.read_only);
            into.is_borrowed |= from.is_borrowed;
            into.is_retained |= from.is_retained;
            into.last_write = into.last_write.max(from.last_write);
            into.shared_at = into.shared_at.max(from.shared_at);
            into.unwritten_arguments.extend(from.unwritten_arguments);
        }
        Place { set: large, buffer, is_undefined: first.is_undefined && second.is_undefined }
    }

    /// Whether `part` is exactly this slice of `whole`.
    pub fn is_slice(&self, ir: &Ir, part: BufferId, whole: BufferId, slice: Slice) -> bool {
        matches!(self.buffers[part], Buffer::Slice(parent, own) if parent == whole && own.is_same(ir, slice))
    }

    /// Whether a write to `part` changes nothing of `whole` outside this slice.
    pub fn stays_within(&self, ir: &Ir, part: BufferId, whole: BufferId, slice: Slice) -> bool {
        let outer = |&buffer: &BufferId| match self.buffers[buffer] {
            Buffer::Slice(parent, _) | Buffer::Carried(parent) => Some(parent),
            Buffer::Unrelated => None,
        };
        std::iter::successors(Some(part), outer).take(MAX_VIEW_DEPTH).any(|view| self.is_slice(ir, view, whole, slice))
    }
}

impl AliasSet {
    pub fn born_at(born: Position) -> Self {
        Self { born, ..Self::default() }
    }

    pub fn borrowed(read_only: Option<Value>) -> Self {
        Self { read_only, is_borrowed: true, ..Self::default() }
    }

    pub fn argument(index: usize, read_only: Option<Value>) -> Self {
        Self { read_only, unwritten_arguments: [index].into(), ..Self::default() }
    }
}
