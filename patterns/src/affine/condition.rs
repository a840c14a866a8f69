//! `affine.if`: its text and its verifier.

use foldry::prelude::*;
use foldry::verify::traits::require;

use super::maps::{parse_exact_inputs, print_applied};
use super::validity::verify_count;
use super::{AffineIfOp, AffineYieldOp};
use crate::scf::regions::{self, print_body, verify_flow};

/// Checks that the `affine.yield` at the end of each region fits the results.
pub(super) fn verify_yields(ir: &Ir, op: Op) -> Result<(), Diagnostic> {
    let mut ends = ir.regions(op).iter().filter_map(|&region| ir.last_op(ir.entry_block(region)?));
    ends.try_for_each(|end| verify_flow(ir, op, ("yielded values", ir.operands(end)), ("results", ir.results(op))))
}

// The regions do run at most once, but a value that sank into one might no longer be a valid symbol.
impl RegionBranch for AffineIfOp {}

impl VerifyRegions for AffineIfOp {
    fn verify_regions(self, ir: &Ir) -> Result<(), Diagnostic> {
        let (op, set) = (self.op(), self.condition(ir));
        verify_count(ir, op, self.set_operands(ir).len(), set.dimensions + set.symbols)?;
        let is_complete = self.results(ir).len() == 0 || ir.entry_block(self.else_region(ir)).is_some();
        require(ir, op, is_complete, "must have an else block if defining values")?;
        verify_yields(ir, op)
    }
}

impl CustomSyntax for AffineIfOp {
    fn parse(parser: &mut Parser, state: &mut OpState) -> ParseResult {
        let (start, condition) = (parser.position(), parser.attribute()?);
        let set = condition.as_integer_set().ok_or_else(|| parser.error_at(start, "expected an integer set"))?;
        state.set_attribute("condition", condition);
        parse_exact_inputs(parser, state, set.dimensions, set.symbols)?;
        regions::parse_branches(parser, state, AffineYieldOp::DEFINITION)
    }

    fn print(self, printer: &mut Printer) {
        let (ir, op) = (printer.ir(), self.op());
        let has_results = self.results(ir).len() > 0;
        print_applied(printer.text(" "), op, "condition", self.condition(ir).dimensions, self.set_operands(ir));
        regions::print_results(printer, op);
        print_body(printer, self.then_region(ir), has_results);
        if ir.entry_block(self.else_region(ir)).is_some() {
            print_body(printer.text(" else"), self.else_region(ir), has_results);
        }
        printer.attributes(op, &["condition"]);
    }
}
