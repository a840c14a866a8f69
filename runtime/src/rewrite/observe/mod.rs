//! Ready-made [listeners](super::Listener), which say what rules did and why.

mod explanation;
mod limit;
mod listing;
mod sketch;
mod statistics;
mod trace;

pub use self::explanation::Explanation;
pub use self::limit::RewriteLimit;
pub use self::listing::list_rules;
pub use self::statistics::{RuleCount, RuleStatistics};
pub use self::trace::Trace;

/// Locks the state of a listener. A panic elsewhere leaves it usable, and is reported by itself.
fn lock<T>(state: &std::sync::Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    state.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}
