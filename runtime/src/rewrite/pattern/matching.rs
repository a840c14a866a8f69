//! The steps that generated rules share, so that each rule stays short.

use crate::ir::{
    Attribute, AttributeData, Ir, Location, LocationData, Name, Op, OpDefinition, OpState, Type, Value, ValueList,
};
use crate::rewrite::{Constant, Rewriter};

/// The op of which `value` is a result, if it is of this kind.
#[inline]
pub fn defined_by(ir: &Ir, value: Value, kind: &OpDefinition) -> Option<Op> {
    ir.defining_op(value).filter(|&op| ir.definition(op) == kind)
}

/// The attribute in a slot, or else its default.
#[inline]
pub fn attribute(ir: &Ir, op: Op, slot: usize) -> Option<Attribute> {
    ir.attribute_slots(op)[slot].or_else(|| ir.definition(op).attributes[slot].default.map(|make| make()))
}

/// Whether the attribute in a slot is absent or has its default.
#[inline]
pub fn is_omitted(ir: &Ir, op: Op, slot: usize) -> bool {
    ir.attribute_slots(op)[slot].is_none() || ir.has_default_attribute(op, slot)
}

/// The values of a range that has exactly `N`.
#[inline]
pub fn exactly<const N: usize>(mut values: impl ExactSizeIterator<Item = Value>) -> Option<[Value; N]> {
    (values.len() == N).then(|| std::array::from_fn(|_| values.next().expect("the length is exact")))
}

/// Chooses the op for a constant in the result of a rule. There is none if the root is that very constant, since equal
/// constants are one op, which cannot replace itself.
#[inline]
pub fn plan_constant(rewriter: &Rewriter, root: Op, value: Attribute, ty: Type) -> Option<Constant> {
    let is_root = rewriter.constant_value(root) == Some(value) && rewriter.result_types(root).eq([ty]);
    if is_root { None } else { rewriter.plan_constant(value, ty, rewriter.definition(root)) }
}

/// What a `NativeCodeCall` may give where a range of values is wanted.
pub trait AsValues {
    /// The values in order.
    fn as_values(&self) -> &[Value];
}

impl AsValues for Value {
    fn as_values(&self) -> &[Value] {
        std::slice::from_ref(self)
    }
}

impl<const N: usize> AsValues for [Value; N] {
    fn as_values(&self) -> &[Value] {
        self
    }
}

macro_rules! as_values {
    ($($ty:ty),*) => {$(
        impl AsValues for $ty {
            fn as_values(&self) -> &[Value] {
                self.as_slice()
            }
        }
    )*};
}

as_values!(Option<Value>, Vec<Value>, ValueList);

/// The values that a `NativeCodeCall` gave.
pub fn values(given: &impl AsValues) -> impl ExactSizeIterator<Item = Value> {
    given.as_values().iter().copied()
}

/// Where the result types of a new op come from.
#[derive(Clone, Copy)]
pub enum Types<'a> {
    /// Its definition infers them, or else they are those of this op's groups of results from this one on.
    Replacing(Op, usize),
    /// These runs of types. An op that stores the sizes of its groups needs one run for each.
    Given(&'a [&'a [Type]]),
}

/// Something in a `location` directive.
#[derive(Clone, Copy)]
pub enum Origin<'a> {
    /// An op.
    Op(Op),
    /// Some values.
    Values(&'a [Value]),
}

#[inline]
fn state_from(definition: &'static OpDefinition, operands: &[&[Value]], attributes: &[Option<Attribute>]) -> OpState {
    let mut state = OpState::new(definition);
    operands.iter().for_each(|group| state.operands.extend_from_slice(group));
    state.attributes[..attributes.len()].copy_from_slice(attributes);
    state.set_operand_segments(operands.iter().map(|group| group.len()));
    state
}

/// For generated rules.
impl Rewriter<'_> {
    /// Makes an op at the point, from its groups of operands and its first attributes.
    pub fn build(
        &mut self,
        definition: &'static OpDefinition,
        operands: &[&[Value]],
        attributes: &[Option<Attribute>],
        types: Types,
    ) -> Op {
        let mut state = state_from(definition, operands, attributes);
        match types {
            Types::Replacing(..) if state.infer_result_types(self) => {}
            Types::Replacing(root, first) => {
                let groups =
                    (first..first + definition.results.groups.len()).map(|group| self.result_group(root, group));
                state.result_types.extend(groups.clone().flatten().map(|result| self.type_of(result)));
                state.set_result_segments(groups.map(|group| group.len()));
            }
            Types::Given(groups) => {
                groups.iter().for_each(|group| state.result_types.extend_from_slice(group));
                state.set_result_segments(groups.iter().map(|group| group.len()));
            }
        }
        self.insert(&mut state)
    }

    /// The same, with the result types that the definition infers. If it infers none, nothing is made.
    pub fn build_inferred(
        &mut self,
        definition: &'static OpDefinition,
        operands: &[&[Value]],
        attributes: &[Option<Attribute>],
    ) -> Option<Op> {
        let mut state = state_from(definition, operands, attributes);
        state.infer_result_types(self).then(|| self.insert(&mut state))
    }

    /// Gives an op the fused location of some ops and values, under a name if there is one.
    pub fn relocate(&mut self, op: Op, name: Option<&str>, origins: &[Origin]) {
        // Only ops can be fused, so `op` itself carries each part in turn.
        let mut fused = Location::Unknown;
        let parts: Vec<Location> = origins.iter().flat_map(|origin| self.locations_of(origin)).collect();
        for part in parts {
            self.set_location(op, part);
            fused = self.fuse_locations(fused, op);
        }
        let named = name.and_then(|name| {
            let inner = self.location_attribute(fused);
            let metadata = Some(Attribute::string(name));
            let data = match inner.data() {
                _ if origins.is_empty() => LocationData::Named(Name::new(name), inner),
                AttributeData::Location(LocationData::Fused(parts, None)) => {
                    LocationData::Fused(parts.clone(), metadata)
                }
                _ => LocationData::Fused([inner].into(), metadata),
            };
            // Past the limit on nesting, the name is dropped and the places are kept.
            Attribute::try_new(AttributeData::Location(data)).ok()
        });
        self.set_location(op, named.map_or(fused, Location::Attribute));
    }

    fn locations_of<'s>(&'s self, origin: &Origin<'s>) -> impl Iterator<Item = Location> {
        let (op, values) = match *origin {
            Origin::Op(op) => (Some(op), &[][..]),
            Origin::Values(values) => (None, values),
        };
        op.map(|op| self.location(op)).into_iter().chain(values.iter().map(|&value| self.value_location(value)))
    }
}
