//! `scf.for`: its parts, its text and its verifier.

use foldry::prelude::*;
use foldry::text::Argument;
use foldry::verify::traits::require;

use super::regions::{self, Assignments, verify_flow};
use super::{ForOp, YieldOp};

regions::counted_loop!(ForOp);

impl ForOp {
    /// Makes a signed loop whose results have the types of `inits`, with an empty block.
    pub fn with_block(rewriter: &mut Rewriter, lower: Value, upper: Value, step: Value, inits: &[Value]) -> Self {
        let types: TypeList = std::iter::once(&lower).chain(inits).map(|&value| rewriter.type_of(value)).collect();
        let op = Self::create(rewriter, &types[1..], lower, upper, step, inits);
        let region = op.region(rewriter);
        rewriter.append_block(region, &types);
        op
    }

    /// The end of the body.
    pub fn yield_op(self, ir: &Ir) -> YieldOp {
        regions::yield_of(ir, self.body(ir))
    }
}

impl ConditionallySpeculatable for ForOp {
    /// With any other step, the counter may never reach the bound.
    fn is_speculatable(self, ir: &Ir) -> bool {
        ir.constant(self.step(ir)).and_then(Attribute::as_int).is_some_and(Int::is_one)
    }
}

impl VerifyRegions for ForOp {
    fn verify_regions(self, ir: &Ir) -> Result<(), Diagnostic> {
        let op = self.op();
        let has_counter = ir.argument_types(self.body(ir)).next() == Some(ir.type_of(self.step(ir)));
        require(ir, op, has_counter, "expected induction variable to be same type as bounds and step")?;
        verify_flow(ir, op, ("initial values", self.init_args(ir)), ("results", self.results(ir)))?;
        verify_flow(ir, op, ("initial values", self.init_args(ir)), ("iter_args", self.iter_args(ir)))?;
        regions::verify_yields(ir, op)
    }
}

impl CustomSyntax for ForOp {
    fn parse(parser: &mut Parser, state: &mut OpState) -> ParseResult {
        if parser.eat("unsigned") {
            state.set_attribute("unsignedCmp", Attribute::unit());
        }
        let counter = parser.value_name()?;
        let mut bound = |keyword| parser.expect(keyword).and_then(|()| parser.operand());
        let bounds = [bound("=")?, bound("to")?, bound("step")?];
        let mut carried = Assignments::default();
        if parser.eat("iter_args") {
            carried = Assignments::parse(parser)?;
            parser.expect("->")?;
            state.result_types = parser.result_types()?;
        }
        let ty = if parser.eat(":") { parser.ty()? } else { Type::index() };
        parser.resolve_all(&bounds, &[ty; 3], &mut state.operands)?;
        let mut arguments = vec![Argument::new(counter, ty)];
        carried.resolve(parser, &state.result_types.clone(), state, &mut arguments)?;
        regions::parse_body(parser, state, &arguments, YieldOp::DEFINITION)?;
        parser.attributes(state)
    }

    fn print(self, printer: &mut Printer) {
        let ir = printer.ir();
        let (counter, has_results) = (self.induction_variable(ir), self.results(ir).len() > 0);
        printer.text(if self.unsigned_cmp(ir) { " unsigned " } else { " " }).value(counter);
        printer.text(" = ").value(self.lower_bound(ir)).text(" to ").value(self.upper_bound(ir));
        printer.text(" step ").value(self.step(ir));
        if has_results {
            regions::print_assignments(printer.text(" iter_args"), self.iter_args(ir), self.init_args(ir));
            regions::print_result_list(printer, self.op());
        }
        if !ir.type_of(counter).is_index() {
            printer.text("  : ").types_of([counter]);
        }
        regions::print_body(printer, self.region(ir), has_results);
        printer.attributes(self.op(), &["unsignedCmp"]);
    }
}
