//! Mistakes in the definition of an op.

mod format;

use foldry_dsl::Diagnostic;

use crate::model::{Arity, Member, Op};

pub(super) fn check(op: &Op) -> Vec<Diagnostic> {
    let mut mistakes = Vec::new();
    let members: Vec<&Member> = op.places().map(|place| op.member(place)).collect();
    for (index, member) in members.iter().enumerate() {
        if members[..index].iter().any(|earlier| earlier.rust == member.rust) {
            mistakes
                .push(Diagnostic::error(member.span, format!("'{}' has two members named '{}'", op.name, member.name)));
        }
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
