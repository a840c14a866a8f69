//! What buffers and tensors share: their dimensions, and the names and casts of their ops.

use foldry::prelude::*;

/// Gives the only result of each kind of op a fixed name.
macro_rules! name_results {
    ($($op:ident $name:literal),*) => {$(
        impl NameResults for $op {
            fn name_results(self, ir: &Ir, namer: &mut Namer) {
                namer.name(ir.result(self.op(), 0), $name);
            }
        }
    )*};
}
pub(crate) use name_results;

/// The number of dimensions of a ranked type, and zero for any other.
pub fn rank(ty: Type) -> usize {
    ty.shape().map_or(0, <[i64]>::len)
}

/// The positions of the dimensions whose size is known only at run time.
pub fn dynamic_dimensions(ty: Type) -> impl Iterator<Item = usize> {
    ty.shape()
        .unwrap_or_default()
        .iter()
        .enumerate()
        .filter(|&(_, &size)| size == DYNAMIC)
        .map(|(position, _)| position)
}

/// Whether `index` is a constant that names a dimension of `source`.
pub(crate) fn is_known_dimension(ir: &Ir, source: Value, index: Value) -> bool {
    ir.constant(index).and_then(Attribute::as_u64).is_some_and(|index| index < rank(ir.type_of(source)) as u64)
}

/// The error of a cast between types that cannot stand for one value.
pub(crate) fn verify_cast(ir: &Ir, op: Op, are_compatible: fn(Type, Type) -> bool) -> Result<(), Diagnostic> {
    let (from, to) = (ir.type_of(ir.operand(op, 0)), ir.type_of(ir.result(op, 0)));
    if are_compatible(from, to) {
        return Ok(());
    }
    Err(ir.error(op, format_args!("operand type '{from}' and result type '{to}' are cast incompatible")))
}
