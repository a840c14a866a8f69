//! The one trait of generated and hand-written rules.

pub mod matching;
mod probe;
mod source;

pub(super) use self::probe::Furthest;
pub use self::probe::{RuleTest, Seen, Verdict, probe};
pub use self::source::*;
use super::Rewriter;
use crate::ir::{Op, OpDefinition, OpHandle};

/// A rewrite rule.
pub trait Pattern: Send + Sync {
    /// What the rule set and messages need to know of it.
    fn info(&self) -> &PatternInfo;

    /// Rewrites at `root` and returns true, or changes nothing and returns false.
    /// The rewriter stands just before `root`, with its location.
    fn apply(&self, rewriter: &mut Rewriter, root: Op) -> bool;
}

/// What is known of a rule without running it.
#[derive(Clone, Copy)]
pub struct PatternInfo {
    /// Its name.
    pub name: &'static str,
    /// The kind of op at which it starts, or `None` for any.
    pub root: Option<&'static OpDefinition>,
    /// Of two rules that match, the one with the higher benefit is applied.
    pub benefit: i32,
    /// Where it is written.
    pub position: Position,
    /// The folder to which the files of its positions are relative, if that is known.
    pub directory: Option<&'static str>,
    /// How many ops deep it looks, counting the root. A change that far from an op makes the driver try it again.
    pub depth: u8,
    /// The ways in which it can match, each with a need for the first few operands. Empty means any.
    pub needs: &'static [&'static [Need]],
    /// Its source pattern, if it is written in a `.td` file.
    pub source: Option<&'static SourceOp>,
    /// Its tests in order, if it [declines](Rewriter::decline) by their positions and can be [probed](probe).
    pub tests: Option<&'static [RuleTest]>,
}

impl PatternInfo {
    /// A rule of benefit 1 for one kind of op, written where this is called, that looks at the op's operands.
    #[track_caller]
    pub const fn new(name: &'static str, root: &'static OpDefinition) -> Self {
        let caller = std::panic::Location::caller();
        let position = Position { file: caller.file(), line: caller.line(), column: caller.column() };
        Self {
            name,
            root: Some(root),
            benefit: 1,
            position,
            directory: None,
            depth: 2,
            needs: &[],
            source: None,
            tests: None,
        }
    }
}

/// A place in a `.td` or Rust file.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Position {
    /// The file.
    pub file: &'static str,
    /// The line, from one.
    pub line: u32,
    /// The column, from one.
    pub column: u32,
}

impl Position {
    /// The same place, for a diagnostic.
    pub fn place(self) -> crate::diagnostic::Place {
        crate::diagnostic::Place::File(self.file, [self.line, self.column])
    }
}

/// What a rule needs of one operand of its root.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Need {
    /// Nothing.
    Any,
    /// That a constant op defines it.
    Constant,
    /// That an op of this kind defines it.
    Op(&'static OpDefinition),
}

/// A hand-written rule that is one function.
///
/// ```
/// use foldry::prelude::*;
/// use foldry::rewrite::FnPattern;
///
/// static KEEP: FnPattern = FnPattern::new("Keep", ModuleOp::DEFINITION, |_rewriter, _root| false);
/// Context::new().add_patterns(CANONICALIZE, &[&KEEP]);
/// ```
pub struct FnPattern {
    /// What is known of it.
    pub info: PatternInfo,
    /// Its [`Pattern::apply`].
    pub apply: fn(&mut Rewriter, Op) -> bool,
}

impl FnPattern {
    /// A rule as [`PatternInfo::new`] describes it.
    #[track_caller]
    pub const fn new(name: &'static str, root: &'static OpDefinition, apply: fn(&mut Rewriter, Op) -> bool) -> Self {
        Self { info: PatternInfo::new(name, root), apply }
    }
}

impl Pattern for FnPattern {
    fn info(&self) -> &PatternInfo {
        &self.info
    }

    fn apply(&self, rewriter: &mut Rewriter, root: Op) -> bool {
        (self.apply)(rewriter, root)
    }
}

/// The hook behind `hasCanonicalizer` and `hasCanonicalizeMethod`.
pub trait Canonicalize: OpHandle {
    /// The hand-written rules that `--canonicalize` applies for this op.
    fn patterns() -> &'static [&'static dyn Pattern];
}
