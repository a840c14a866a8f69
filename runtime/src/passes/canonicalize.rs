//! `--canonicalize`, and the pass of each other rule set: the greedy driver on one set of rules.

use super::{Pass, PassDefinition, PassOptions, Progress};
use crate::diagnostic::Diagnostic;
use crate::ir::{CANONICALIZE, Ir, Op};
use crate::rewrite::{DriverOptions, rewrite_greedily};

pub(crate) fn rule_set_pass(name: &'static str) -> PassDefinition {
    match name {
        CANONICALIZE => {
            PassDefinition { name, title: "Canonicalizer", summary: "Fold ops and apply the canonical rules", build }
        }
        _ => PassDefinition { name, title: name, summary: "Fold ops and apply the rule set of this name", build },
    }
}

fn build(options: &mut PassOptions) -> Result<Box<dyn Pass>, Diagnostic> {
    let (name, context) = (options.pass, options.context.clone());
    let driver = DriverOptions { top_down: options.flag("top-down", true)?, ..DriverOptions::default() };
    Ok(Box::new(move |ir: &mut Ir, op: Op| {
        let rules = context.rule_set(name).expect("this pass is registered with its rule set");
        Ok(Progress::changed_if(rewrite_greedily(ir, op, rules, driver)?.changed))
    }))
}
