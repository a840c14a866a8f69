//! Holds one op to its definition: the numbers of its parts, their constraints, then its checks.

use crate::diagnostic::Diagnostic;
use crate::ir::{Arity, Attribute, Groups, Ir, Op, Part, Traits, Type, Value};

#[inline]
pub(super) fn check(ir: &Ir, op: Op) -> Result<(), Diagnostic> {
    let definition = ir.definition(op);
    if definition.traits.contains(Traits::UNKNOWN) {
        return Ok(());
    }
    check_count(ir, op, "region", definition.regions, ir.regions(op).len())?;
    check_count(ir, op, "successor", definition.successors, ir.successors(op).len())?;
    for (attribute, value) in definition.attributes.iter().zip(ir.attribute_slots(op)) {
        let (name, constraint) = (attribute.name, attribute.constraint);
        match *value {
            None if !attribute.optional => return Err(ir.error(op, format_args!("requires attribute '{name}'"))),
            Some(value) if !(constraint.holds)(value) => {
                let summary = constraint.summary;
                return Err(ir.error(op, format_args!("attribute '{name}' failed to satisfy constraint: {summary}")));
            }
            _ => {}
        }
    }
    check_values(ir, op, "operand", &definition.operands, ir.operands(op))?;
    check_values(ir, op, "result", &definition.results, ir.results(op))?;
    if definition.traits.contains(Traits::TERMINATOR) && ir.next_op(op).is_some() {
        return Err(ir.error(op, "must be the last operation in the parent block"));
    }
    definition.checks.iter().try_for_each(|check| check(ir, op))
}

#[inline]
fn check_count(ir: &Ir, op: Op, kind: &str, parts: &[Part], count: usize) -> Result<(), Diagnostic> {
    let is_open = parts.last().is_some_and(|part| part.arity != Arity::One);
    if count == parts.len() || is_open && count + 1 >= parts.len() {
        return Ok(());
    }
    Err(wrong_count(ir, op, kind, parts.len() - usize::from(is_open), is_open, count))
}

#[cold]
fn wrong_count(ir: &Ir, op: Op, kind: &str, required: usize, is_open: bool, count: usize) -> Diagnostic {
    let message = match (required, is_open) {
        (_, true) => format!("expected {required} or more {kind}s, but found {count}"),
        (0, _) => format!("requires zero {kind}s"),
        (1, _) if kind == "operand" => "requires a single operand".into(),
        (1, _) => format!("requires one {kind}"),
        _ => format!("expected {required} {kind}s, but found {count}"),
    };
    ir.error(op, message)
}

#[inline]
fn check_values(
    ir: &Ir,
    op: Op,
    kind: &str,
    groups: &Groups,
    values: impl ExactSizeIterator<Item = Value>,
) -> Result<(), Diagnostic> {
    let count = values.len();
    if groups.varying > 0 {
        check_sizes(ir, op, kind, groups, count)?;
    } else if count != groups.groups.len() {
        return Err(wrong_count(ir, op, kind, groups.groups.len(), false, count));
    }
    let mut values = values.enumerate();
    for (index, group) in groups.groups.iter().enumerate() {
        let size = groups.range(index, count, || ir.attribute_slots(op)).len();
        for (position, value) in values.by_ref().take(size) {
            let ty = ir.type_of(value);
            if !(group.constraint.holds)(ty) {
                let (prefix, summary) =
                    (if group.arity == Arity::Variadic { "variadic of " } else { "" }, group.constraint.summary);
                return Err(ir.error(op, format_args!("{kind} #{position} must be {prefix}{summary}, but got '{ty}'")));
            }
        }
    }
    Ok(())
}

fn check_sizes(ir: &Ir, op: Op, kind: &str, groups: &Groups, count: usize) -> Result<(), Diagnostic> {
    let fixed = groups.groups.len() - groups.varying;
    if count < fixed {
        return Err(wrong_count(ir, op, kind, fixed, true, count));
    }
    if let Some(slot) = groups.segments {
        let sizes = ir.attribute_slots(op)[slot].and_then(Attribute::as_dense_array);
        let sizes = sizes.filter(|sizes| sizes.element() == Type::integer(32) && sizes.len() == groups.groups.len());
        let Some(sizes) = sizes.filter(|sizes| sizes.integers().all(|size| size >= 0)) else {
            let expected = groups.groups.len();
            return Err(ir.error(op, format_args!("'{kind}SegmentSizes' must hold {expected} sizes as array<i32>")));
        };
        let total: i64 = sizes.integers().sum();
        if total != count as i64 {
            let attribute = format!("attribute '{kind}SegmentSizes'");
            return Err(ir.error(
                op,
                format_args!(
                    "{kind} count ({count}) does not match with the total size ({total}) specified in {attribute}"
                ),
            ));
        }
    } else if !(count - fixed).is_multiple_of(groups.varying) {
        return Err(ir.error(op, format_args!("requires its variadic {kind}s to have one size")));
    }
    for (index, group) in groups.groups.iter().enumerate() {
        let range = groups.range(index, count, || ir.attribute_slots(op));
        let wanted = match group.arity {
            Arity::One if range.len() != 1 => "1 element",
            Arity::Optional if range.len() > 1 => "0 or 1 element",
            _ => continue,
        };
        let (start, found) = (range.start, range.len());
        return Err(
            ir.error(op, format_args!("{kind} group starting at #{start} requires {wanted}, but found {found}"))
        );
    }
    Ok(())
}
