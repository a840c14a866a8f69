//! The sizes past which input is refused, so that no program can exhaust the stack or memory.

use std::fmt;

/// How deeply regions may nest, and likewise types and attributes.
pub const MAX_NESTING: usize = 300;

/// How deep an affine expression may be. A sum is as deep as it has terms.
pub const MAX_AFFINE_DEPTH: usize = 1000;

/// The widest integer type, as in MLIR.
pub const MAX_INTEGER_WIDTH: u32 = (1 << 24) - 1;

/// The longest source text, in bytes.
pub const MAX_SOURCE_LENGTH: usize = (1 << 30) - 1;

/// How much text the uses of aliases in one file may stand for, in bytes.
pub const MAX_EXPANDED_LENGTH: usize = 1 << 29;

/// The level of nesting from which recursion goes on with a stack of its own.
const DEEP: usize = 48;

/// Runs one level of a recursion that [`MAX_NESTING`] bounds. Without optimization, that many levels can need more
/// than the default stack of a thread, so the deep ones run on a thread with a large stack while this one waits.
#[inline]
pub fn with_enough_stack<T: Send>(level: usize, work: impl FnOnce() -> T + Send) -> T {
    if level == DEEP { on_large_stack(work) } else { work() }
}

#[cold]
#[inline(never)]
fn on_large_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    let (mut work, mut result) = (Some(work), None);
    let mut run = || result = work.take().map(|work| work());
    let builder = std::thread::Builder::new().stack_size(MAX_NESTING << 16);
    match std::thread::scope(|scope| builder.spawn_scoped(scope, &mut run).map(|thread| thread.join())) {
        Ok(outcome) => outcome.unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
        // Where there are no threads, the stack at hand has to do.
        Err(_) => run(),
    }
    result.expect("the work has run")
}

/// Something nests deeper than [`MAX_NESTING`].
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct TooDeep;

impl fmt::Display for TooDeep {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "nesting is deeper than the limit of {MAX_NESTING} levels")
    }
}

impl std::error::Error for TooDeep {}

/// An affine expression is deeper than [`MAX_AFFINE_DEPTH`].
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct AffineTooDeep;

impl fmt::Display for AffineTooDeep {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "an affine expression is deeper than the limit of {MAX_AFFINE_DEPTH} levels")
    }
}

impl std::error::Error for AffineTooDeep {}
