//! The flags of the command line that list rules and install listeners.

use std::io::Write;
use std::sync::Arc;

use super::{Explanation, RewriteLimit, RuleStatistics, Trace, list_rules};
use crate::diagnostic::{Diagnostic, Place};
use crate::ir::Context;
use crate::rewrite::Listener;
use crate::tool::{Flag, FlagValue, Next, answer};

pub(crate) const FLAGS: &[Flag] = &[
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
        start: |context, _| install(context, Trace::new(say)),
        finish: None,
    },
    Flag {
        name: "explain",
        value: FlagValue::Required("RULE"),
        help: "Say at each op why a rule does or does not fire",
        start: |context, name| install(context, Explanation::new(context, name, remark)?),
        finish: Some(|context| installed(context).filter_map(Explanation::remark_if_silent).for_each(remark)),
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
        finish: Some(|context| installed(context).map(RewriteLimit::remark).for_each(remark)),
    },
    Flag {
        name: "rule-statistics",
        value: FlagValue::None,
        help: "Count the attempts and hits of each rule",
        start: |context, _| install(context, RuleStatistics::default()),
        finish: Some(|context| installed::<RuleStatistics>(context).for_each(|table| say(&table.to_string()))),
    },
];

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

/// If standard error is closed, the run is still of use.
fn say(text: &str) {
    _ = std::io::stderr().write_all(text.as_bytes());
}

fn remark(diagnostic: Diagnostic) {
    say(&format!("{diagnostic}\n"));
}
