//! Builds a random program that has the shape of a source pattern.
//!
//! The program is one block. Its arguments are the inputs, and its last op uses the results that count.

use rustc_hash::FxHashMap;

use super::sample::Random;
use super::signatures::{Signature, Signatures};
use crate::builtin::ModuleOp;
use crate::ir::{
    Arity, Attribute, Block, Context, InsertionPoint, Ir, Location, Op, OpDefinition, OpHandle, OpState, Traits, Type,
    Value,
};
use crate::rewrite::{Rewriter, SourceAttribute, SourceOp, SourceOperand, SourceVariable};

pub(super) struct Instance {
    pub ir: Ir,
    pub body: Block,
    pub root: Op,
}

/// A program with one empty block, in an op of no dialect.
pub(super) fn empty_body(context: &Context) -> (Ir, Block) {
    let mut ir = Ir::new(context);
    let (module, definition) =
        (ModuleOp::wrap(ir.root()).body(&ir), crate::cached!(&OpDefinition, OpDefinition::unknown("instance")));
    let mut state = OpState::new(definition);
    state.regions.push(ir.create_region(module, definition));
    let body = ir.append_block(state.regions[0], &[]);
    ir.create(InsertionPoint::End(module), &mut state);
    (ir, body)
}

/// An op of the pattern that cannot be evaluated.
pub(super) fn op_without_meaning(source: &SourceOp) -> Option<&'static OpDefinition> {
    fn among(operands: &[SourceOperand]) -> Option<&'static OpDefinition> {
        operands.iter().find_map(|operand| match operand {
            SourceOperand::Op(_, inner, _) => op_without_meaning(inner),
            SourceOperand::List(items) => among(items),
            _ => None,
        })
    }
    Some(source.definition).filter(|&op| !super::evaluate::has_meaning(op)).or_else(|| among(source.operands))
}

impl Instance {
    /// Gives `None` if the random choices do not fit together. The instance need not verify.
    pub fn new(context: &Context, source: &SourceOp, signatures: &mut Signatures, random: &mut Random) -> Option<Self> {
        let (ir, body) = empty_body(context);
        let (values, attributes) = (FxHashMap::default(), FxHashMap::default());
        let mut builder = Builder { ir, body, near: source.definition, signatures, random, values, attributes };
        let root = builder.op(source, None)?;
        // Some rules need a result to be unused.
        let mut used = OpState::new(crate::cached!(&OpDefinition, OpDefinition::unknown("results")));
        let (results, unused) = (builder.ir.results(root), builder.random.below(2 * builder.ir.results(root).len()));
        used.operands = results
            .clone()
            .enumerate()
            .filter(|&(index, _)| index != unused || results.len() == 1)
            .map(|it| it.1)
            .collect();
        builder.ir.create(InsertionPoint::End(body), &mut used);
        Some(Self { ir: builder.ir, body, root })
    }

    /// The block as it is in `ir`, without the ops that have become unused.
    pub fn text(&self, ir: &Ir) -> String {
        let mut ir = ir.clone();
        for op in ir.ops(self.body).collect::<Vec<_>>().into_iter().rev().skip(1) {
            if ir.is_unused(op) {
                ir.erase(op);
            }
        }
        let text = ir.to_string();
        let lines = text.lines().filter_map(|line| line.strip_prefix("  "));
        lines.filter(|line| line.starts_with([' ', '^'])).map(|line| format!("{line}\n")).collect()
    }
}

/// One operand to build. A range has become several.
#[derive(Clone, Copy)]
struct Slot<'a> {
    pattern: &'a SourceOperand,
    key: Key,
}

/// A variable, and a position if it is a range.
type Key = (SourceVariable, usize);

struct Builder<'a> {
    ir: Ir,
    body: Block,
    /// The root's kind, whose dialect makes the constants.
    near: &'static OpDefinition,
    signatures: &'a mut Signatures,
    random: &'a mut Random,
    values: FxHashMap<Key, Value>,
    attributes: FxHashMap<SourceVariable, Option<Attribute>>,
}

