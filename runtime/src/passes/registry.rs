//! The passes of a context, and those that every context has.

use super::canonicalize::rule_set_pass;
use super::{Pass, PassDefinition, Progress, cse, licm};
use crate::diagnostic::Diagnostic;
use crate::ir::{CANONICALIZE, Context, Ir, Op, Traits};
use crate::rewrite::{Pattern, sink_in_scope};

#[derive(Clone, Default)]
struct Passes(Vec<PassDefinition>);

impl Context {
    /// Adds patterns to the rule set of a name. Each set but [`CANONICALIZE`] is also a pass of that name.
    /// A pattern that is added twice counts once.
    pub fn add_patterns(&mut self, set: &'static str, patterns: &[&'static dyn Pattern]) {
        if self.rule_set_names().all(|known| known != set) {
            self.add_pass(rule_set_pass(set));
        }
        self.extend_rule_set(set, patterns);
    }

    /// Makes a pass available to pipelines and to the command line.
    pub fn add_pass(&mut self, pass: PassDefinition) {
        self.update_extension(|Passes(passes)| {
            passes.retain(|known| known.name != pass.name);
            passes.push(pass);
        });
    }

    /// The registered passes.
    pub fn passes(&self) -> &[PassDefinition] {
        self.extension().map_or(&[], |Passes(passes)| passes)
    }

    /// Registers the passes that need no dialect.
    pub(crate) fn add_general_passes(&mut self) {
        self.add_patterns(CANONICALIZE, &[]);
        self.add_pass(PassDefinition {
            name: "cse",
            title: "CSE",
            summary: "Replace ops with equivalent ones that dominate them",
            build: |_| Ok(Box::new(ByScope(cse::eliminate_in_scope))),
        });
        self.add_pass(PassDefinition {
            name: "control-flow-sink",
            title: "ControlFlowSink",
            summary: "Move ops into the conditional regions that use them",
            build: |_| Ok(Box::new(ByScope(|ir, scope| sink_in_scope(ir, scope, Traits::empty())))),
        });
        self.add_pass(PassDefinition {
            name: "loop-invariant-code-motion",
            title: "LoopInvariantCodeMotion",
            summary: "Move out of loops what every iteration computes alike",
            build: |_| Ok(Box::new(ByScope(licm::hoist_in_scope))),
        });
    }
}

/// The pass of a function that works on one scope, and returns how many changes it made.
struct ByScope(fn(&mut Ir, Op) -> usize);

impl Pass for ByScope {
    fn run(&self, ir: &mut Ir, op: Op) -> Result<Progress, Diagnostic> {
        self.run_on_each(ir, &[op])
    }

    fn run_on_each(&self, ir: &mut Ir, ops: &[Op]) -> Result<Progress, Diagnostic> {
        Ok(Progress::changed_if(ir.for_each_body(&ir.scopes(ops), self.0).into_iter().any(|changes| changes > 0)))
    }
}
