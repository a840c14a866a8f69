//! The terms in which an op tells the analysis what it does with tensors.

use foldry::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::Options;

/// What an op does with the buffer of a tensor operand.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Access {
    /// It touches no element. It may ask for the shape, or pass the buffer on as a result.
    None,
    /// It reads elements.
    Read,
    /// It writes elements, and the old ones do not matter. Out of place, it gets a new buffer and no copy.
    Overwrite,
    /// It writes elements, and the old ones are read or survive. Out of place, it gets a copy.
    Update,
    /// It reads each element, and then may put that of a result in its place. Out of place, it reads the old buffer
    /// and writes a new one.
    Reuse,
}

impl Access {
    /// The access that reads and writes as given.
    pub fn new(reads: bool, writes: bool) -> Self {
        match (reads, writes) {
            (false, false) => Self::None,
            (true, false) => Self::Read,
            (false, true) => Self::Overwrite,
            (true, true) => Self::Update,
        }
    }

    /// Whether the elements that the buffer had matter.
    pub fn reads(self) -> bool {
        matches!(self, Self::Read | Self::Update | Self::Reuse)
    }

    /// Whether the buffer may change.
    pub fn writes(self) -> bool {
        matches!(self, Self::Overwrite | Self::Update | Self::Reuse)
    }
}

/// Where the buffer of a tensor result comes from. Numbers are positions among the op's operands or results.
#[derive(Clone, PartialEq, Eq, Debug)]
pub enum Source {
    /// The op allocates and fills it.
    New,
    /// The op allocates it, and its elements are not defined.
    Uninitialized,
    /// It was there before, may be written, and is the buffer of no other tensor.
    Borrowed,
    /// It was there before, and may not be written.
    ReadOnly,
    /// It is the buffer of an operand.
    Operand(usize),
    /// It is the part of an operand's buffer that the op's [`Slice`](crate::memref::Slice) names.
    Slice(usize),
    /// It is new, or any part of one of these buffers.
    AnyOf {
        /// The operands whose buffers it may be.
        operands: SmallVec<[usize; 2]>,
        /// An earlier result whose buffer it may be.
        result: Option<usize>,
        /// Whether it may also be a buffer that may not be written.
        read_only: bool,
    },
}

impl Source {
    pub(super) fn operands(&self) -> &[usize] {
        match self {
            Self::Operand(operand) | Self::Slice(operand) => std::slice::from_ref(operand),
            Self::AnyOf { operands, .. } => operands,
            Self::New | Self::Uninitialized | Self::Borrowed | Self::ReadOnly => &[],
        }
    }
}

/// How an op runs its regions. Values that are passed along are the last operands and the last block arguments.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Flow {
    /// Any number of times, perhaps at once. No tensor is passed in or out.
    Parallel,
    /// At most one region runs, once. Its terminator passes on the results, as in `scf.if`.
    Choice,
    /// The operands go to the first region, and the terminator of the last passes them round again, as in `scf.for`.
    /// Of two regions, the first passes values to the second and to the results, as in `scf.while`.
    Loop,
    /// Many runs at once insert slices into the operands, which become the results, as in `scf.forall`.
    Shared,
}

/// What a function does with the buffers of its arguments, and where those of its results come from.
#[derive(Clone, Debug)]
pub(super) struct Summary {
    pub arguments: Vec<ArgumentUse>,
    pub results: Vec<Source>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct ArgumentUse {
    pub access: Access,
    pub is_retained: bool,
}

/// What is known of the whole program while one function is bufferized.
pub struct Facts {
    /// The options of the pass.
    pub options: Options,
    /// The functions whose arguments and results become buffers.
    pub(super) converted: FxHashSet<Op>,
    /// Callees are summarized before their callers, unless they are in a cycle of calls.
    pub(super) summaries: FxHashMap<Op, Summary>,
    /// The global that holds each constant, in each module.
    pub(super) globals: FxHashMap<(Op, Attribute), Name>,
}
