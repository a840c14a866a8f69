//! A line for each step of the driver, with the ops before and after.

use std::fmt::Write;
use std::sync::Mutex;

use rustc_hash::FxHashSet;

use super::lock;
use super::sketch::Sketcher;
use crate::diagnostic::Place;
use crate::ir::{Attribute, Change, Ir, Op};
use crate::rewrite::{Action, Listener, RuleSet, Step};

/// Describes each step as `--trace-rewrites` does. Folds and rewrites are numbered as [`RewriteLimit`] counts them.
///
/// [`RewriteLimit`]: super::RewriteLimit
pub struct Trace {
    output: Box<dyn Fn(&str) + Send + Sync>,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    sketcher: Sketcher,
    /// The heading of the scope, until it has had a step.
    heading: String,
    /// The op that is being visited, as it was, and its place.
    visited: Option<(String, Place)>,
    count: usize,
}

impl Trace {
    /// Gives `output` the lines of each step as soon as it is taken.
    pub fn new(output: impl Fn(&str) + Send + Sync + 'static) -> Self {
        Self { output: Box::new(output), state: Mutex::default() }
    }
}

impl Listener for Trace {
    fn started(&self, ir: &Ir, scope: Op) {
        let name = ir
            .attribute(scope, "sym_name")
            .and_then(Attribute::as_str)
            .map(|name| format!(" @{}", name.escape_debug()))
            .unwrap_or_default();
        let mut state = lock(&self.state);
        *state = State { heading: format!("in {}{name}:\n", ir.name(scope)), count: state.count, ..State::default() };
    }

    fn visiting(&self, ir: &mut Ir, op: Op, _rules: &RuleSet) {
        let mut state = lock(&self.state);
        state.visited = Some((state.sketcher.op(ir, op), state.sketcher.place(ir, op)));
    }

    fn stepped(&self, ir: &Ir, step: Step) {
        let mut state = lock(&self.state);
        let mut text = std::mem::take(&mut state.heading);
        if step.action.is_fold_or_rewrite() {
            state.count += 1;
            _ = write!(text, "#{} ", state.count);
        }
        _ = write!(text, "{}", step.action);
        match step.root.and(state.visited.clone()) {
            Some((before, place)) => {
                if let Some((file, [line, column])) = place.position() {
                    _ = write!(text, " at {file}:{line}:{column}");
                }
                _ = writeln!(text, "\n  - {before}");
                state.sketcher.adopt(step.changes, &place);
            }
            None => text.push('\n'),
        }
        describe_changes(&mut text, &mut state.sketcher, ir, step);
        (self.output)(&text);
    }
}

fn describe_changes(text: &mut String, sketcher: &mut Sketcher, ir: &Ir, step: Step) {
    // The users of a replaced value are left out: the line about the value stands for them.
    let has_replaced = step.changes.iter().any(|change| matches!(change, Change::Replaced(..)));
    let (mut shown, mut erased, mut moved) = (FxHashSet::default(), 0, 0);
    for &change in step.changes {
        match change {
            Change::Modified(op) if has_replaced && Some(op) != step.root => {}
            Change::Moved(..) if !matches!(step.action, Action::Sink) => moved += 1,
            Change::Created(op) | Change::Modified(op) | Change::Moved(op, _) => {
                if !ir.is_erased(op) && shown.insert(op) {
                    _ = writeln!(text, "  + {}", sketcher.op(ir, op));
                }
            }
            Change::Replaced(..) if step.root.is_none() => {}
            Change::Replaced(old, new) => {
                _ = writeln!(text, "  {} becomes {}", sketcher.name(ir, old), sketcher.operand(ir, new));
            }
            Change::Erased(op, _) => erased += usize::from(Some(op) != step.root),
            Change::Adjacent(..) | Change::LostUse(_) | Change::Block(_) | Change::Region(_) => {}
        }
    }
    for (count, verb) in [(moved, "moved"), (erased, "erased")].into_iter().filter(|&(count, _)| count > 0) {
        _ = writeln!(text, "  {count} {} {verb}", if count == 1 { "op" } else { "ops" });
    }
}
