//! [`Listener`]: how code outside the driver learns what it does. [`observe`](super::observe) has ready-made ones.

use std::fmt;
use std::sync::Arc;

use super::{Pattern, RuleSet};
use crate::ir::{Change, Context, Ir, Op};

/// A kind of step that the driver takes.
#[derive(Clone, Copy)]
pub enum Action {
    /// It applied a rule.
    Rewrite(&'static dyn Pattern),
    /// It folded an op.
    Fold,
    /// It erased an unused op.
    Erase,
    /// It moved the constant operands of a commutative op to the right.
    Commute,
    /// It moved constants to the start of their function, or replaced them with equal ones there.
    GatherConstants,
    /// It erased unreachable blocks.
    EraseBlocks,
    /// It erased unused block arguments, or cycles of values that nothing else uses.
    EraseValues,
    /// It merged blocks that do the same.
    MergeBlocks,
    /// It sank ops into regions.
    Sink,
}

impl Action {
    /// Whether it is one of the steps that a trace numbers and a limit counts.
    pub fn is_fold_or_rewrite(self) -> bool {
        matches!(self, Self::Rewrite(_) | Self::Fold)
    }
}

impl fmt::Display for Action {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Rewrite(rule) => {
                let info = rule.info();
                return write!(formatter, "rule {} ({}:{})", info.name, info.position.file, info.position.line);
            }
            Self::Fold => "fold",
            Self::Erase => "erase unused op",
            Self::Commute => "move constants right",
            Self::GatherConstants => "gather constants",
            Self::EraseBlocks => "erase unreachable blocks",
            Self::EraseValues => "erase dead arguments and cycles",
            Self::MergeBlocks => "merge identical blocks",
            Self::Sink => "sink",
        })
    }
}

/// One step of the driver that changed the program.
#[derive(Clone, Copy)]
pub struct Step<'a> {
    /// What it was.
    pub action: Action,
    /// The op that was being [visited](Listener::visiting), if any. It may have been erased.
    pub root: Option<Op>,
    /// The edits, in order.
    pub changes: &'a [Change],
}

/// Is told what the driver does, in an order that depends only on the program.
pub trait Listener: Send + Sync {
    /// The driver starts on the inside of an op: a function, or what lies around the functions.
    fn started(&self, _ir: &Ir, _scope: Op) {}

    /// The driver is done with that op, even if a rule has failed.
    fn finished(&self, _ir: &Ir) {}

    /// The driver is about to look at an op. The program is lent for [`probe`](super::probe), and must not be changed.
    fn visiting(&self, _ir: &mut Ir, _op: Op, _rules: &RuleSet) {}

    /// A rule was tried at the op that is being visited, and did not match.
    fn declined(&self, _rule: &'static dyn Pattern) {}

    /// The program has changed.
    fn stepped(&self, _ir: &Ir, _step: Step) {}

    /// Whether the driver is to stop before it looks at the next op.
    fn wants_to_stop(&self) -> bool {
        false
    }
}

#[derive(Clone, Default)]
struct Listeners(Vec<Arc<dyn Listener>>);

impl Context {
    /// Tells a listener of each run of the driver, by any pass, on the programs that are made with this context from
    /// now on. This turns threads off, so that it hears of functions in order.
    pub fn add_listener(&mut self, listener: Arc<dyn Listener>) {
        self.update_extension(|Listeners(all)| all.push(listener));
        self.enable_threads(false);
    }

    pub(super) fn listeners(&self) -> impl Iterator<Item = &dyn Listener> {
        self.extension::<Listeners>().into_iter().flat_map(|listeners| &listeners.0).map(|listener| &**listener)
    }
}
