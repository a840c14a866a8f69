//! A dialect whose rules use each part of the rule language.

use foldry::prelude::*;

foldry::include_generated!("rules");

impl InferTypes for WidenOp {
    fn infer_types(ir: &Ir, state: &OpState) -> Option<TypeList> {
        let ty = Some(ir.type_of(state.operands[0])).filter(|ty| ty.is_integer())?;
        Some([Type::integer(ty.width()? * 2)].into_iter().collect())
    }
}

#[cfg(test)]
mod tests;
