//! Stops the driver after a number of steps, to find a bad one by bisection.

use std::sync::Mutex;

use super::lock;
use crate::diagnostic::{Diagnostic, Place, Severity};
use crate::ir::{Ir, Op};
use crate::rewrite::{Listener, RuleSet, Step};

/// Lets the driver make only so many folds and rewrites, over all its runs, as `--rewrite-limit` does.
pub struct RewriteLimit {
    limit: usize,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    count: usize,
    /// Where the op is that may see the last step.
    place: Option<Place>,
    last: Option<Diagnostic>,
}

impl RewriteLimit {
    /// Allows `limit` folds and rewrites.
    pub fn new(limit: usize) -> Self {
        Self { limit, state: Mutex::default() }
    }

    /// A remark that names the last step that was allowed, or says how many there were if that is fewer.
    pub fn remark(&self) -> Diagnostic {
        let state = lock(&self.state);
        state.last.clone().unwrap_or_else(|| {
            let text = format_args!("{} of at most {} folds and rewrites were made", state.count, self.limit);
            Diagnostic::new(Severity::Remark, Place::Unknown, text)
        })
    }
}

impl Listener for RewriteLimit {
    fn visiting(&self, ir: &mut Ir, op: Op, _rules: &RuleSet) {
        let mut state = lock(&self.state);
        state.place = (state.count + 1 == self.limit).then(|| ir.place(ir.location(op)));
    }

    fn stepped(&self, _ir: &Ir, step: Step) {
        let mut state = lock(&self.state);
        state.count += usize::from(step.action.is_fold_or_rewrite());
        if state.count == self.limit
            && let Some(place) = state.place.take()
        {
            let text = format_args!("stopped after #{}: {}", self.limit, step.action);
            state.last = Some(Diagnostic::new(Severity::Remark, place, text));
        }
    }

    fn wants_to_stop(&self) -> bool {
        lock(&self.state).count >= self.limit
    }
}
