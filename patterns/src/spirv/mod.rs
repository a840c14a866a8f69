//! `spirv`: the integer and logical instructions of SPIR-V, on scalars and vectors.

use foldry::prelude::*;
use foldry::verify::traits::require;

foldry::include_generated!("spirv");

fn is_scalar_or_vector(ty: Type) -> bool {
    match ty.data() {
        TypeData::Vector { shape, scalable, .. } => matches!((&**shape, &**scalable), ([2 | 3 | 4 | 8 | 16], [false])),
        _ => !ty.is_shaped(),
    }
}

impl NameResults for ConstantOp {
    fn name_results(self, ir: &Ir, namer: &mut Namer) {
        let result = self.constant(ir);
        let ty = ir.type_of(result);
        match (self.value(ir).as_int(), ty.shape()) {
            (Some(value), _) if ty.is_bool() => namer.name(result, value.is_one()),
            (Some(value), _) if ty.signedness() == Some(Signedness::Unsigned) => {
                namer.name(result, format_args!("cst{}_{ty}", value.low_bits()));
            }
            (Some(value), _) => namer.name(result, format_args!("cst{value}_{ty}")),
            (None, Some([length])) => namer.name(result, format_args!("cst_vec_{length}x{}", ty.element())),
            (None, _) => namer.name(result, format_args!("cst_{ty}")),
        }
    }
}

impl Verify for SelectOp {
    fn verify(self, ir: &Ir) -> Result<(), Diagnostic> {
        let (condition, result) = (ir.type_of(self.condition(ir)), ir.type_of(self.result(ir)));
        let fits = condition.is_bool() || condition.shape() == result.shape();
        require(ir, self.op(), fits, "must have one condition, or one for each element of the result")
    }
}
