//! The source pattern of a rule as data, from which the rule checker builds instances.

use crate::ir::OpDefinition;

/// One op of a source pattern. Constraints are not described, nor is `either`: the order is as written.
#[derive(Clone, Copy, Debug)]
pub struct SourceOp {
    /// Its kind.
    pub definition: &'static OpDefinition,
    /// One entry for each group of operands.
    pub operands: &'static [SourceOperand],
    /// One entry for each attribute of its `arguments`, in the order of the slots.
    pub attributes: &'static [SourceAttribute],
}

/// The number of a value, a range or an attribute in a source pattern. Places that must be equal share one.
pub type SourceVariable = u16;

/// What a source pattern asks of one group of operands.
#[derive(Clone, Copy, Debug)]
pub enum SourceOperand {
    /// Any one value.
    Value(SourceVariable),
    /// A constant.
    Constant(SourceVariable),
    /// Poison.
    Poison(SourceVariable),
    /// The result of an op at this position.
    Op(SourceVariable, &'static SourceOp, usize),
    /// Any values of a variadic or optional group.
    Range(SourceVariable),
    /// Exactly these values in a variadic or optional group.
    List(&'static [SourceOperand]),
}

/// What a source pattern asks of one attribute.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum SourceAttribute {
    /// Anything that the op allows.
    Free(SourceVariable),
    /// That it is absent, or has its default.
    Omitted,
    /// That it is present, and that a constraint holds.
    Constrained(SourceVariable),
}
