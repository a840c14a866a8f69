//! What shows a program between passes, on standard error: `--mlir-print-ir-…` and `--view-op-graph`.

use std::sync::{Mutex, PoisonError};

use super::to_stderr;
use crate::ir::{Ir, Op};
use crate::passes::{Observer, Outcome, PassDefinition, PassName, Progress};
use crate::text::{self, GraphOptions, PrintOptions};

/// The passes around which the program is printed.
pub(super) enum Selection {
    All,
    Named(Vec<String>),
}

impl Selection {
    fn contains(&self, pass: PassName) -> bool {
        match self {
            Self::All => true,
            Self::Named(names) => names.iter().any(|name| name == pass.name),
        }
    }
}

pub(super) struct Dumps {
    pub before: Selection,
    pub after: Selection,
    pub only_after_change: bool,
    pub only_after_failure: bool,
    pub whole_module: bool,
    pub print: PrintOptions,
    /// The op as it was before the current pass, if changes matter.
    pub earlier: Mutex<String>,
}

/// The text of an op that may be invalid.
fn text_of(ir: &Ir, op: Op, options: PrintOptions) -> String {
    let generic = options.generic || crate::verify::verify_op(ir, op).is_err();
    text::print(ir, op, PrintOptions { generic, ..options })
}

impl Dumps {
    fn dump(&self, ir: &Ir, op: Op, when: &str, pass: PassName, suffix: &str) {
        let (mut scope, shown) = (String::new(), if self.whole_module { ir.root() } else { op });
        if self.whole_module {
            let symbol = ir.symbol_name(op).map(|name| format!(": @{name}")).unwrap_or_default();
            scope = format!(" ('{}' operation{symbol})", ir.name(op));
        }
        let (PassName { title, name }, text) = (pass, text_of(ir, shown, self.print));
        let end = if shown == ir.root() && !self.print.local_scope { "\n" } else { "" };
        to_stderr(format_args!("// -----// IR Dump {when} {title}{suffix} ({name}){scope} //----- //\n{text}{end}"));
    }

    /// Notes the state of the op, and says whether it differs from the one noted before.
    fn has_changed(&self, ir: &Ir, op: Op) -> bool {
        let now = text::print(ir, op, PrintOptions { generic: true, ..PrintOptions::default() });
        let mut earlier = self.earlier.lock().unwrap_or_else(PoisonError::into_inner);
        std::mem::replace(&mut *earlier, now) != *earlier
    }
}

impl Observer for Dumps {
    fn before(&self, ir: &Ir, op: Op, pass: PassName) {
        if self.only_after_change {
            self.has_changed(ir, op);
        }
        if self.before.contains(pass) {
            self.dump(ir, op, "Before", pass, "");
        }
    }

    fn after(&self, ir: &Ir, op: Op, pass: PassName, outcome: Outcome) {
        match outcome {
            Outcome::Failed if self.only_after_failure || self.after.contains(pass) => {
                self.dump(ir, op, "After", pass, " Failed")
            }
            _ if self.only_after_failure || !self.after.contains(pass) => {}
            _ if self.only_after_change && !self.has_changed(ir, op) => {}
            _ => self.dump(ir, op, "After", pass, ""),
        }
    }
}

pub(super) const VIEW_OP_GRAPH: PassDefinition = PassDefinition {
    name: "view-op-graph",
    title: "ViewOpGraph",
    summary: "Write the program to standard error as a Graphviz graph",
    build: |options| {
        let default = GraphOptions::default();
        let options = GraphOptions {
            longest_label: options.value("max-label-len")?.unwrap_or(default.longest_label),
            attributes: options.flag("print-attrs", default.attributes)?,
            result_types: options.flag("print-result-types", default.result_types)?,
            data_flow: options.flag("print-data-flow-edges", default.data_flow)?,
            control_flow: options.flag("print-control-flow-edges", default.control_flow)?,
        };
        Ok(Box::new(move |ir: &mut Ir, op| {
            to_stderr(text::graph(ir, op, options).trim_end());
            Ok(Progress::Unchanged)
        }))
    },
};
