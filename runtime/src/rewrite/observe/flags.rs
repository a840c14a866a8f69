//! The flags of the command line that install listeners.

use std::io::Write;
use std::sync::Arc;

use clap::{Arg, ArgAction, ArgMatches, value_parser};

use super::{Explanation, RewriteLimit, RuleStatistics, Trace};
use crate::diagnostic::Diagnostic;
use crate::ir::Context;

/// The listeners that have something to say at the end.
#[derive(Default)]
pub(crate) struct Observers {
    explanations: Vec<Arc<Explanation>>,
    limit: Option<Arc<RewriteLimit>>,
    statistics: Option<Arc<RuleStatistics>>,
}

/// The flags. The tool itself answers `list-rules`, with [`list_rules`](super::list_rules).
pub(crate) fn arguments() -> [Arg; 5] {
    let flag =
        |name: &'static str, help: &'static str| Arg::new(name).long(name).help(help).help_heading("Debugging rules");
    [
        flag("list-rules", "List the rules, and read no program").action(ArgAction::SetTrue),
        flag("trace-rewrites", "Show each fold, rewrite and erasure").action(ArgAction::SetTrue),
        flag("explain", "Say at each op why a rule does or does not fire").value_name("RULE").action(ArgAction::Append),
        flag("rule-statistics", "Count the attempts and hits of each rule").action(ArgAction::SetTrue),
        flag("rewrite-limit", "Stop after N folds and rewrites").value_name("N").value_parser(value_parser!(usize)),
    ]
}

/// If standard error is closed, the run is still of use.
fn say(text: &str) {
    _ = std::io::stderr().write_all(text.as_bytes());
}

fn remark(diagnostic: Diagnostic) {
    say(&format!("{diagnostic}\n"));
}

impl Observers {
    /// Adds the listeners that the flags ask for.
    pub(crate) fn install(context: &mut Context, matches: &ArgMatches) -> Result<Self, Diagnostic> {
        let mut observers = Self::default();
        if matches.get_flag("trace-rewrites") {
            context.add_listener(Arc::new(Trace::new(say)));
        }
        for name in matches.get_many::<String>("explain").into_iter().flatten() {
            let explanation = Arc::new(Explanation::new(context, name, remark)?);
            context.add_listener(explanation.clone());
            observers.explanations.push(explanation);
        }
        if let Some(&limit) = matches.get_one("rewrite-limit") {
            context.add_listener(observers.limit.insert(Arc::new(RewriteLimit::new(limit))).clone());
        }
        if matches.get_flag("rule-statistics") {
            context.add_listener(observers.statistics.insert(Arc::default()).clone());
        }
        Ok(observers)
    }

    /// Writes what is known only once all passes have run, whether or not they have succeeded.
    pub(crate) fn report(&self) {
        self.explanations.iter().filter_map(|explanation| explanation.remark_if_silent()).for_each(remark);
        self.limit.iter().map(|limit| limit.remark()).for_each(remark);
        self.statistics.iter().for_each(|statistics| say(&statistics.to_string()));
    }
}
