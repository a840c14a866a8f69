//! `tensor`: arrays that are values.

use foldry::prelude::*;
use foldry::verify::traits::require;

use crate::memref::{Slice, dynamic_dimensions, is_known_dimension, name_results, rank, verify_cast};

foldry::include_generated!("tensor");

name_results!(
    ExtractOp "extracted", InsertOp "inserted", DimOp "dim", CastOp "cast", FromElementsOp "from_elements",
    ExtractSliceOp "extracted_slice", InsertSliceOp "inserted_slice"
);

impl Verify for EmptyOp {
    fn verify(self, ir: &Ir) -> Result<(), Diagnostic> {
        let (given, wanted) = (self.dynamic_sizes(ir).len(), dynamic_dimensions(ir.type_of(self.result(ir))).count());
        if given == wanted {
            return Ok(());
        }
        Err(ir.error(self.op(), format_args!("incorrect number of dynamic sizes, has {given}, expected {wanted}")))
    }
}

impl Verify for ExtractOp {
    fn verify(self, ir: &Ir) -> Result<(), Diagnostic> {
        let fits = rank(ir.type_of(self.tensor(ir))) == self.indices(ir).len();
        require(ir, self.op(), fits, "incorrect number of indices for extract_element")
    }
}

impl Verify for InsertOp {
    fn verify(self, ir: &Ir) -> Result<(), Diagnostic> {
        require(ir, self.op(), rank(ir.type_of(self.dest(ir))) == self.indices(ir).len(), "incorrect number of indices")
    }
}

impl ConditionallySpeculatable for DimOp {
    fn is_speculatable(self, ir: &Ir) -> bool {
        is_known_dimension(ir, self.source(ir), self.index(ir))
    }
}

impl Verify for CastOp {
    fn verify(self, ir: &Ir) -> Result<(), Diagnostic> {
        verify_cast(ir, self.op(), |from, to| from.element() == to.element() && from.has_compatible_shape(to))
    }
}

impl CustomSyntax for FromElementsOp {
    fn parse(parser: &mut Parser, state: &mut OpState) -> ParseResult {
        let elements = parser.operand_list()?;
        parser.attributes(state)?;
        let ty = parser.colon_type()?;
        state.result_types.push(ty);
        parser.resolve_all(&elements, &vec![ty.element(); elements.len()], &mut state.operands)
    }

    fn print(self, printer: &mut Printer) {
        let ir = printer.ir();
        printer.text(" ").values(self.elements(ir)).attributes(self.op(), &[]).text(" : ").types_of([self.result(ir)]);
    }
}

impl Verify for FromElementsOp {
    fn verify(self, ir: &Ir) -> Result<(), Diagnostic> {
        let (op, ty) = (self.op(), ir.type_of(self.result(ir)));
        let fits = ty.element_count() == Some(self.elements(ir).len())
            && ir.operand_types(op).all(|element| element == ty.element());
        require(ir, op, fits, "failed to verify that operand types match result element type")
    }
}

impl CustomSyntax for ExtractSliceOp {
    fn parse(parser: &mut Parser, state: &mut OpState) -> ParseResult {
        Slice::parse_extraction(parser, state)
    }

    fn print(self, printer: &mut Printer) {
        Slice::print_extraction(printer, self.op());
    }
}

impl Verify for ExtractSliceOp {
    fn verify(self, ir: &Ir) -> Result<(), Diagnostic> {
        Slice::of(self.op()).verify(ir, ir.type_of(self.source(ir)), ir.type_of(self.result(ir)))
    }
}

macro_rules! insertions {
    ($($op:ident)*) => {$(
        impl CustomSyntax for $op {
            fn parse(parser: &mut Parser, state: &mut OpState) -> ParseResult {
                Slice::parse_insertion(parser, state)
            }

            fn print(self, printer: &mut Printer) {
                Slice::print_insertion(printer, self.op());
            }
        }

        impl Verify for $op {
            fn verify(self, ir: &Ir) -> Result<(), Diagnostic> {
                Slice::of(self.op()).verify(ir, ir.type_of(self.dest(ir)), ir.type_of(self.source(ir)))
            }
        }
    )*};
}

insertions!(InsertSliceOp ParallelInsertSliceOp);
