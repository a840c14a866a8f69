//! Passes that know ops only by their traits and interfaces, and the pipelines that run passes.

mod canonicalize;
mod cse;
mod failures;
mod licm;
mod options;
mod pipeline;
mod pipeline_text;

pub(crate) use canonicalize::rule_set_pass;
pub use cse::eliminate_common_subexpressions;
pub(crate) use failures::Failures;
pub use licm::hoist_loop_invariants;
pub use options::*;
pub use pipeline::*;

use crate::diagnostic::Diagnostic;
use crate::ir::{Context, Ir, Op};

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

/// Registers the passes that need no dialect.
pub(crate) fn register(context: &mut Context) {
    context.add_pass(PassDefinition {
        name: "cse",
        title: "CSE",
        summary: "Replace ops with equivalent ones that dominate them",
        build: |_| counting(eliminate_common_subexpressions),
    });
    context.add_pass(PassDefinition {
        name: "control-flow-sink",
        title: "ControlFlowSink",
        summary: "Move ops into the conditional regions that use them",
        build: |_| counting(crate::rewrite::sink),
    });
    context.add_pass(PassDefinition {
        name: "loop-invariant-code-motion",
        title: "LoopInvariantCodeMotion",
        summary: "Move out of loops what every iteration computes alike",
        build: |_| counting(hoist_loop_invariants),
    });
}

/// The pass of a function that returns how many changes it made.
fn counting(run: fn(&mut Ir, Op) -> usize) -> Result<Box<dyn Pass>, Diagnostic> {
    Ok(Box::new(move |ir: &mut Ir, op: Op| Ok(Progress::changed_if(run(ir, op) > 0))))
}