impl Builder<'_> {
    fn slots<'p>(&mut self, pattern: &'p SourceOperand, arity: Arity) -> Vec<Slot<'p>> {
        match *pattern {
            SourceOperand::List(items) => items.iter().flat_map(|item| self.slots(item, Arity::One)).collect(),
            SourceOperand::Range(variable) => {
                let count = self.random.below(if arity == Arity::Optional { 2 } else { 4 });
                (0..count).map(|position| Slot { pattern, key: (variable, position) }).collect()
            }
            SourceOperand::Value(variable)
            | SourceOperand::Constant(variable)
            | SourceOperand::Poison(variable)
            | SourceOperand::Op(variable, ..) => vec![Slot { pattern, key: (variable, 0) }],
        }
    }

    /// `wanted` is a result's position and the type that it must have.
    fn op(&mut self, source: &SourceOp, wanted: Option<(usize, Type)>) -> Option<Op> {
        let definition = source.definition;
        let groups: Vec<_> = source
            .operands
            .iter()
            .zip(definition.operands.groups)
            .map(|(it, group)| self.slots(it, group.arity))
            .collect();
        let (sizes, slots): (Vec<usize>, _) = (groups.iter().map(Vec::len).collect(), groups.concat());
        let mut state = OpState::new(definition);
        if definition.traits.contains(Traits::CONSTANT_LIKE) {
            let ty = wanted.map(|(_, ty)| ty).or_else(|| self.random.pick(&self.signatures.pool).copied())?;
            state.result_types.push(ty);
        } else {
            let signatures = self.signatures.of(definition, &sizes);
            let is_possible = |(slot, &ty): (&Slot, &Type)| {
                self.values.get(&slot.key).is_none_or(|&value| self.ir.type_of(value) == ty)
            };
            let fits = |it: &&Signature| {
                wanted.is_none_or(|(index, ty)| it.results.get(index) == Some(&ty))
                    && slots.iter().zip(&it.operands).all(is_possible)
            };
            let signature = *self.random.pick(&signatures.iter().filter(fits).collect::<Vec<_>>())?;
            state.operands = slots
                .iter()
                .zip(&signature.operands)
                .map(|(&slot, &ty)| self.value(slot, ty))
                .collect::<Option<_>>()?;
            state.result_types.extend_from_slice(&signature.results);
        }
        for (slot, (&pattern, attribute)) in source.attributes.iter().zip(definition.attributes).enumerate() {
            let (SourceAttribute::Free(variable) | SourceAttribute::Constrained(variable)) = pattern else { continue };
            let is_left_out = (attribute.optional || attribute.default.is_some())
                && pattern == SourceAttribute::Free(variable)
                && self.random.below(3) == 0;
            let choose = || if is_left_out { None } else { self.random.attribute(attribute, &state.result_types) };
            state.attributes[slot] = *self.attributes.entry(variable).or_insert_with(choose);
            if state.attributes[slot].is_none() && !attribute.optional && attribute.default.is_none() {
                return None;
            }
        }
        state.set_operand_segments(sizes);
        state.set_result_segments(definition.results.groups.iter().map(|_| 1));
        Some(self.ir.create(InsertionPoint::End(self.body), &mut state))
    }

    fn value(&mut self, Slot { pattern, key }: Slot, ty: Type) -> Option<Value> {
        if let Some(&value) = self.values.get(&key) {
            return (self.ir.type_of(value) == ty).then_some(value);
        }
        let value = match *pattern {
            SourceOperand::Op(_, inner, index) => {
                self.op(inner, Some((index, ty))).and_then(|op| self.ir.results(op).nth(index))?
            }
            SourceOperand::Constant(_) => self.constant(ty, false)?,
            SourceOperand::Poison(_) => self.constant(ty, true)?,
            // A constraint may ask for a constant or for poison where the pattern does not.
            _ => match self.random.below(16) {
                choice @ 0..=2 if let Some(constant) = self.constant(ty, choice == 0) => constant,
                _ => self.ir.add_argument(self.body, ty, Location::Unknown),
            },
        };
        self.values.insert(key, value);
        Some(value)
    }

    fn constant(&mut self, ty: Type, is_poison: bool) -> Option<Value> {
        let mut rewriter = Rewriter::new(&mut self.ir, InsertionPoint::End(self.body));
        let plan = match is_poison {
            true => rewriter.plan_poison(ty)?,
            false => {
                // The constants of a dialect's own type may be stored as `index` or as `i64`.
                let scalar = self.random.scalar(ty);
                let stored =
                    [ty, Type::integer(64)].into_iter().take(if ty.element().width().is_some() { 1 } else { 2 });
                stored
                    .filter_map(|stored| Attribute::splat(stored, scalar.clone()))
                    .find_map(|value| rewriter.plan_constant(value, ty, self.near))?
            }
        };
        Some(rewriter.constant(plan))
    }
}
