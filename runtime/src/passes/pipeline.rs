//! [`Pipeline`]: passes in order, some of them nested on the ops of one kind.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use super::{Pass, PassOptions, Progress};
use crate::diagnostic::{Diagnostic, Place, suggestion};
use crate::ir::{Context, Failures, Ir, Op, Traits};
use crate::verify::verify_and_remember;

/// Passes to run in order on an op of one kind.
///
/// ```
/// use foldry::prelude::*;
///
/// let context = Context::new();
/// let mut ir = foldry::parse(&context, "empty.mlir", "")?;
/// Pipeline::parse(&context, "builtin.module(canonicalize)")?.run(&mut ir)?;
/// # Ok::<(), Diagnostic>(())
/// ```
pub struct Pipeline {
    /// The full name of the kind of op, or `None` for any that is isolated from above.
    anchor: Option<String>,
    steps: Vec<Step>,
}

struct Step {
    action: Action,
    nanoseconds: AtomicU64,
}

enum Action {
    Pass(PassName, Box<dyn Pass>),
    Nested(Pipeline),
}

/// What a pass is called.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct PassName {
    /// In a pipeline.
    pub name: &'static str,
    /// In a report.
    pub title: &'static str,
}

/// How a pass has ended.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Outcome {
    /// It has done its work.
    Done(Progress),
    /// It gave an error, or left an invalid program.
    Failed,
}

/// Looks at the program around each pass. While there is one, functions take their turns one after the other.
pub trait Observer: Sync {
    /// A pass is about to run on `op`.
    fn before(&self, ir: &Ir, op: Op, pass: PassName);

    /// A pass has run on `op`.
    fn after(&self, ir: &Ir, op: Op, pass: PassName, outcome: Outcome);
}

/// How [`Pipeline::run_with`] runs.
#[derive(Clone, Copy)]
pub struct RunOptions<'a> {
    /// Whether the program is verified after each pass that changes it, which is the default.
    pub verify_each: bool,
    /// Who is told of each pass.
    pub observer: Option<&'a dyn Observer>,
}

impl Default for RunOptions<'_> {
    fn default() -> Self {
        Self { verify_each: true, observer: None }
    }
}

/// How long one step of a pipeline has taken, summed over runs and threads.
#[derive(Clone, Debug)]
pub struct StepTime {
    /// What the step is called.
    pub title: String,
    /// How many pipelines it is nested in, besides the outermost.
    pub depth: usize,
    /// The time.
    pub duration: Duration,
}

impl Pipeline {
    /// No passes, on the ops of a full name. `any` stands for every op that is isolated from above.
    pub fn on(anchor: &str) -> Self {
        Self { anchor: (anchor != "any").then(|| anchor.into()), steps: Vec::new() }
    }

    fn push(&mut self, action: Action) -> &mut Self {
        self.steps.push(Step { action, nanoseconds: AtomicU64::new(0) });
        self
    }

    /// Adds a pass of your own.
    pub fn add(&mut self, title: &'static str, pass: impl Pass + 'static) -> &mut Self {
        self.push(Action::Pass(PassName { name: title, title }, Box::new(pass)))
    }

    /// Adds a registered pass, with options such as `top-down=false`.
    pub fn add_named(&mut self, context: &Context, name: &str, options: &str) -> Result<&mut Self, Diagnostic> {
        let Some(definition) = context.passes().iter().find(|pass| pass.name == name) else {
            let hint = suggestion(name, context.passes().iter().map(|pass| pass.name));
            return Err(Diagnostic::error(
                Place::Unknown,
                format_args!("'{name}' does not refer to a registered pass{hint}"),
            ));
        };
        let mut options = PassOptions::new(context, definition.name, options);
        let pass = (definition.build)(&mut options)?;
        options.finish()?;
        Ok(self.push(Action::Pass(PassName { name: definition.name, title: definition.title }, pass)))
    }

    /// Adds a pipeline that runs on each op of its kind directly inside this one's op.
    pub fn nest(&mut self, nested: Pipeline) -> &mut Self {
        self.push(Action::Nested(nested))
    }

