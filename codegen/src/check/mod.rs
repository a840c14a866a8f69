//! Finds the mistakes that do not keep a model from being built.

mod ops;
mod rules;

use foldry_dsl::Diagnostic;

pub(crate) use self::rules::rule_graph;
use crate::model::Model;

pub(crate) fn check(model: &Model) -> Vec<Diagnostic> {
    model.own_ops().flat_map(ops::check).chain(rules::check(model)).collect()
}
