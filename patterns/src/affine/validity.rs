//! Which values may be the dimensions and the symbols of a map or a set.
//!
//! The scope of an op is the nearest op around it with the trait `AffineScope`, such as a function.

use foldry::prelude::*;
use rustc_hash::FxHashSet;

use super::{AffineApplyOp, AffineForOp, AffineLoadOp, AffineParallelOp, AffineStoreOp};
use crate::memref::index_list::Mixed;
use crate::{memref, tensor};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Role {
    Dimension,
    Symbol,
}

/// Whether `user` may take a value as a symbol: it is defined outside the loops of the scope, or computed without
/// effects from such values.
pub fn is_valid_symbol(ir: &Ir, value: Value, user: Op) -> bool {
    is_valid(ir, value, Role::Symbol, user)
}

/// Whether `user` may take a value as a dimension: it is a symbol, the counter of an affine loop, or an
/// `affine.apply` of dimensions.
pub fn is_valid_dimension(ir: &Ir, value: Value, user: Op) -> bool {
    is_valid(ir, value, Role::Dimension, user)
}

/// Checks the operands of a map or a set.
pub(super) fn verify_inputs(
    ir: &Ir,
    op: Op,
    inputs: Operands,
    dimensions: usize,
    symbols: usize,
) -> Result<(), Diagnostic> {
    verify_count(ir, op, inputs.len(), dimensions + symbols)?;
    for (position, value) in inputs.enumerate() {
        let (role, name) =
            if position < dimensions { (Role::Dimension, "dimension id") } else { (Role::Symbol, "symbol") };
        if !is_valid(ir, value, role, op) {
            return Err(ir.error(op, format_args!("operand cannot be used as a {name}")));
        }
    }
    Ok(())
}

pub(super) fn verify_count(ir: &Ir, op: Op, found: usize, wanted: usize) -> Result<(), Diagnostic> {
    if found != wanted {
        return Err(ir.error(op, format_args!("has {found} operands for {wanted} dimensions and symbols")));
    }
    Ok(())
}

fn is_valid(ir: &Ir, value: Value, role: Role, user: Op) -> bool {
    let (mut open, mut seen) = (Vec::new(), FxHashSet::default());
    let mut next = Some((value, role));
    while let Some((value, role)) = next {
        if !holds_if(ir, value, role, user, &mut open) {
            return false;
        }
        next = std::iter::from_fn(|| open.pop()).find(|&need| !is_checked_elsewhere(ir, need) && seen.insert(need));
    }
    true
}

/// Whether a load or a store vouches for a value anyway, which keeps long chains from being followed again and again.
fn is_checked_elsewhere(ir: &Ir, (value, role): (Value, Role)) -> bool {
    const SEARCHED_USES: usize = 4;
    ir.uses(value).take(SEARCHED_USES).any(|Use { op, index }| {
        let first = match () {
            () if ir.is::<AffineLoadOp>(op) => 1,
            () if ir.is::<AffineStoreOp>(op) => 2,
            () => return false,
        };
        // The access may not have been verified yet, so its map may be missing.
        let Some(map) = ir.attribute(op, "map").and_then(Attribute::as_affine_map) else { return false };
        let is_symbol_anyway =
            ir.defining_op(value).is_some_and(|op| !ir.is::<AffineApplyOp>(op) && dim_operands(ir, op).is_none());
        index >= first + if role == Role::Dimension || is_symbol_anyway { 0 } else { map.dimensions }
    })
}

/// Whether a value is valid, provided that all that this adds to `needs` is.
fn holds_if(ir: &Ir, value: Value, role: Role, user: Op, needs: &mut Vec<(Value, Role)>) -> bool {
    if !ir.type_of(value).is_index() {
        return false;
    }
    if is_top_level(ir, value) {
        return true;
    }
    let (block, definition) = (ir.defining_block(value), ir.defining_op(value));
    let is_counter = |owner| {
        ir.is::<AffineParallelOp>(owner) || ir.is::<AffineForOp>(owner) && ir.arguments(block).next() == Some(value)
    };
    if role == Role::Dimension && definition.is_none() && ir.block_parent(block).is_some_and(is_counter) {
        return true;
    }
    let Some(op) = definition else { return is_outside_scope(ir, block, user) };
    if ir.constant(value).is_some() || is_outside_scope(ir, block, user) {
        return true;
    }
    if let Some((source, index)) = dim_operands(ir, op) {
        return is_top_level(ir, source) || size_holds_if(ir, source, index, needs);
    }
    let role = if ir.is::<AffineApplyOp>(op) { role } else { Role::Symbol };
    needs.extend(ir.operands(op).map(|operand| (operand, role)));
    ir.is_effect_free(op) && ir.is_speculatable(op)
}

/// An op of an unknown dialect may be one, and a valid program must not be refused.
fn is_scope(ir: &Ir, op: Op) -> bool {
    ir.might_have_trait(op, Traits::AFFINE_SCOPE)
}

fn is_top_level(ir: &Ir, value: Value) -> bool {
    ir.block_parent(ir.defining_block(value)).is_some_and(|owner| is_scope(ir, owner))
}

/// Whether a scope lies between a block and an op somewhere in it.
fn is_outside_scope(ir: &Ir, block: Block, user: Op) -> bool {
    let owner = ir.block_parent(block);
    let around = std::iter::successors(ir.parent(user), |&op| ir.parent(op));
    around.take_while(|&op| Some(op) != owner).any(|op| is_scope(ir, op))
}

/// The source and the index of a `dim` op.
fn dim_operands(ir: &Ir, op: Op) -> Option<(Value, Value)> {
    let mut operands = (ir.is::<memref::DimOp>(op) || ir.is::<tensor::DimOp>(op)).then(|| ir.operands(op))?;
    operands.next().zip(operands.next())
}

/// Whether one size of a buffer that is made in a loop is a symbol.
fn size_holds_if(ir: &Ir, mut buffer: Value, index: Value, needs: &mut Vec<(Value, Role)>) -> bool {
    let mut casts = FxHashSet::default();
    while let Some(cast) = ir.defined_by::<memref::CastOp>(buffer).filter(|_| casts.insert(buffer)) {
        buffer = cast.source(ir);
    }
    let size = || {
        let (op, index) = (ir.defining_op(buffer)?, usize::try_from(ir.constant(index)?.as_i64()?).ok()?);
        let mut dynamic_sizes = match () {
            () if ir.is::<memref::AllocOp>(op) => ir.operand_group(op, 0),
            () if ir.is::<memref::SubViewOp>(op) => ir.operand_group(op, 2),
            () => return None,
        };
        let shape = ir.type_of(buffer).shape()?;
        match *shape.get(index)? {
            DYNAMIC => {
                dynamic_sizes.nth(shape[..index].iter().filter(|&&size| size == DYNAMIC).count()).map(Mixed::Dynamic)
            }
            size => Some(Mixed::Static(size)),
        }
    };
    let size = size();
    if let Some(Mixed::Dynamic(size)) = size {
        needs.push((size, Role::Symbol));
    }
    size.is_some()
}
