//! `k`: the interfaces of control flow and of shapes.

use std::ops::Range;

use foldry::prelude::*;

foldry::include_generated!("control");

impl Branch for JumpOp {
    fn successor_operands(self, ir: &Ir, _: usize) -> Range<usize> {
        0..self.values(ir).len()
    }

    fn set_successor_operands(self, ir: &mut Ir, _: usize, values: &[Value]) {
        ir.set_operand_group(self.op(), 0, values);
    }
}

impl InferShapes for ChooseOp {
    fn infer_shapes(self, ir: &Ir) -> Option<Vec<ShapeComponents>> {
        let ty = ir.type_of(self.select_choices(ir)[0]);
        Some(vec![ShapeComponents {
            dimensions: ty.shape().map(Vec::from),
            element: Some(ty.element()),
            encoding: None,
        }])
    }
}

impl ReifyShapes for ChooseOp {
    fn reify_result_shapes(self, rewriter: &mut Rewriter) -> Option<Vec<Vec<FoldResult>>> {
        let size = |&size: &i64| FoldResult::Constant(Attribute::integer(Type::index(), size));
        Some(vec![rewriter.type_of(self.result(rewriter)).shape()?.iter().map(size).collect()])
    }
}
