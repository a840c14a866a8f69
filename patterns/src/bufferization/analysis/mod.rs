//! Decides which operands get a new buffer.
//!
//! One sweep goes through a function in program order. It keeps the tensors that it has met in sets that may share
//! memory, each with the positions at which its tensors will still be read. A write stays in place if its set has no
//! read to come, which is one search in an ordered set, so the whole takes time n log n.

mod annotate;
mod blocks;
mod conflicts;
mod memory;
mod summary;
mod sweep;
mod timeline;

use foldry::prelude::*;

pub(super) use self::annotate::{annotate, annotate_arguments};
pub(super) use self::summary::declared_summary;
pub(super) use self::timeline::*;
use super::Facts;
use super::behavior::Summary;

/// Declares the id of the items of a vector.
macro_rules! id {
    ($name:ident for $item:ty) => {
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
        pub struct $name(u32);

        impl $name {
            fn push(items: &mut Vec<$item>, item: $item) -> Self {
                items.push(item);
                Self(items.len() as u32 - 1)
            }
        }

        impl std::ops::Index<$name> for Vec<$item> {
            type Output = $item;

            fn index(&self, id: $name) -> &$item {
                &self[id.0 as usize]
            }
        }

        impl std::ops::IndexMut<$name> for Vec<$item> {
            fn index_mut(&mut self, id: $name) -> &mut $item {
                &mut self[id.0 as usize]
            }
        }
    };
}
use id;

/// The decisions for one function or module.
pub(super) struct Plan {
    pub timeline: Timeline,
    /// Only a function with a body, whose arguments and results become buffers, has one.
    pub summary: Option<Summary>,
    conflicts: Vec<(OperandId, conflicts::Conflict)>,
}

/// Analyzes the ops in `scope`, but for those in ops that are isolated from it.
pub(super) fn analyze(ir: &Ir, scope: Op, facts: &Facts) -> Result<Plan, Diagnostic> {
    let mut sweep = sweep::Sweep::new(ir, scope, facts, Timeline::new(ir, scope, facts)?);
    sweep.run()?;
    let summary = sweep.summarize();
    Ok(Plan { timeline: sweep.timeline, summary, conflicts: sweep.conflicts })
}
