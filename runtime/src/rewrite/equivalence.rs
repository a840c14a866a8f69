//! Whether two ops compute the same, with a hash that agrees. Locations do not count.

use std::hash::{Hash, Hasher};

use rustc_hash::{FxHashMap, FxHasher};

use crate::ir::{Block, ByAddress, Ir, Op, OpView, Traits, Value, ValueList};

/// Hashes what an op is, apart from its operands, successors and regions.
#[inline]
pub(crate) fn hash_kind(ir: &Ir, op: Op, hasher: &mut FxHasher) {
    let view = ir.view(op);
    ByAddress(view.definition()).hash(hasher);
    view.attribute_slots().iter().flatten().for_each(|attribute| attribute.hash(hasher));
    view.discardable_attributes().iter().for_each(|entry| entry.hash(hasher));
    view.result_types().for_each(|ty| ty.hash(hasher));
}

/// Whether two ops differ at most in which values, blocks and regions they have.
#[inline]
pub(crate) fn is_same_kind(ir: &Ir, first: Op, second: Op) -> bool {
    let (first, second) = (ir.view(first), ir.view(second));
    let counts = |view: OpView| (view.operands().len(), view.successors().len(), view.regions().len());
    first.definition() == second.definition()
        && first.attribute_slots() == second.attribute_slots()
        && first.discardable_attributes() == second.discardable_attributes()
        && counts(first) == counts(second)
        && first.result_types().eq(second.result_types())
}

/// A hash that [equivalent](are_equivalent) ops share.
#[inline]
pub(crate) fn hash_op(ir: &Ir, op: Op) -> u64 {
    let mut hasher = FxHasher::default();
    hash_kind(ir, op, &mut hasher);
    hash_operands(ir, op, &mut hasher, |value| value.slot.into());
    if !ir.regions(op).is_empty() {
        hash_regions(ir, op, &mut hasher);
    }
    hasher.finish()
}

#[inline]
fn hash_operands(ir: &Ir, op: Op, hasher: &mut FxHasher, number: impl Fn(Value) -> u64) {
    if ir.has_trait(op, Traits::COMMUTATIVE) {
        // Plain sums of small numbers would collide.
        let scatter = |number: u64| number.wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(32).wrapping_mul(number | 1);
        hasher.write_u64(ir.operands(op).fold(0, |sum, value| scatter(number(value)).wrapping_add(sum)));
    } else {
        ir.operands(op).for_each(|value| hasher.write_u64(number(value)));
    }
}

/// Hashes the ops inside `op`, and the values from outside that they use.
pub(crate) fn hash_regions(ir: &Ir, op: Op, hasher: &mut FxHasher) {
    let depth = ir.depth(ir.block_of(op));
    let number = |value: Value| if ir.depth(ir.defining_block(value)) > depth { u64::MAX } else { value.slot.into() };
    for &region in ir.regions(op) {
        ir.walk_region(region, &mut |inner| {
            hash_kind(ir, inner, hasher);
            hash_operands(ir, inner, hasher, number);
        });
    }
}

/// Whether two ops are of one kind, with the same operands (in any order, if they commute) and equivalent regions.
#[inline]
pub(crate) fn are_equivalent(ir: &Ir, first: Op, second: Op) -> bool {
    is_same_kind(ir, first, second)
        && have_same_operands(ir, first, second, |value| value)
        && (ir.regions(first).is_empty() || have_equivalent_regions(ir, first, second))
}

#[inline]
fn have_same_operands(ir: &Ir, first: Op, second: Op, counterpart: impl Fn(Value) -> Value + Copy) -> bool {
    let sorted = |mut values: ValueList| {
        values.sort_unstable();
        values
    };
    let mapped = ir.operands(first).map(counterpart);
    mapped.clone().eq(ir.operands(second))
        || ir.has_trait(first, Traits::COMMUTATIVE) && sorted(mapped.collect()) == sorted(ir.operands(second).collect())
}

/// Whether the regions of two ops of one kind differ only in the names of what they define.
pub(crate) fn have_equivalent_regions(ir: &Ir, first: Op, second: Op) -> bool {
    // A use may come before its definition, so everything is paired before any operand is compared.
    let mut pairs = Pairs::default();
    pairs.add_regions(ir, first, second)
        && pairs.ops.iter().all(|&(first, second)| {
            have_same_operands(ir, first, second, |value| pairs.values.get(&value).copied().unwrap_or(value))
                && ir
                    .successors(first)
                    .map(|block| pairs.blocks.get(&block).copied())
                    .eq(ir.successors(second).map(Some))
        })
}

#[derive(Default)]
struct Pairs {
    ops: Vec<(Op, Op)>,
    values: FxHashMap<Value, Value>,
    blocks: FxHashMap<Block, Block>,
}

impl Pairs {
    fn add_regions(&mut self, ir: &Ir, first: Op, second: Op) -> bool {
        ir.regions(first).iter().zip(ir.regions(second)).all(|(&first, &second)| {
            ir.blocks(first).count() == ir.blocks(second).count()
                && ir.blocks(first).zip(ir.blocks(second)).all(|(first, second)| self.add_blocks(ir, first, second))
        })
    }

    fn add_blocks(&mut self, ir: &Ir, first: Block, second: Block) -> bool {
        self.blocks.insert(first, second);
        self.values.extend(ir.arguments(first).zip(ir.arguments(second)));
        ir.argument_types(first).eq(ir.argument_types(second))
            && ir.ops(first).count() == ir.ops(second).count()
            && ir.ops(first).zip(ir.ops(second)).all(|(first, second)| {
                self.ops.push((first, second));
                self.values.extend(ir.results(first).zip(ir.results(second)));
                is_same_kind(ir, first, second) && self.add_regions(ir, first, second)
            })
    }
}
