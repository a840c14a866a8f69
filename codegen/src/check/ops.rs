//! Mistakes in the definition of an op.

mod format;
mod traits;

use foldry_dsl::Diagnostic;

use crate::model::{Arity, Op};

pub(super) fn check(op: &Op) -> Vec<Diagnostic> {
    let mut mistakes: Vec<Diagnostic> = traits::check(op).collect();
    let is_keyword = op.name.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_')
        && op.name.chars().all(|letter| letter.is_ascii_alphanumeric() || "_$.".contains(letter));
    if !is_keyword && (op.format.is_some() || op.def.field("hasCustomAssemblyFormat").is_true()) {
        mistakes.push(Diagnostic::error(
            op.def.span(),
            format!("the name '{}' could not be read in a custom form", op.name),
        ));
    }
    for parts in [&op.regions, &op.successors] {
        let early = parts.iter().rev().skip(1).filter(|member| member.arity != Arity::One);
        mistakes.extend(
            early.map(|member| Diagnostic::error(member.span, "only the last region or successor can be variadic")),
        );
    }
    for (kind, members) in [("Operand", &op.operands), ("Result", &op.results)] {
        let (stored, equal) = (format!("AttrSized{kind}Segments"), format!("SameVariadic{kind}Size"));
        if let Some(second) = members.iter().filter(|member| member.arity != Arity::One).nth(1)
            && !op.traits.has(&stored)
            && !op.traits.has(&equal)
        {
            mistakes.push(Diagnostic::error(
                second.span,
                format!("two groups vary in size, so the op needs '{stored}' or '{equal}'"),
            ));
        }
    }
    mistakes.extend(op.format.iter().flat_map(|format| self::format::check(op, format)));
    mistakes
}
