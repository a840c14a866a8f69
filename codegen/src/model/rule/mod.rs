//! Rules, lowered to a plan: tests that change nothing, then actions that cannot fail. Lowering goes on after a
//! mistake, so that one run finds them all.

mod constraints;
mod create;
mod lowering;
mod native;
mod plan;
mod result;
mod source;
mod tree;

use std::rc::Rc;

use foldry_dsl::{Def, Diagnostic};
use proc_macro2::Ident;

pub(crate) use self::constraints::enum_of;
pub(crate) use self::plan::*;
pub(crate) use self::tree::*;
use super::{Model, Op};

pub(crate) struct Rule<'r> {
    pub def: Def<'r>,
    pub name: String,
    pub rust: Ident,
    pub benefit: i32,
    /// How many ops deep it looks.
    pub depth: usize,
    pub set: &'r str,
    /// Whether it has a mistake. The rest is then only good for finding more mistakes in its snippets.
    pub is_broken: bool,
    pub variables: Variables<'r>,
    pub source: SourceOp<'r>,
    pub tests: Vec<Test<'r>>,
    pub actions: Vec<Action<'r>>,
    /// What replaces each group of the root's results. Without any, the root is erased.
    pub replacement: Vec<Argument<'r>>,
}

impl<'r> Rule<'r> {
    pub fn root(&self) -> &Rc<Op<'r>> {
        &self.source.op
    }

    /// The ops that it creates, each with the variable that holds it.
    pub fn creations(&self) -> impl Iterator<Item = (VariableId, &Creation<'r>)> {
        self.actions.iter().filter_map(|action| match action {
            Action::Create(into, creation) => Some((*into, creation)),
            _ => None,
        })
    }
}

pub(super) fn rules<'r>(
    model: &Model<'r>,
    defs: impl Iterator<Item = Def<'r>>,
    mistakes: &mut Vec<Diagnostic>,
) -> Vec<Rule<'r>> {
    let mut anonymous = 0..;
    let rule = |def: Def<'r>| {
        let number = def.is_anonymous().then(|| anonymous.next()).flatten();
        let name = number.map_or_else(|| def.name().into(), |number| format!("GeneratedConvert{number}"));
        lowering::lower(model, def, name, mistakes)
    };
    defs.filter_map(rule).collect()
}
