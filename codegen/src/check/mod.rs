//! Finds the mistakes that do not keep a model from being built.

mod ops;

use foldry_dsl::Diagnostic;

use crate::model::Model;

pub(crate) fn check(model: &Model) -> Vec<Diagnostic> {
    model.own_ops().flat_map(ops::check).collect()
}
