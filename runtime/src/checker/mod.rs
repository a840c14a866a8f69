//! Tests rules against the meanings of their ops.
//!
//! For each rule it builds seeded random instances of the source pattern, applies the rule's own matcher, and
//! evaluates the program before and after on many inputs. The result must refine the source: it is the same, unless
//! the source was poison or undefined. This is testing, not proof.

mod evaluate;
mod instance;
mod report;
mod sample;
mod signatures;

use rayon::prelude::*;

use self::evaluate::{Datum, Evaluator, Outcome};
use self::instance::Instance;
pub use self::report::*;
use self::sample::Random;
use self::signatures::Signatures;
use crate::ir::{Context, Ir, Type};
use crate::rewrite::{Pattern, PatternInfo, Rewriter, Verdict, probe};

/// A rule is tried on new instances until it has fired on this many, or `ATTEMPTS` have been built.
const FIRINGS: usize = 300;
const ATTEMPTS: usize = 30_000;

/// An instance is evaluated on every input if it has at most this many, and on `SAMPLED_INPUTS` if not.
const ALL_INPUTS: usize = 1200;
const SAMPLED_INPUTS: usize = 200;

/// Tests each rule of each rule set of `context` that `is_wanted` accepts. The same rules give the same report.
///
/// ```
/// let context = foldry::Context::new();
/// let report = foldry::checker::check_rules(&context, |rule| rule.name.starts_with("Add"));
/// assert!(report.is_ok(), "{report}");
/// ```
pub fn check_rules(context: &Context, is_wanted: impl Fn(&PatternInfo) -> bool) -> Report {
    let sets = context.rule_set_names().filter_map(|name| context.rule_set(name));
    let mut patterns: Vec<&dyn Pattern> =
        sets.flat_map(|set| set.patterns()).copied().filter(|it| is_wanted(it.info())).collect();
    patterns.sort_by_key(|pattern| (pattern.info().position.file, pattern.info().position.line, pattern.info().name));
    let check = |signatures: &mut Signatures, pattern: &&dyn Pattern| check_rule(context, *pattern, signatures);
    let rules = if context.threads_enabled() {
        patterns.par_iter().map_init(|| Signatures::new(context), check).collect()
    } else {
        let mut signatures = Signatures::new(context);
        patterns.iter().map(|pattern| check(&mut signatures, pattern)).collect()
    };
    Report { rules }
}

fn check_rule(context: &Context, pattern: &dyn Pattern, signatures: &mut Signatures) -> RuleReport {
    let info = *pattern.info();
    let mut report = RuleReport { info, fired: 0, compared: 0, finding: Finding::Unchecked(Gap::NeverFired) };
    let Some(source) = info.source else { return RuleReport { finding: Finding::Unchecked(Gap::NoSource), ..report } };
    if let Some(op) = instance::op_without_meaning(source) {
        return RuleReport { finding: Finding::Unchecked(Gap::NoMeaning(op)), ..report };
    }
    let mut random = Random::new(info.name);
    for _ in 0..ATTEMPTS {
        let Some(mut before) = Instance::new(context, source, signatures, &mut random) else { continue };
        if matches!(probe(pattern, &mut before.ir, before.root), Verdict::Declines(..))
            || crate::verify::verify(&before.ir).is_err()
        {
            continue;
        }
        let mut after = before.ir.clone();
        if !pattern.apply(&mut Rewriter::before(&mut after, before.root), before.root) {
            continue;
        }
        report.fired += 1;
        match compare(&before, &after, &mut random) {
            Ok(count) => report.compared += count,
            Err(finding) => return RuleReport { finding, ..report },
        }
        if report.fired == FIRINGS {
            break;
        }
    }
    match (report.fired, report.compared) {
        (0, _) => report,
        (_, 0) => RuleReport { finding: Finding::Unchecked(Gap::NeverDefined), ..report },
        _ => RuleReport { finding: Finding::Holds, ..report },
    }
}

/// The number of inputs on which both sides could be evaluated and agreed.
fn compare(before: &Instance, after: &Ir, random: &mut Random) -> Result<usize, Finding> {
    let wrong = |inputs: String, problem: String| {
        Finding::Wrong(Box::new(Counterexample {
            before: before.text(&before.ir),
            after: before.text(after),
            inputs,
            problem,
        }))
    };
    if let Err(error) = crate::verify::verify(after) {
        return Err(wrong(String::new(), format!("the result is invalid: {}", error.message().text)));
    }
    let evaluator = |ir| Evaluator::new(ir, before.body).map_err(|op| Finding::Unchecked(Gap::NoMeaning(op)));
    let (mut source, mut result) = (evaluator(&before.ir)?, evaluator(after)?);
    let types: Vec<Type> = before.ir.argument_types(before.body).collect();
    if let Some((old, new)) = source.output_types().zip(result.output_types()).find(|(old, new)| old != new) {
        return Err(wrong(String::new(), format!("a value of type {new} replaces one of type {old}")));
    }
    let mut compared = 0;
    let every_input = sample::input_count(&types).filter(|&count| count <= ALL_INPUTS);
    for number in 0..every_input.unwrap_or(SAMPLED_INPUTS) {
        let inputs = if every_input.is_some() { sample::numbered_input(&types, number) } else { random.inputs(&types) };
        let expected = source.run(&inputs);
        let Outcome::Values(wanted) = &expected else { continue };
        let found = result.run(&inputs);
        match &found {
            Outcome::Unknown => {}
            Outcome::Approximate if wanted.iter().all(|old| old.0.is_none()) => {}
            Outcome::Values(values) if values.iter().zip(wanted).all(|(new, old)| new.refines(old)) => compared += 1,
            _ => {
                let name = |(index, (input, &ty)): (usize, (&Datum, _))| format!("%arg{index} = {}", input.text(ty));
                let inputs: Vec<String> = inputs.iter().zip(&types).enumerate().map(name).collect();
                let problem = format!(
                    "the source gives {}, but the result gives {}",
                    source.text(&expected),
                    result.text(&found)
                );
                return Err(wrong(inputs.join(", "), problem));
            }
        }
    }
    Ok(compared)
}
