//! Ready-made [listeners](super::Listener), which say what rules did and why.

mod statistics;

pub use self::statistics::{RuleCount, RuleStatistics};

/// Locks the state of a listener. A panic elsewhere leaves it usable, and is reported by itself.
fn lock<T>(state: &std::sync::Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    state.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}
