//! Traits that only some kinds of op can have.

use foldry_dsl::Diagnostic;

use crate::model::Op;

/// Some traits, what they need of an op in words, and whether it has that.
type Requirement = (&'static [&'static str], &'static str, fn(&Op) -> bool);

const REQUIREMENTS: &[Requirement] = &[
    (&["Scalarizable", "Vectorizable", "Tensorizable"], "'Elementwise'", |op| op.traits.has("Elementwise")),
    (&["AffineScope", "AutomaticAllocationScope", "SymbolTable"], "a region", |op| !op.regions.is_empty()),
    (&["ReturnLike", "RegionBranchTerminatorOpInterface"], "no results and no successors", |op| {
        op.results.is_empty() && op.successors.is_empty()
    }),
];

pub(super) fn check(op: &Op) -> impl Iterator<Item = Diagnostic> {
    REQUIREMENTS.iter().filter_map(move |(traits, need, holds)| {
        let name = traits.iter().find(|name| op.traits.has(name)).filter(|_| !holds(op))?;
        Some(Diagnostic::error(op.def.span(), format!("an op with '{name}' must have {need}")))
    })
}
