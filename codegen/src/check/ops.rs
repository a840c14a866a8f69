//! Mistakes in the definition of an op.

use foldry_dsl::Diagnostic;

use crate::model::{Arity, Element, Format, Member, Op, Place};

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
    if let Some(format) = &op.format {
        mistakes.extend(format_mistakes(op, format).into_iter().map(|message| Diagnostic::error(format.span, message)));
    }
    mistakes
}

/// Why text in this format could not be read back.
fn format_mistakes(op: &Op, format: &Format) -> Vec<String> {
    let mut mistakes = Vec::new();
    if format.count(|element| matches!(element, Element::Dictionary { .. })) != 1 {
        mistakes.push("the format needs exactly one 'attr-dict'".into());
    }
    for place in op.places() {
        let name = op.member(place).name;
        let has_type = format.shows_type(place) || format.inferred.iter().any(|rule| rule.target == place);
        match (place, format.shows(place)) {
            (_, 2..) => mistakes.push(format!("the format shows '${name}' twice")),
            (Place::Operand(_) | Place::Region(_) | Place::Successor(_), 0) => {
                mistakes.push(format!("the format leaves out '${name}'"))
            }
            (Place::Result(_), _) if op.traits.computes_result_types() => {}
            (Place::Operand(_) | Place::Result(_), _) if !has_type => {
                mistakes.push(format!("the type of '${name}' is not in the format, and follows from no trait"));
            }
            _ => {}
        }
    }
    mistakes
}
