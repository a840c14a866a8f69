//! Keeps recursion from overflowing the stack.
//!
//! Work starts on the caller's thread and uses little of its stack. The rare input that needs more is done again on
//! a thread with a stack that holds all that the limits allow.

use std::cell::Cell;

const BORROWED_BYTES: usize = 512 << 10;
const OWN_BYTES: usize = 256 << 20;
/// Room for the recursion that does not ask, which is that over finished values.
const MARGIN_BYTES: usize = 8 << 20;

thread_local! {
    /// Where the work started, and how far from there it may go.
    static ROOM: Cell<(usize, usize)> = const { Cell::new((0, usize::MAX)) };
    static RAN_OUT: Cell<bool> = const { Cell::new(false) };
}

fn position() -> usize {
    let marker = 0u8;
    (&raw const marker).addr()
}

/// Whether the caller must give up instead of going deeper.
#[inline]
pub(crate) fn is_exhausted() -> bool {
    let (start, bytes) = ROOM.get();
    let is_exhausted = start.abs_diff(position()) > bytes;
    if is_exhausted {
        RAN_OUT.set(true);
    }
    is_exhausted
}

/// Runs `work`, and runs it again with more stack if it gave up.
pub(crate) fn with_room<T: Send>(mut work: impl FnMut() -> T + Send) -> T {
    let mut attempt = |bytes| {
        ROOM.set((position(), bytes));
        RAN_OUT.set(false);
        work()
    };
    let first = attempt(BORROWED_BYTES);
    if !RAN_OUT.get() {
        return first;
    }
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(OWN_BYTES);
        match thread.spawn_scoped(scope, || attempt(OWN_BYTES - MARGIN_BYTES)) {
            Ok(thread) => thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
            Err(_) => first,
        }
    })
}
