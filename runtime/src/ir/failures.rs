//! The errors of a job that runs on many functions side by side.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};

use super::Op;
use crate::diagnostic::Diagnostic;

/// How many functions are reported. A failure can be costly, as when rules never settle, and a rule that fails in one
/// function often fails in all.
const REPORTED: usize = 10;

/// Keeps the errors of the first few functions that fail, and spares the work on later ones. Which errors are kept does
/// not depend on the order in which threads get to the functions.
#[derive(Default)]
pub(crate) struct Failures {
    /// Lets threads pass without the lock while all is well.
    has_any: AtomicBool,
    errors: Mutex<BTreeMap<Op, Diagnostic>>,
}

impl Failures {
    /// The value of the job on one function, unless it fails or its error would not be reported anyway.
    pub(crate) fn attempt<T>(&self, op: Op, job: impl FnOnce() -> Result<T, Diagnostic>) -> Option<T> {
        let errors = || self.errors.lock().unwrap_or_else(PoisonError::into_inner);
        if self.has_any.load(Ordering::Relaxed) && errors().range(..op).count() >= REPORTED {
            return None;
        }
        let keep = |error| {
            self.has_any.store(true, Ordering::Relaxed);
            errors().insert(op, error)
        };
        job().map_err(keep).ok()
    }

    /// The first error, which carries the others.
    pub(crate) fn finish(self) -> Result<(), Diagnostic> {
        let errors = self.errors.into_inner().unwrap_or_else(PoisonError::into_inner);
        Diagnostic::gather(errors.into_values().take(REPORTED).map(Err::<(), _>))
    }
}
