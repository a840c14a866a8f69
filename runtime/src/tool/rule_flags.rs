//! The flags about rules.

use std::process::ExitCode;

use super::{Flag, FlagValue, Next, answer};
use crate::checker::check_rules;
use crate::diagnostic::{Diagnostic, Place, suggestion};
use crate::ir::Context;

pub(super) const FLAGS: &[Flag] = &[Flag {
    name: "check-rules",
    value: FlagValue::Optional("RULE"),
    help: "Test rules against the meanings of their ops",
    start: check,
    finish: None,
}];

fn check(context: &mut Context, name: &str) -> Result<Next, Diagnostic> {
    let names = std::sync::Mutex::new(Vec::new());
    let report = check_rules(context, |rule| {
        names.lock().iter_mut().for_each(|names| names.push(rule.name));
        name.is_empty() || rule.name == name
    });
    if report.rules.is_empty() && !name.is_empty() {
        let hint = suggestion(name, names.into_inner().unwrap_or_default());
        return Err(Diagnostic::error(Place::Unknown, format_args!("there is no rule '{name}'{hint}")));
    }
    answer(&report.to_string())?;
    Ok(Next::Exit(if report.is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE }))
}
