//! `linalg`: loop nests over tensors and buffers.

mod syntax;
mod verification;

use foldry::prelude::*;

foldry::include_generated!("linalg");

impl GenericOp {
    /// The map from the loop counters to the indices of the operand at a position.
    pub fn indexing_map(self, ir: &Ir, operand: usize) -> &'static AffineMap {
        self.indexing_maps(ir)[operand].as_affine_map().expect("the op is valid")
    }

    /// The kind of each loop.
    pub fn loops(self, ir: &Ir) -> impl Iterator<Item = IteratorType> {
        self.iterator_types(ir).iter().filter_map(|&kind| IteratorTypeAttr::cast(kind).map(IteratorTypeAttr::value))
    }

    /// Whether no loop is a reduction.
    pub fn is_parallel(self, ir: &Ir) -> bool {
        self.loops(ir).all(|kind| kind == IteratorType::parallel)
    }

    /// How often each loop runs: the size of the first dimension that it indexes directly, which may be [`DYNAMIC`].
    /// A loop that indexes none has no range.
    pub fn loop_ranges(self, ir: &Ir) -> smallvec::SmallVec<[Option<i64>; 4]> {
        let mut ranges = smallvec::SmallVec::<[Option<i64>; 4]>::from_elem(None, self.iterator_types(ir).len());
        for (operand, ty) in ir.operand_types(self.op()).enumerate() {
            for (index, &size) in self.indexing_map(ir, operand).results.iter().zip(indexed_shape(ty)) {
                if let Some(counter) = index.as_dimension() {
                    ranges[counter].get_or_insert(size);
                }
            }
        }
        ranges
    }
}

/// The block of a `linalg.generic` or `linalg.fill`, which has an argument for each operand.
pub fn body(ir: &Ir, op: Op) -> Block {
    ir.entry_block(ir.regions(op)[0]).expect("the op is valid")
}

/// Whether the body of a `linalg.generic` or `linalg.fill` uses the element of the operand at a position.
pub fn uses_element(ir: &Ir, op: Op, operand: usize) -> bool {
    ir.has_uses(ir.argument(body(ir, op), operand))
}

/// Vectors are passed to the body whole, as scalars are.
fn is_indexed(ty: Type) -> bool {
    ty.is_tensor() || ty.is_memref()
}

fn indexed_shape(ty: Type) -> &'static [i64] {
    ty.shape().filter(|_| is_indexed(ty)).unwrap_or_default()
}

fn body_type(ty: Type) -> Type {
    if is_indexed(ty) { ty.element() } else { ty }
}

fn effects(ir: &Ir, op: Op) -> Vec<EffectDefinition> {
    let has_buffer = |group| ir.operand_group(op, group).any(|value| ir.type_of(value).is_memref());
    let own = [(Effect::Read, 0), (Effect::Read, 1), (Effect::Write, 1)].into_iter().filter(|it| has_buffer(it.1));
    let is_inside = |effect: &Effect| {
        // The counters that `linalg.index` reads cannot be seen from outside.
        let mut others = ir.ops(body(ir, op)).filter(|&inner| !ir.is::<IndexOp>(inner));
        !others.all(|inner| ir.has_only_effects(inner, &|found| found.effect != *effect))
    };
    let inner = [Effect::Allocate, Effect::Free, Effect::Read, Effect::Write].into_iter().filter(is_inside);
    own.map(|(effect, group)| EffectDefinition { effect, target: EffectTarget::Operand(group) })
        .chain(inner.map(|effect| EffectDefinition { effect, target: EffectTarget::Anything }))
        .collect()
}

macro_rules! structured {
    ($($op:ident)*) => {$(
        impl DynamicEffects for $op {
            fn effects(self, ir: &Ir) -> Vec<EffectDefinition> {
                effects(ir, self.op())
            }
        }

        impl ConditionallySpeculatable for $op {
            fn is_speculatable(self, ir: &Ir) -> bool {
                !ir.operand_types(self.op()).any(Type::is_memref)
            }
        }
    )*};
}

structured!(GenericOp FillOp);
