//! Warnings and remarks, which do not end a run.

use std::io::Write;
use std::sync::{Mutex, PoisonError};

use super::Ir;
use crate::diagnostic::Diagnostic;

/// Collects what [`Ir::report`] is given, once it is set with [`Context::set_extension`](crate::Context::set_extension).
#[derive(Default)]
pub struct Reports(Mutex<Vec<Diagnostic>>);

impl Reports {
    /// What has been reported since the last call, in the order of the places, which threads do not change.
    pub fn take(&self) -> Vec<Diagnostic> {
        let mut reports = std::mem::take(&mut *self.0.lock().unwrap_or_else(PoisonError::into_inner));
        reports.sort_by(|left, right| {
            let [left, right] = [left, right].map(|it| (it.message().place.position(), &it.message().text));
            left.cmp(&right)
        });
        reports
    }
}

impl Ir {
    /// Reports a warning or a remark, and goes on. It goes to the context's [`Reports`], or else to standard error.
    pub fn report(&self, diagnostic: Diagnostic) {
        match self.context().extension::<Reports>() {
            Some(reports) => reports.0.lock().unwrap_or_else(PoisonError::into_inner).push(diagnostic),
            None => _ = writeln!(std::io::stderr(), "{diagnostic}"),
        }
    }
}
