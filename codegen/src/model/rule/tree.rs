//! The shape of a source pattern, without its constraints.

use std::rc::Rc;

use foldry_dsl::Span;

use super::VariableId;
use crate::model::Op;

pub(crate) struct SourceOp<'r> {
    pub op: Rc<Op<'r>>,
    pub variable: VariableId,
    /// One for each group.
    pub operands: Vec<SourceOperand<'r>>,
    pub attributes: Vec<SourceAttribute>,
    /// The runs of operands that match in any order.
    pub swaps: Swaps,
}

pub(crate) type Swaps = Vec<std::ops::Range<usize>>;

pub(crate) struct SourceOperand<'r> {
    pub variable: VariableId,
    pub span: Span,
    pub shape: Shape<'r>,
}

pub(crate) enum Shape<'r> {
    Value,
    Poison,
    Constant(SourceAttribute),
    /// With the group of results, if the pattern names one.
    Op(Box<SourceOp<'r>>, Option<usize>),
    Range,
    List(Vec<SourceOperand<'r>>, Swaps),
}

#[derive(Clone, Copy)]
pub(crate) enum SourceAttribute {
    Omitted,
    Free(VariableId),
    /// It is present, and may have to meet a constraint.
    Present(VariableId),
}

impl<'r> SourceOp<'r> {
    /// Calls `visit` for this op and each below it, each before those that define its operands.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Self)) {
        fn below<'a, 'r>(operands: &'a [SourceOperand<'r>], visit: &mut impl FnMut(&'a SourceOp<'r>)) {
            for operand in operands {
                match &operand.shape {
                    Shape::Op(op, _) => op.walk(visit),
                    Shape::List(items, _) => below(items, visit),
                    _ => {}
                }
            }
        }
        visit(self);
        below(&self.operands, visit);
    }
}

/// Every order of `count` things, starting with the one in which they stand.
pub(crate) fn orders(count: usize) -> Vec<Vec<usize>> {
    (0..count).fold(vec![Vec::new()], |starts, _| {
        let longer = |start: &Vec<usize>| -> Vec<Vec<usize>> {
            (0..count).filter(|next| !start.contains(next)).map(|next| [&start[..], &[next]].concat()).collect()
        };
        starts.iter().flat_map(longer).collect()
    })
}
