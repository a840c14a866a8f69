//! Rules whose struct would take a name that the generated module needs for something else.

use foldry_dsl::{Diagnostic, Span};
use rustc_hash::FxHashMap;

use crate::model::Model;

/// A unit struct is also a pattern, so it clashes with variables as well as with types.
const RESERVED: &str = "root ir rewriter rewrite matching text verify register generated state context op value \
                        Attribute Type Value Op Ir Int Name Some None Ok Err Option Result Vec";

pub(super) fn check(model: &Model) -> Vec<Diagnostic> {
    let mut taken = FxHashMap::<String, Span>::default();
    for op in model.own_ops() {
        taken.insert(op.rust.ident.to_string(), op.def.span());
        taken.extend(op.places().map(|place| op.member(place)).map(|member| (member.rust.to_string(), member.span)));
    }
    let mut mistakes = Vec::new();
    for rule in &model.rules {
        let (name, span) = (rule.rust.to_string(), rule.def.span());
        let clash = || Diagnostic::error(span, format!("the generated Rust needs the name '{name}'; rename this rule"));
        if RESERVED.split(' ').any(|reserved| reserved == name) {
            mistakes.push(clash());
        } else if let Some(other) = taken.insert(name.clone(), span) {
            mistakes.push(clash().with_note(other, "it is also the name of this"));
        }
    }
    mistakes
}
