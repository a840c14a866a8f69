//! Rules whose struct would hide a variable, or a type that snippets use. A unit struct is also a pattern.

use foldry_dsl::Diagnostic;
use rustc_hash::FxHashSet;

use crate::model::Model;

const RESERVED: &str = "root rewriter state context op value Attribute Type Value Op Ir Int Name";

pub(super) fn check(model: &Model) -> Vec<Diagnostic> {
    let members = model.own_ops().flat_map(|op| op.places().map(|place| op.member(place).rust.to_string()));
    let taken: FxHashSet<String> = members.chain(RESERVED.split(' ').map(String::from)).collect();
    let clashing = model.rules.iter().filter(|rule| taken.contains(&rule.rust.to_string()));
    let message = |name| format!("generated code needs the Rust name '{name}' for itself");
    clashing.map(|rule| Diagnostic::error(rule.def.span(), message(&rule.name))).collect()
}
