//! Holds one op to its definition: the numbers of its parts, their constraints, then its checks.

use super::memo::Memo;
use crate::diagnostic::Diagnostic;
use crate::ir::{Arity, Attribute, Groups, Ir, Op, OpView, Part, Traits, Type};

#[inline(always)]
pub(super) fn check(ir: &Ir, view: OpView, memo: &mut Memo) -> Result<(), Diagnostic> {
    let (op, definition) = (view.op(), view.definition());
    if definition.traits.contains(Traits::UNKNOWN) {
        return Ok(());
    }
    if !view.is_plain() || definition.regions.len() + definition.successors.len() > 0 {
        check_count(ir, op, "region", definition.regions, view.regions().len())?;
        check_count(ir, op, "successor", definition.successors, view.successors().len())?;
    }
    if !view.has_verified_signature() {
        match memo.find(view) {
            Some((signature, slot)) if signature == *slot => {}
            Some((signature, slot)) => check_signature(ir, view).map(|()| *slot = signature)?,
            None => check_signature(ir, view)?,
        }
    }
    if definition.traits.contains(Traits::TERMINATOR) && !view.is_last() {
        return Err(ir.error(op, "must be the last operation in the parent block"));
    }
    definition.checks.iter().try_for_each(|check| check(ir, op))
}

/// Runs the checks that wait for the ops inside.
#[inline]
pub(super) fn check_against_regions(ir: &Ir, op: Op) -> Result<(), Diagnostic> {
    ir.definition(op).region_checks.iter().try_for_each(|check| check(ir, op))
}

/// Checks all that depends only on the op's types and declared attributes.
#[inline(never)]
fn check_signature(ir: &Ir, view: OpView) -> Result<(), Diagnostic> {
    let (op, definition) = (view.op(), view.definition());
    for (attribute, value) in definition.attributes.iter().zip(view.attribute_slots()) {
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
    check_values(ir, op, "operand", &definition.operands, view.operand_types())?;
    check_values(ir, op, "result", &definition.results, view.result_types())?;
    definition.signature_checks.iter().try_for_each(|check| check(ir, op))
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
    values: impl ExactSizeIterator<Item = Type>,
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
        for (position, ty) in values.by_ref().take(size) {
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
