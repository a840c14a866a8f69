//! Why one rule did or did not fire, at each op at which it could start.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;

use super::lock;
use super::sketch::{Sketcher, shorten};
use crate::diagnostic::{Diagnostic, Place, Severity, Source, suggestion};
use crate::ir::{Context, Ir, Op};
use crate::rewrite::{Action, Listener, Pattern, Position, RuleSet, Seen, Step, Verdict, probe};

/// Explains a rule as `--explain` does: one remark for each time that it is applied, and one for each other op of its
/// root's kind, about the last look that the driver took at that op.
pub struct Explanation {
    /// The rules of the name. A hand-written one may have an entry for each of several roots.
    rules: Vec<&'static dyn Pattern>,
    output: Box<dyn Fn(Diagnostic) + Send + Sync>,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    sketcher: Sketcher,
    findings: Vec<Finding>,
    /// Where the finding of an op is that a later look may overturn.
    positions: FxHashMap<Op, usize>,
    /// The op that is being visited, if it has a finding.
    visited: Option<Op>,
    /// The `.td` files that have been asked for. They need not exist where the tool runs.
    sources: FxHashMap<PathBuf, Option<IndexedSource>>,
    remarks: usize,
}

/// A text with the offset of each line.
type IndexedSource = (Arc<Source>, Vec<usize>);

struct Finding {
    rule: &'static dyn Pattern,
    place: Place,
    sketch: String,
    /// The test that failed, and why.
    failure: Option<(Position, String)>,
    /// What the driver did to the op.
    action: Option<Action>,
}

fn is_same(first: &dyn Pattern, second: &dyn Pattern) -> bool {
    std::ptr::eq(first.info(), second.info())
}

impl Explanation {
    /// Gives `output` the remarks about the rule of a name, each time that the driver is done with a function.
    ///
    /// # Errors
    /// If the context has no such rule.
    pub fn new(
        context: &Context,
        name: &str,
        output: impl Fn(Diagnostic) + Send + Sync + 'static,
    ) -> Result<Self, Diagnostic> {
        let all = || context.rule_set_names().filter_map(|set| context.rule_set(set)).flat_map(RuleSet::patterns);
        let rules: Vec<_> = all().copied().filter(|rule| rule.info().name == name).collect();
        if rules.is_empty() {
            let hint = suggestion(name, all().map(|rule| rule.info().name));
            return Err(Diagnostic::error(Place::Unknown, format_args!("no rule is named '{name}'{hint}")));
        }
        Ok(Self { rules, output: Box::new(output), state: Mutex::default() })
    }

    /// A remark that says why there has been no other, if that is so.
    pub fn remark_if_silent(&self) -> Option<Diagnostic> {
        let info = self.rules[0].info();
        let root = info.root.map(|root| format!("'{}' ", root.name)).unwrap_or_default();
        let text = format!("rule '{}' was never tried: no pass with its rule set has met any {root}op", info.name);
        (lock(&self.state).remarks == 0).then(|| Diagnostic::new(Severity::Remark, info.position.place(), text))
    }
}

impl Listener for Explanation {
    fn visiting(&self, ir: &mut Ir, op: Op, rules: &RuleSet) {
        let state = &mut *lock(&self.state);
        let starts_here = |&rule: &&dyn Pattern| {
            rule.info().root.is_none_or(|root| root == ir.definition(op))
                && rules.patterns().iter().any(|&other| is_same(rule, other))
        };
        state.visited = None;
        let Some(rule) = self.rules.iter().copied().find(starts_here) else { return };
        let failure = match probe(rule, ir, op) {
            Verdict::Declines(test, seen) => Some((
                test.position,
                match state.describe(ir, seen) {
                    Some(seen) => format!("{} is {seen}, the rule wants {}", test.subject, test.wants),
                    None => format!("for {}, the rule wants {}", test.subject, test.wants),
                },
            )),
            Verdict::Matches | Verdict::Opaque => None,
        };
        let (place, sketch) = (state.sketcher.place(ir, op), state.sketcher.op(ir, op));
        let finding = Finding { rule, place, sketch, failure, action: None };
        let position = *state.positions.entry(op).or_insert(state.findings.len());
        match state.findings.get_mut(position) {
            Some(earlier) => *earlier = finding,
            None => state.findings.push(finding),
        }
        state.visited = Some(op);
    }

