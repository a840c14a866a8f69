//! `c`: the constraints and traits of the prelude.

use foldry::prelude::*;
use foldry::verify::VerifySymbolUses;
use foldry::verify::traits::require;

foldry::include_generated!("constraints");

impl CastLike for CastOp {
    fn are_cast_compatible(self, inputs: &[Type], outputs: &[Type]) -> bool {
        inputs.iter().map(|ty| ty.width()).eq(outputs.iter().map(|ty| ty.width()))
    }
}

impl InferTypes for PackOp {
    fn infer_types(ir: &Ir, state: &OpState) -> Option<TypeList> {
        let members = state.operands.iter().map(|&operand| ir.type_of(operand)).collect();
        Some([Type::try_new(TypeData::Tuple(members)).ok()?].into_iter().collect())
    }
}

impl VerifySymbolUses for CallOp {
    fn verify_symbol_uses(self, ir: &Ir) -> Result<(), Diagnostic> {
        let callee = ir.interface::<AnyCallLike>(self.op()).and_then(|call| call.resolve(ir));
        require(ir, self.op(), callee.and_then(|op| ir.interface::<AnyCallable>(op)).is_some(), "calls nothing")
    }
}
