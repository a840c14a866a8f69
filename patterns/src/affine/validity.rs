//! Checks that a map or a set has the right number of operands, and that those have their [roles](super::roles).

use foldry::prelude::*;
use foldry::verify::VerifyLast;

use super::roles::{Prover, Role};
use super::{AffineApplyOp, AffineForOp, AffineIfOp, AffineLoadOp, AffineParallelOp, AffineStoreOp};

pub(super) fn verify_count(ir: &Ir, op: Op, found: usize, wanted: usize) -> Result<(), Diagnostic> {
    if found != wanted {
        return Err(ir.error(op, format_args!("has {found} operands for {wanted} dimensions and symbols")));
    }
    Ok(())
}

macro_rules! verify_roles_last {
    ($($op:ident)*) => {$(
        impl VerifyLast for $op {
            fn verify_last(self, ir: &Ir, ops: &[Op]) -> Result<(), Diagnostic> {
                let mut prover = Prover::new(ir);
                ops.iter().try_for_each(|&op| verify_roles(ir, op, &mut prover))
            }
        }
    )*};
}

verify_roles_last!(AffineApplyOp AffineForOp AffineIfOp AffineLoadOp AffineParallelOp AffineStoreOp);

/// Each of these ops stores its maps or its set in the order of their operands, which follow those of the memory.
fn verify_roles(ir: &Ir, op: Op, prover: &mut Prover) -> Result<(), Diagnostic> {
    let first = usize::from(ir.is::<AffineLoadOp>(op)) + 2 * usize::from(ir.is::<AffineStoreOp>(op));
    let roles = ir.attribute_slots(op).iter().flatten().copied().flat_map(roles_of);
    for (value, role) in ir.operands(op).skip(first).zip(roles) {
        let mut is = |role| prover.holds(value, role, op);
        let problem = match (ir.is::<AffineApplyOp>(op), role) {
            // It takes any index, except a loop's counter as a symbol, which would hide that the result varies.
            (true, Role::Symbol) if !is(role) && is(Role::Dimension) => {
                "dimensional operand cannot be used as a symbol"
            }
            (false, Role::Symbol) if !is(role) => "operand cannot be used as a symbol",
            (false, Role::Dimension) if !is(role) => "operand cannot be used as a dimension id",
            _ => continue,
        };
        return Err(ir.error(op, problem));
    }
    Ok(())
}

fn roles_of(attribute: Attribute) -> impl Iterator<Item = Role> {
    let (dimensions, symbols) = match attribute.data() {
        AttributeData::AffineMap(map) => (map.dimensions, map.symbols),
        AttributeData::IntegerSet(set) => (set.dimensions, set.symbols),
        _ => (0, 0),
    };
    std::iter::repeat_n(Role::Dimension, dimensions).chain(std::iter::repeat_n(Role::Symbol, symbols))
}
