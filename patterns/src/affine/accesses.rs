//! `affine.load` and `affine.store`: their text and their verifiers.

use foldry::prelude::*;
use foldry::text::OperandName;
use foldry::verify::traits::require;

use super::validity::verify_count;
use super::{AffineLoadOp, AffineStoreOp};
use crate::memref::index_list;

/// Takes `%memref[indices] : type`, and gives the type of the elements.
fn parse_access<'a>(
    parser: &mut Parser<'a>,
    state: &mut OpState,
    stored: Option<OperandName<'a>>,
) -> ParseResult<Type> {
    let memref = parser.operand()?;
    let (map, indices) = parser.affine_map_of_values("[", "]")?;
    state.set_attribute("map", Attribute::affine_map(map));
    parser.attributes(state)?;
    let (start, ty) = (parser.position(), parser.colon_type()?);
    if !ty.is_memref() {
        return Err(parser.error_at(start, "expected a memref type"));
    }
    if let Some(stored) = stored {
        state.operands.push(parser.resolve(stored, ty.element())?);
    }
    state.operands.push(parser.resolve(memref, ty)?);
    index_list::resolve(parser, indices, &mut state.operands).map(|()| ty.element())
}

fn print_access(printer: &mut Printer, op: Op, memref: Value, map: &AffineMap, indices: Operands) {
    printer.value(memref).text("[").affine_map_of_values(map, indices).text("]");
    printer.attributes(op, &["map"]).text(" : ").types_of([memref]);
}

fn verify_access(ir: &Ir, op: Op, memref: Value, map: &AffineMap, indices: Operands) -> Result<(), Diagnostic> {
    let has_rank = ir.type_of(memref).shape().is_some_and(|shape| shape.len() == map.results.len());
    require(ir, op, has_rank, "affine map num results must equal memref rank")?;
    verify_count(ir, op, indices.len(), map.inputs())
}

impl CustomSyntax for AffineLoadOp {
    fn parse(parser: &mut Parser, state: &mut OpState) -> ParseResult {
        parse_access(parser, state, None).map(|element| state.result_types.push(element))
    }

    fn print(self, printer: &mut Printer) {
        let ir = printer.ir();
        print_access(printer.text(" "), self.op(), self.memref(ir), self.map(ir), self.indices(ir));
    }
}

impl Verify for AffineLoadOp {
    fn verify(self, ir: &Ir) -> Result<(), Diagnostic> {
        verify_access(ir, self.op(), self.memref(ir), self.map(ir), self.indices(ir))
    }
}

impl CustomSyntax for AffineStoreOp {
    fn parse(parser: &mut Parser, state: &mut OpState) -> ParseResult {
        let value = parser.operand()?;
        parser.expect(",")?;
        parse_access(parser, state, Some(value)).map(drop)
    }

    fn print(self, printer: &mut Printer) {
        let ir = printer.ir();
        printer.text(" ").value(self.value(ir)).text(", ");
        print_access(printer, self.op(), self.memref(ir), self.map(ir), self.indices(ir));
    }
}

impl Verify for AffineStoreOp {
    fn verify(self, ir: &Ir) -> Result<(), Diagnostic> {
        verify_access(ir, self.op(), self.memref(ir), self.map(ir), self.indices(ir))
    }
}
