//! The flags about rules.

use std::process::ExitCode;
use std::sync::Arc;

use super::{Flag, FlagValue, Next, answer, to_stderr};
use crate::checker::check_rules;
use crate::diagnostic::{Diagnostic, Place, suggestion};
use crate::ir::Context;
use crate::rewrite::Listener;
use crate::rewrite::observe::{Explanation, RewriteLimit, RuleStatistics, Trace, list_rules};

pub(super) const FLAGS: &[Flag] = &[
    Flag {
        name: "check-rules",
        value: FlagValue::Optional("RULE"),
        help: "Test rules against the meanings of their ops",
        start: check,
        finish: None,
    },
    Flag {
        name: "list-rules",
        value: FlagValue::None,
        help: "List the rules",
        start: |context, _| answer(&list_rules(context)),
        finish: None,
    },
    Flag {
        name: "trace-rewrites",
        value: FlagValue::None,
        help: "Show each fold, rewrite and erasure",
        start: |context, _| install(context, Trace::new(|lines| to_stderr(lines.trim_end()))),
        finish: None,
    },
    Flag {
        name: "explain",
        value: FlagValue::Required("RULE"),
        help: "Say at each op why a rule does or does not fire",
        start: |context, name| install(context, Explanation::new(context, name, to_stderr)?),
        finish: Some(|context| installed(context).filter_map(Explanation::remark_if_silent).for_each(to_stderr)),
    },
    Flag {
        name: "rewrite-limit",
        value: FlagValue::Required("N"),
        help: "Stop after N folds and rewrites",
        start: |context, text| match text.parse() {
            Ok(limit) => install(context, RewriteLimit::new(limit)),
            Err(_) => {
                Err(Diagnostic::error(Place::Unknown, format_args!("'--rewrite-limit' takes a count, not '{text}'")))
            }
        },
        finish: Some(|context| installed(context).map(RewriteLimit::remark).for_each(to_stderr)),
    },
    Flag {
        name: "rule-statistics",
        value: FlagValue::None,
        help: "Count the attempts and hits of each rule",
        start: |context, _| install(context, RuleStatistics::default()),
        finish: Some(|context| {
            installed::<RuleStatistics>(context).for_each(|table| to_stderr(table.to_string().trim_end()))
        }),
    },
];

fn check(context: &mut Context, name: &str) -> Result<Next, Diagnostic> {
    let report = check_rules(context, |rule| name.is_empty() || rule.name == name);
    if report.rules.is_empty() && !name.is_empty() {
        let sets = context.rule_set_names().filter_map(|set| context.rule_set(set));
        let hint = suggestion(name, sets.flat_map(|set| set.patterns()).map(|rule| rule.info().name));
        return Err(Diagnostic::error(Place::Unknown, format_args!("there is no rule '{name}'{hint}")));
    }
    answer(&report.to_string())?;
    Ok(Next::Exit(if report.is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE }))
}

/// The listeners of one type that flags have added.
struct Installed<L>(Vec<Arc<L>>);

fn install<L: Listener + 'static>(context: &mut Context, listener: L) -> Result<Next, Diagnostic> {
    let listener = Arc::new(listener);
    context.add_listener(listener.clone());
    let earlier = context.extension::<Installed<L>>().into_iter().flat_map(|earlier| earlier.0.clone());
    context.set_extension(Installed(earlier.chain([listener]).collect()));
    Ok(Next::Continue)
}

fn installed<L: Listener + 'static>(context: &Context) -> impl Iterator<Item = &L> {
    context.extension::<Installed<L>>().into_iter().flat_map(|installed| &installed.0).map(Arc::as_ref)
}
