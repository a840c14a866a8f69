//! What the checker has found, and its text.

use std::fmt;

use crate::ir::OpDefinition;
use crate::rewrite::PatternInfo;

/// What was found of each rule. It displays as a line for each, then the counterexamples and a summary.
pub struct Report {
    /// The rules, in the order of their files and lines.
    pub rules: Vec<RuleReport>,
}

/// What was found of one rule.
pub struct RuleReport {
    /// The rule.
    pub info: PatternInfo,
    /// How many instances it rewrote.
    pub fired: usize,
    /// On how many inputs, over all instances, both sides had a value that could be compared.
    pub compared: usize,
    /// The conclusion.
    pub finding: Finding,
}

/// The conclusion about one rule.
#[derive(Debug)]
pub enum Finding {
    /// It refined its source on every input that was tried.
    Holds,
    /// Nothing is known of it.
    Unchecked(Gap),
    /// It is wrong.
    Wrong(Box<Counterexample>),
}

/// Why a rule could not be checked.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Gap {
    /// It is written in Rust, so there is no source pattern to build instances of.
    NoSource,
    /// It matches or makes an op whose definition states no meaning.
    NoMeaning(&'static OpDefinition),
    /// It matched none of the instances.
    NeverFired,
    /// On no input did both sides have a value.
    NeverDefined,
}

/// A program and an input for which a rule is wrong.
#[derive(Debug)]
pub struct Counterexample {
    /// The instance of the source pattern.
    pub before: String,
    /// What the rule makes of it.
    pub after: String,
    /// The value of each argument. It is empty if the fault needs no input.
    pub inputs: String,
    /// What both sides give, or why the result is invalid.
    pub problem: String,
}

impl Report {
    /// Whether no rule was found wrong. Unchecked rules do not count against that.
    pub fn is_ok(&self) -> bool {
        !self.rules.iter().any(|rule| matches!(rule.finding, Finding::Wrong(_)))
    }

    /// The rules of which nothing is known.
    pub fn unchecked(&self) -> impl Iterator<Item = &RuleReport> {
        self.rules.iter().filter(|rule| matches!(rule.finding, Finding::Unchecked(_)))
    }
}

impl fmt::Display for Gap {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoSource => formatter.write_str("it is written in Rust"),
            Self::NoMeaning(op) => write!(formatter, "'{}' states no meaning", op.name),
            Self::NeverFired => formatter.write_str("it fired on no instance"),
            Self::NeverDefined => formatter.write_str("no input gave a value on both sides"),
        }
    }
}

impl fmt::Display for RuleReport {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (name, place) = (self.info.name, format!("{}:{}", self.info.position.file, self.info.position.line));
        match &self.finding {
            Finding::Holds => {
                writeln!(formatter, "ok         {name}: {} instances, {} inputs", self.fired, self.compared)
            }
            Finding::Unchecked(gap) => writeln!(formatter, "unchecked  {name} ({place}): {gap}"),
            Finding::Wrong(example) => {
                writeln!(formatter, "WRONG      {name} ({place})")?;
                for (title, program) in [("it rewrites", &example.before), ("to", &example.after)] {
                    writeln!(formatter, "  {title}")?;
                    program.lines().try_for_each(|line| writeln!(formatter, "    {line}"))?;
                }
                if !example.inputs.is_empty() {
                    writeln!(formatter, "  with {}", example.inputs)?;
                }
                writeln!(formatter, "  {}", example.problem)
            }
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (wrong, others): (Vec<_>, Vec<_>) =
            self.rules.iter().partition(|rule| matches!(rule.finding, Finding::Wrong(_)));
        others.iter().chain(&wrong).try_for_each(|rule| rule.fmt(formatter))?;
        let unchecked = self.unchecked().count();
        writeln!(formatter, "{} ok, {unchecked} unchecked, {} wrong", others.len() - unchecked, wrong.len())
    }
}
