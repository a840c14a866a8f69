//! Passes that know ops only by their traits and interfaces, and the pipelines that run passes.

mod canonicalize;
mod cse;
mod licm;
mod options;
mod pipeline;
mod pipeline_text;
mod registry;

pub use cse::eliminate_common_subexpressions;
pub use licm::hoist_loop_invariants;
pub use options::*;
pub use pipeline::*;

use crate::diagnostic::Diagnostic;
use crate::ir::{Failures, Ir, Op};

/// Whether a pass changed the program. After a change, the program is verified again.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub enum Progress {
    /// It is as it was.
    Unchanged,
    /// It may differ.
    Changed,
}

impl Progress {
    /// `Changed` if `changed` holds.
    pub fn changed_if(changed: bool) -> Self {
        if changed { Self::Changed } else { Self::Unchanged }
    }
}

/// A transformation of all that is inside an op.
///
/// When the op is a function, others are being transformed at the same time, and only its body may be changed.
/// [`Ir::for_each_scope`] gives a pass on a module the same speed.
pub trait Pass: Send + Sync {
    /// Transforms the inside of `op`.
    fn run(&self, ir: &mut Ir, op: Op) -> Result<Progress, Diagnostic>;

    /// Transforms the inside of each of some modules, of which none holds another. A pass can override this to work
    /// on the functions of all side by side.
    fn run_on_each(&self, ir: &mut Ir, ops: &[Op]) -> Result<Progress, Diagnostic> {
        run_in_turn(self, ir, ops)
    }
}

fn run_in_turn(pass: &(impl Pass + ?Sized), ir: &mut Ir, ops: &[Op]) -> Result<Progress, Diagnostic> {
    let failures = Failures::default();
    let progress = ops.iter().filter_map(|&op| failures.attempt(op, || pass.run(ir, op))).max();
    failures.finish().map(|()| progress.unwrap_or(Progress::Unchanged))
}

impl<F: Fn(&mut Ir, Op) -> Result<Progress, Diagnostic> + Send + Sync> Pass for F {
    fn run(&self, ir: &mut Ir, op: Op) -> Result<Progress, Diagnostic> {
        self(ir, op)
    }
}

/// A pass that pipelines and the command line can name.
#[derive(Clone, Copy)]
pub struct PassDefinition {
    /// Its name in a pipeline, and its flag.
    pub name: &'static str,
    /// Its name in a timing report.
    pub title: &'static str,
    /// What it does, in a few words.
    pub summary: &'static str,
    /// Makes it. An option that this does not ask for is an error.
    pub build: fn(&mut PassOptions) -> Result<Box<dyn Pass>, Diagnostic>,
}
