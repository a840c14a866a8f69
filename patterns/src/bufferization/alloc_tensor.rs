//! The syntax and the checks of `bufferization.alloc_tensor`.

use foldry::prelude::*;
use foldry::verify::traits::require;

use super::AllocTensorOp;
use crate::memref::dynamic_dimensions;

impl CustomSyntax for AllocTensorOp {
    fn parse(parser: &mut Parser, state: &mut OpState) -> ParseResult {
        let sizes: Vec<_> = parser.delimited("(", ")", Parser::operand)?;
        let (mut copy, mut hint) = (None, None);
        if parser.eat("copy") {
            parser.expect("(")?;
            copy = Some(parser.operand()?);
            parser.expect(")")?;
        }
        if parser.eat("size_hint") {
            parser.expect("=")?;
            hint = Some(parser.operand()?);
        }
        parser.attributes(state)?;
        let (ty, index) = (parser.colon_type()?, |name| (name, Type::index()));
        state.result_types.push(ty);
        state.set_operand_segments([sizes.len(), copy.iter().len(), hint.iter().len()]);
        for (name, ty) in sizes.into_iter().map(index).chain(copy.map(|name| (name, ty))).chain(hint.map(index)) {
            state.operands.push(parser.resolve(name, ty)?);
        }
        Ok(())
    }

    fn print(self, printer: &mut Printer) {
        let ir = printer.ir();
        printer.text("(").values(self.dynamic_sizes(ir)).text(")");
        if let Some(copy) = self.copy(ir) {
            printer.text(" copy(").value(copy).text(")");
        }
        if let Some(hint) = self.size_hint(ir) {
            printer.text(" size_hint=").value(hint);
        }
        printer.attributes(self.op(), &["operandSegmentSizes"]).text(" : ").types_of([self.result(ir)]);
    }
}

impl Verify for AllocTensorOp {
    fn verify(self, ir: &Ir) -> Result<(), Diagnostic> {
        let (op, ty, sizes) = (self.op(), ir.type_of(self.result(ir)), self.dynamic_sizes(ir).len());
        if let Some(copy) = self.copy(ir) {
            require(ir, op, sizes == 0, "dynamic sizes not needed when copying a tensor")?;
            return require(ir, op, ir.type_of(copy) == ty, "expected that `copy` and return type match");
        }
        match dynamic_dimensions(ty).count() {
            wanted if wanted == sizes => Ok(()),
            wanted => Err(ir.plain_error(op, format_args!("expected {wanted} dynamic sizes"))),
        }
    }
}
