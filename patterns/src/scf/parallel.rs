//! `scf.parallel` and its reductions: their parts, their text and their verifiers.

use foldry::prelude::*;
use foldry::text::OperandList;
use foldry::verify::traits::require;

use super::regions::{self, verify_flow};
use super::{ParallelOp, ReduceOp, ReduceReturnOp};

impl ParallelOp {
    /// The block that is repeated. Its arguments are the counters.
    pub fn body(self, ir: &Ir) -> Block {
        regions::block(ir, self.region(ir))
    }

    /// The end of the body.
    pub fn reduce_op(self, ir: &Ir) -> ReduceOp {
        ReduceOp::wrap(regions::terminator(ir, self.body(ir)))
    }
}

impl RegionBranch for ParallelOp {}

impl LoopLike for ParallelOp {}

impl VerifyRegions for ParallelOp {
    fn verify_regions(self, ir: &Ir) -> Result<(), Diagnostic> {
        let (op, rank) = (self.op(), self.step(ir).len());
        let is_box = rank > 0 && self.lower_bound(ir).len() == rank && self.upper_bound(ir).len() == rank;
        require(ir, op, is_box, "needs one or more dimensions, each with a lower bound, an upper bound and a step")?;
        let mut steps = self.step(ir).filter_map(|step| ir.constant(step)?.as_i64());
        require(ir, op, steps.all(|step| step > 0), "constant step operand must be positive")?;
        verify_flow(ir, op, ("steps", self.step(ir)), ("induction variables", ir.arguments(self.body(ir))))?;
        verify_flow(ir, op, ("initial values", self.init_vals(ir)), ("results", self.results(ir)))?;
        verify_flow(ir, op, ("reduced values", self.reduce_op(ir).operands(ir)), ("results", self.results(ir)))
    }
}

impl CustomSyntax for ParallelOp {
    fn parse(parser: &mut Parser, state: &mut OpState) -> ParseResult {
        let counters = regions::parse_counters(parser)?;
        let (rank, indices) = (counters.len(), vec![Type::index(); counters.len()]);
        for keyword in ["=", "to", "step"] {
            parser.expect(keyword)?;
            let bounds: OperandList = parser.delimited("(", ")", Parser::operand)?;
            parser.resolve_all(&bounds, &indices, &mut state.operands)?;
        }
        let inits = if parser.eat("init") { parser.delimited("(", ")", Parser::operand)? } else { OperandList::new() };
        state.result_types = parser.optional_arrow_types()?;
        parser.resolve_all(&inits, &state.result_types, &mut state.operands)?;
        state.set_operand_segments([rank, rank, rank, inits.len()]);
        regions::parse_body(parser, state, &counters, ReduceOp::DEFINITION)?;
        parser.attributes(state)
    }

    fn print(self, printer: &mut Printer) {
        let ir = printer.ir();
        printer.text(" (").values(ir.arguments(self.body(ir))).text(") = (").values(self.lower_bound(ir));
        printer.text(") to (").values(self.upper_bound(ir)).text(") step (").values(self.step(ir)).text(")");
        if self.init_vals(ir).len() > 0 {
            printer.text(" init (").values(self.init_vals(ir)).text(")");
        }
        regions::print_results(printer, self.op());
        regions::print_body(printer, self.region(ir), true);
        printer.attributes(self.op(), &["operandSegmentSizes"]);
    }
}

impl VerifyRegions for ReduceOp {
    fn verify_regions(self, ir: &Ir) -> Result<(), Diagnostic> {
        let (op, reductions) = (self.op(), self.reductions(ir));
        require(ir, op, reductions.len() == self.operands(ir).len(), "expects one region for each operand")?;
        for (index, (&region, ty)) in reductions.iter().zip(ir.operand_types(op)).enumerate() {
            let block = regions::block(ir, region);
            if !ir.argument_types(block).eq([ty, ty]) {
                return Err(ir.error(op, format_args!("expects region #{index} to have two arguments of type '{ty}'")));
            }
            let end = ir.cast::<ReduceReturnOp>(regions::terminator(ir, block));
            if end.is_none_or(|end| ir.type_of(end.result(ir)) != ty) {
                let message = format!("expects region #{index} to end with an 'scf.reduce.return' of type '{ty}'");
                return Err(ir.error(op, message));
            }
        }
        Ok(())
    }
}