    /// Runs on the root of a verified program, and verifies it after each step that changes it.
    pub fn run(&self, ir: &mut Ir) -> Result<(), Diagnostic> {
        self.run_with(ir, RunOptions::default())
    }

    /// As [`Pipeline::run`], with options.
    pub fn run_with(&self, ir: &mut Ir, options: RunOptions) -> Result<(), Diagnostic> {
        let root = ir.root();
        if let Some(anchor) = self.anchor.as_deref().filter(|&anchor| anchor != ir.name(root)) {
            return Err(
                ir.plain_error(root, format_args!("can't run '{anchor}' pass manager on '{}' op", ir.name(root)))
            );
        }
        self.run_on(ir, &[root], options)
    }

    /// Takes each step on all of `ops`, of which there is only one while an observer looks on.
    fn run_on(&self, ir: &mut Ir, ops: &[Op], options: RunOptions) -> Result<(), Diagnostic> {
        for step in &self.steps {
            let start = Instant::now();
            match &step.action {
                Action::Pass(name, pass) => {
                    options.observer.inspect(|observer| observer.before(ir, ops[0], *name));
                    let result = if let &[op] = ops { pass.run(ir, op) } else { pass.run_on_each(ir, ops) };
                    let result = result.and_then(|progress| match progress {
                        Progress::Changed if options.verify_each => verify_and_remember(ir, ops).map(|()| progress),
                        _ => Ok(progress),
                    });
                    let outcome = result.as_ref().map_or(Outcome::Failed, |&progress| Outcome::Done(progress));
                    options.observer.inspect(|observer| observer.after(ir, ops[0], *name, outcome));
                    result?;
                }
                Action::Nested(nested) => nested.run_inside(ir, ops, options)?,
            }
            step.nanoseconds.fetch_add(start.elapsed().as_nanos() as u64, Ordering::Relaxed);
        }
        Ok(())
    }

    fn run_inside(&self, ir: &mut Ir, outer: &[Op], options: RunOptions) -> Result<(), Diagnostic> {
        let is_isolated = |op: Op| ir.has_trait(op, Traits::ISOLATED_FROM_ABOVE);
        let regions = outer.iter().flat_map(|&op| ir.regions(op));
        let inner = regions.flat_map(|&region| ir.blocks(region)).flat_map(|block| ir.ops(block));
        let ops: Vec<Op> = inner
            .filter(|&op| self.anchor.as_deref().map_or(is_isolated(op), |anchor| ir.name(op) == anchor))
            .collect();
        if let Some(&op) = ops.iter().find(|&&op| !is_isolated(op)) {
            return Err(ir.error(op, "trying to schedule a pass on an operation not marked as 'IsolatedFromAbove'"));
        }
        let failures = Failures::default();
        let run = |ir: &mut Ir, op| _ = failures.attempt(op, || self.run_on(ir, &[op], options));
        match options.observer {
            Some(_) => ops.into_iter().for_each(|op| run(ir, op)),
            None if ops.iter().any(|&op| ir.has_own_storage(op)) => _ = ir.for_each_body(&ops, run),
            // Modules share their storage, so they take each step together, with their functions side by side.
            None => return self.run_on(ir, &ops, options),
        }
        failures.finish()
    }

    /// How long each step has taken so far, each nested pipeline before its steps.
    pub fn times(&self) -> Vec<StepTime> {
        let mut times = Vec::new();
        for step in &self.steps {
            let duration = Duration::from_nanos(step.nanoseconds.load(Ordering::Relaxed));
            let (title, inner) = match &step.action {
                Action::Pass(pass, _) => (pass.title.into(), Vec::new()),
                Action::Nested(nested) => {
                    (format!("'{}' Pipeline", nested.anchor.as_deref().unwrap_or("any")), nested.times())
                }
            };
            times.push(StepTime { title, depth: 0, duration });
            times.extend(inner.into_iter().map(|time| StepTime { depth: time.depth + 1, ..time }));
        }
        times
    }
}
