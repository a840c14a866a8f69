//! Asks a rule whether it matches at an op, and which test fails if not, without changing the program.

use std::cell::Cell;

use super::{Pattern, Position};
use crate::ir::{Attribute, Ir, Op, Operands, Results, Type, Value};
use crate::rewrite::Rewriter;

/// One test of a rule. A message reads "`subject` is …, the rule wants `wants`".
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct RuleTest {
    /// Where it is written.
    pub position: Position,
    /// What it looks at, such as "operand 1 of 'arith.addi'" or "$x".
    pub subject: &'static str,
    /// What it asks for, such as "a constant".
    pub wants: &'static str,
}

impl RuleTest {
    /// The test at a line and column.
    pub const fn new(file: &'static str, [line, column]: [u32; 2], subject: &'static str, wants: &'static str) -> Self {
        Self { position: Position { file, line, column }, subject, wants }
    }
}

/// What a test that failed saw.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Seen {
    /// Nothing that can be shown.
    Unknown,
    /// An op.
    Op(Op),
    /// A value.
    Value(Value),
    /// A range of this many values.
    Values(usize),
    /// A type.
    Type(Type),
    /// An attribute, or that it is absent.
    Attribute(Option<Attribute>),
}

macro_rules! seen_from {
    ($($ty:ty => $make:expr,)*) => {$(
        impl From<$ty> for Seen {
            fn from(thing: $ty) -> Self {
                $make(thing)
            }
        }
    )*};
}

seen_from! {
    () => |()| Self::Unknown,
    Op => Self::Op,
    Value => Self::Value,
    Operands<'_> => |values: Operands| Self::Values(values.len()),
    Results => |values: Results| Self::Values(values.len()),
    Type => Self::Type,
    Attribute => |attribute| Self::Attribute(Some(attribute)),
    Option<Attribute> => Self::Attribute,
}

/// The answer of [`probe`].
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Verdict {
    /// The rule would rewrite the op.
    Matches,
    /// This test fails. Of several orders of operands, it is that of the one that comes furthest.
    Declines(&'static RuleTest, Seen),
    /// The rule lists no tests, so only applying it would tell.
    Opaque,
}

/// The number of the furthest test that has failed, and what it saw.
pub(in crate::rewrite) type Furthest = Cell<Option<(usize, Seen)>>;

/// Runs the tests of a rule at an op of its root's kind. Nothing is changed.
pub fn probe(pattern: &dyn Pattern, ir: &mut Ir, op: Op) -> Verdict {
    let Some(tests) = pattern.info().tests else { return Verdict::Opaque };
    let furthest = Furthest::default();
    let mut rewriter = Rewriter::before(ir, op);
    rewriter.probe = Some(&furthest);
    if pattern.apply(&mut rewriter, op) {
        return Verdict::Matches;
    }
    let verdict = furthest.get().and_then(|(test, seen)| Some(Verdict::Declines(tests.get(test)?, seen)));
    verdict.unwrap_or(Verdict::Opaque)
}

/// For rules that list their [tests](super::PatternInfo::tests).
impl Rewriter<'_> {
    /// Whether the rule runs under [`probe`]. If so, it must return true instead of making its first change.
    #[inline]
    pub fn is_probing(&self) -> bool {
        self.probe.is_some()
    }

    /// Says that the test at this position of the rule's list has failed. The result is false, for `apply` to return.
    #[inline]
    pub fn decline(&self, test: usize, seen: impl Into<Seen>) -> bool {
        #[cold]
        fn record(furthest: &Furthest, test: usize, seen: Seen) {
            if furthest.get().is_none_or(|(earlier, _)| earlier < test) {
                furthest.set(Some((test, seen)));
            }
        }
        if let Some(furthest) = self.probe {
            record(furthest, test, seen.into());
        }
        false
    }
}
