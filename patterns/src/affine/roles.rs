//! Which values may be the dimensions and the symbols of a map or a set.
//!
//! The scope of an op is the nearest op around it with the trait `AffineScope`, such as a function.

use foldry::prelude::*;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{AffineApplyOp, AffineForOp, AffineParallelOp};
use crate::{memref, tensor};

/// Whether `user` may take a value as a symbol: it is defined outside the loops of the scope, or computed without
/// effects from such values.
pub fn is_valid_symbol(ir: &Ir, value: Value, user: Op) -> bool {
    Prover::new(ir).holds(value, Role::Symbol, user)
}

/// Whether `user` may take a value as a dimension: it is a symbol, the counter of an affine loop, or an
/// `affine.apply` of dimensions.
pub fn is_valid_dimension(ir: &Ir, value: Value, user: Op) -> bool {
    Prover::new(ir).holds(value, Role::Dimension, user)
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Role {
    Dimension,
    Symbol,
    /// Of a buffer: its size in this dimension is a symbol.
    Size(usize),
}

/// What one look at a value says of its role.
enum Claim<'a> {
    Is(bool),
    /// It holds if each of these values has this role.
    Needs(Operands<'a>, Role),
}

/// Follows values to their definitions, each at most once, since many ops may hang on one long chain.
pub(super) struct Prover<'a> {
    ir: &'a Ir,
    /// What holds of the results of ops, for the users in the same scope.
    known: FxHashMap<(Value, Role), bool>,
}

impl<'a> Prover<'a> {
    pub fn new(ir: &'a Ir) -> Self {
        Self { ir, known: FxHashMap::default() }
    }

    pub fn holds(&mut self, value: Value, role: Role, user: Op) -> bool {
        let (mut goal, mut open) = ((value, role), SmallVec::<[_; 4]>::new());
        loop {
            match self.claim(goal, user) {
                Claim::Is(true) => {}
                Claim::Is(false) => {
                    self.known.extend(open.into_iter().map(|(goal, _, _)| (goal, false)));
                    return false;
                }
                // It counts as true until a need fails, which also ends a cycle in a graph region.
                Claim::Needs(values, role) => {
                    self.known.insert(goal, true);
                    open.push((goal, values, role));
                }
            }
            goal = loop {
                let Some((_, values, role)) = open.last_mut() else { return true };
                match values.next() {
                    Some(value) => break (value, *role),
                    None => _ = open.pop(),
                }
            };
        }
    }

    fn claim(&self, goal @ (value, role): (Value, Role), user: Op) -> Claim<'a> {
        let (ir, block) = (self.ir, self.ir.defining_block(value));
        let counts =
            |owner| ir.is::<AffineParallelOp>(owner) || ir.is::<AffineForOp>(owner) && ir.argument(block, 0) == value;
        let (owner, op) = (ir.block_parent(block), ir.defining_op(value));
        match (role, op) {
            (Role::Dimension | Role::Symbol, _) if !ir.type_of(value).is_index() => Claim::Is(false),
            (Role::Dimension, None) if owner.is_some_and(counts) => Claim::Is(true),
            _ if owner.is_some_and(|owner| is_scope(ir, owner)) || is_outside_scope(ir, owner, user) => Claim::Is(true),
            (_, None) => Claim::Is(false),
            _ if let Some(&known) = self.known.get(&goal) => Claim::Is(known),
            (Role::Size(dimension), _) => size_claim(ir, value, dimension).unwrap_or(Claim::Is(false)),
            (_, Some(op)) => result_claim(ir, op, role),
        }
    }
}

/// About an index that is computed in a loop.
fn result_claim(ir: &Ir, op: Op, role: Role) -> Claim<'_> {
    let operands = ir.operands(op);
    if ir.is::<memref::DimOp>(op) || ir.is::<tensor::DimOp>(op) {
        let dimension = ir.constant(ir.operand(op, 1)).and_then(|index| usize::try_from(index.as_i64()?).ok());
        return Claim::Needs(operands.slice(0..1), Role::Size(dimension.unwrap_or(usize::MAX)));
    }
    // MLIR takes `linalg.index` for pure, and so for a symbol.
    if !(ir.is_effect_free(op) && ir.is_speculatable(op) || ir.name(op) == "linalg.index") {
        return Claim::Is(ir.has_trait(op, Traits::CONSTANT_LIKE));
    }
    Claim::Needs(operands, if ir.is::<AffineApplyOp>(op) { role } else { Role::Symbol })
}

/// About a buffer that is made in a loop.
fn size_claim(ir: &Ir, buffer: Value, dimension: usize) -> Option<Claim<'_>> {
    let op = ir.defining_op(buffer)?;
    let dynamic_sizes = match () {
        () if ir.is::<memref::CastOp>(op) => return Some(Claim::Needs(ir.operands(op), Role::Size(dimension))),
        () if ir.is::<memref::AllocOp>(op) => ir.operand_group(op, 0),
        () if ir.is::<memref::SubViewOp>(op) => ir.operand_group(op, 2),
        () => return None,
    };
    let shape = ir.type_of(buffer).shape()?;
    if *shape.get(dimension)? != DYNAMIC {
        return Some(Claim::Is(true));
    }
    let position = shape[..dimension].iter().filter(|&&size| size == DYNAMIC).count();
    (position < dynamic_sizes.len()).then(|| Claim::Needs(dynamic_sizes.slice(position..position + 1), Role::Symbol))
}

/// An op of an unknown dialect may be one, and a valid program must not be refused.
fn is_scope(ir: &Ir, op: Op) -> bool {
    ir.might_have_trait(op, Traits::AFFINE_SCOPE)
}

/// Whether a scope lies between `owner` and an op somewhere in it.
fn is_outside_scope(ir: &Ir, owner: Option<Op>, user: Op) -> bool {
    ir.ancestors(user).take_while(|&op| Some(op) != owner).any(|op| is_scope(ir, op))
}