    fn declined(&self, rule: &'static dyn Pattern) {
        if let Some(finding) = lock(&self.state).current().filter(|finding| is_same(finding.rule, rule)) {
            finding.failure.get_or_insert_with(|| (rule.info().position, "its Rust code declined".into()));
        }
    }

    fn stepped(&self, ir: &Ir, step: Step) {
        let state = &mut *lock(&self.state);
        let Some((root, finding)) = step.root.zip(state.current()) else { return };
        if matches!(step.action, Action::Commute)
            || matches!(step.action, Action::GatherConstants) && !ir.is_erased(root)
        {
            return;
        }
        finding.action = Some(step.action);
        let (place, is_applied) = (finding.place.clone(), finding.is_applied());
        state.sketcher.adopt(step.changes, &place);
        if is_applied {
            state.positions.remove(&root);
        }
    }

    fn finished(&self, _ir: &Ir) {
        let state = &mut *lock(&self.state);
        for finding in std::mem::take(&mut state.findings) {
            (self.output)(state.remark(finding));
        }
        *state = State { sources: std::mem::take(&mut state.sources), remarks: state.remarks, ..State::default() };
    }
}

impl Finding {
    fn is_applied(&self) -> bool {
        matches!(self.action, Some(Action::Rewrite(rule)) if is_same(rule, self.rule))
    }
}

impl State {
    fn current(&mut self) -> Option<&mut Finding> {
        self.findings.get_mut(*self.positions.get(&self.visited?)?)
    }

    fn describe(&mut self, ir: &Ir, seen: Seen) -> Option<String> {
        Some(match seen {
            Seen::Unknown => return None,
            Seen::Op(op) => format!("'{}'", ir.name(op)),
            Seen::Value(value) => match (ir.constant(value), ir.defining_op(value)) {
                (Some(constant), _) => format!("the constant {}", shorten(constant)),
                (None, Some(op)) => format!("{}, a result of '{}'", self.sketcher.name(ir, value), ir.name(op)),
                (None, None) => format!("{}, a block argument", self.sketcher.name(ir, value)),
            },
            Seen::Values(1) => "1 value".into(),
            Seen::Values(count) => format!("{count} values"),
            Seen::Type(ty) => format!("'{}'", shorten(ty)),
            Seen::Attribute(Some(attribute)) => shorten(attribute),
            Seen::Attribute(None) => "absent".into(),
        })
    }

    fn remark(&mut self, finding: Finding) -> Diagnostic {
        self.remarks += 1;
        let outcome = match (&finding.failure, finding.action) {
            _ if finding.is_applied() => "is applied".into(),
            (Some((_, why)), _) => format!("does not match: {why}"),
            (None, Some(Action::Rewrite(other))) => format!("is not tried: rule '{}' wins", other.info().name),
            (None, Some(Action::Fold)) => "is not tried: the op folds".into(),
            (None, Some(_)) => "is not tried: the op is not needed, and is erased".into(),
            (None, None) => "is not tried: the op's operands rule it out, or lead into a cycle".into(),
        };
        let text = format!("rule '{}' {outcome}", finding.rule.info().name);
        let mut remark = Diagnostic::new(Severity::Remark, finding.place.clone(), text)
            .with_note(Place::Unknown, format_args!("the op is {}", finding.sketch));
        if let Some((position, _)) = finding.failure {
            remark = remark.with_note(self.place(finding.rule, position), "this test fails");
        }
        match finding.action {
            Some(Action::Rewrite(other)) if !finding.is_applied() => remark.with_note(
                self.place(other, other.info().position),
                format_args!("rule '{}' is applied instead", other.info().name),
            ),
            _ => remark,
        }
    }

    /// The position in its source text, if the file can be read.
    fn place(&mut self, rule: &dyn Pattern, position: Position) -> Place {
        let path = Path::new(rule.info().directory.unwrap_or_default()).join(position.file);
        let file = self.sources.entry(path).or_insert_with_key(|path| {
            let source = Source::new(position.file, std::fs::read_to_string(path).ok()?);
            let starts = std::iter::once(0).chain(source.text().match_indices('\n').map(|(at, _)| at + 1)).collect();
            Some((Arc::new(source), starts))
        });
        let in_text = file.as_ref().and_then(|(source, starts)| {
            let offset =
                starts.get((position.line as usize).checked_sub(1)?)? + (position.column as usize).checked_sub(1)?;
            (offset < source.text().len()).then(|| Place::Source(source.clone(), offset))
        });
        in_text.unwrap_or_else(|| position.place())
    }
}
