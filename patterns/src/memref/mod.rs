//! `memref`: buffers.

mod global;
pub mod index_list;
mod layout;
mod shapes;
mod slice;

use foldry::prelude::*;
use foldry::verify::traits::require;

pub use self::layout::{Strides, can_cast, is_safe_cast, reshaped, subview_type, with_layout};
pub use self::shapes::{dynamic_dimensions, rank};
pub(crate) use self::shapes::{is_known_dimension, name_results, verify_cast};
pub use self::slice::Slice;

foldry::include_generated!("memref");

name_results!(AllocOp "alloc", AllocaOp "alloca", CastOp "cast", DimOp "dim", SubViewOp "subview");

fn verify_allocation(ir: &Ir, op: Op) -> Result<(), Diagnostic> {
    let ty = ir.type_of(ir.result(op, 0));
    let has_sizes = ir.operand_group(op, 0).len() == dynamic_dimensions(ty).count();
    require(ir, op, has_sizes, "dimension operand count does not equal memref dynamic dimension count")?;
    let (wanted, given) = (layout::symbol_count(ty), ir.operand_group(op, 1).len());
    if wanted == given {
        return Ok(());
    }
    Err(ir.error(
        op,
        format_args!("symbol operand count does not equal memref symbol count: expected {wanted}, got {given}"),
    ))
}

impl Verify for AllocOp {
    fn verify(self, ir: &Ir) -> Result<(), Diagnostic> {
        verify_allocation(ir, self.op())
    }
}

impl Verify for AllocaOp {
    fn verify(self, ir: &Ir) -> Result<(), Diagnostic> {
        let has_scope = ir.ancestors(self.op()).any(|outer| ir.might_have_trait(outer, Traits::ALLOCATION_SCOPE));
        require(ir, self.op(), has_scope, "requires an ancestor op with AutomaticAllocationScope trait")?;
        verify_allocation(ir, self.op())
    }
}

impl Verify for LoadOp {
    fn verify(self, ir: &Ir) -> Result<(), Diagnostic> {
        let (wanted, given) = (rank(ir.type_of(self.memref(ir))), self.indices(ir).len());
        if wanted == given {
            return Ok(());
        }
        Err(ir
            .error(self.op(), format_args!("incorrect number of indices for load, expected {wanted} but got {given}")))
    }
}

impl Verify for StoreOp {
    fn verify(self, ir: &Ir) -> Result<(), Diagnostic> {
        let fits = rank(ir.type_of(self.memref(ir))) == self.indices(ir).len();
        require(ir, self.op(), fits, "store index operand count not equal to memref rank")
    }
}

impl Verify for CastOp {
    fn verify(self, ir: &Ir) -> Result<(), Diagnostic> {
        verify_cast(ir, self.op(), can_cast)
    }
}

impl ConditionallySpeculatable for DimOp {
    fn is_speculatable(self, ir: &Ir) -> bool {
        is_known_dimension(ir, self.source(ir), self.index(ir))
    }
}

impl CustomSyntax for SubViewOp {
    fn parse(parser: &mut Parser, state: &mut OpState) -> ParseResult {
        Slice::parse_extraction(parser, state)
    }

    fn print(self, printer: &mut Printer) {
        Slice::print_extraction(printer, self.op());
    }
}

impl Verify for SubViewOp {
    fn verify(self, ir: &Ir) -> Result<(), Diagnostic> {
        let (op, source, result) = (self.op(), ir.type_of(self.source(ir)), ir.type_of(self.result(ir)));
        let slice = Slice::of(op);
        slice.verify(ir, source, result)?;
        if source.memory_space() != result.memory_space() {
            let types = format_args!("base memref type '{source}' and subview memref type '{result}'");
            return Err(ir.plain_error(op, format_args!("different memory spaces specified for {types}")));
        }
        let Some(wanted) = Strides::of(source).map(|whole| whole.of_slice(ir, slice)) else {
            return Err(ir.plain_error(op, format_args!("base type '{source}' is not strided")));
        };
        let fits = |found: Strides| {
            let all = slice.static_sizes(ir).zip(wanted.strides.iter().copied());
            let kept = result.shape().unwrap_or_default().iter().copied().zip(found.strides.iter().copied());
            found.offset == wanted.offset && slice::is_reduction(all, kept, |&(size, _)| size == 1)
        };
        if Strides::of(result).is_some_and(fits) {
            return Ok(());
        }
        let wanted = subview_type(ir, slice, source, &slice.static_sizes(ir).collect::<Vec<_>>()).unwrap_or(source);
        let message = "or a rank-reduced version. (mismatch of result layout)";
        Err(ir.error(op, format_args!("expected result type to be '{wanted}' {message}")))
    }
}
