//! `scf.while`: its parts, its text and its verifier.

use foldry::prelude::*;
use foldry::text::RegionStyle;
use foldry::verify::traits::require;

use super::regions::{self, Assignments, verify_flow};
use super::{ConditionOp, WhileOp, YieldOp};

impl WhileOp {
    /// Makes an `scf.while` with an empty block in each region.
    pub fn with_blocks(rewriter: &mut Rewriter, result_types: &[Type], inits: &[Value]) -> Self {
        let init_types: TypeList = inits.iter().map(|&value| rewriter.type_of(value)).collect();
        let op = Self::create(rewriter, result_types, inits);
        let (before, after) = (op.before(rewriter), op.after(rewriter));
        rewriter.append_block(before, &init_types);
        rewriter.append_block(after, result_types);
        op
    }

    /// The block that computes the condition. It has an argument for each initial value.
    pub fn before_block(self, ir: &Ir) -> Block {
        regions::block(ir, self.before(ir))
    }

    /// The block that runs while the condition holds. It has an argument for each result.
    pub fn after_block(self, ir: &Ir) -> Block {
        regions::block(ir, self.after(ir))
    }

    /// The end of [`WhileOp::before_block`].
    pub fn condition_op(self, ir: &Ir) -> ConditionOp {
        ConditionOp::wrap(regions::terminator(ir, self.before_block(ir)))
    }

    /// The end of [`WhileOp::after_block`].
    pub fn yield_op(self, ir: &Ir) -> YieldOp {
        regions::yield_of(ir, self.after_block(ir))
    }
}

impl RegionBranch for WhileOp {}

impl LoopLike for WhileOp {}

impl VerifyRegions for WhileOp {
    fn verify_regions(self, ir: &Ir) -> Result<(), Diagnostic> {
        let (op, before, after) = (self.op(), self.before_block(ir), self.after_block(ir));
        let has_condition = ir.is::<ConditionOp>(regions::terminator(ir, before));
        require(ir, op, has_condition, "expects the 'before' region to terminate with 'scf.condition'")?;
        let has_yield = ir.is::<YieldOp>(regions::terminator(ir, after));
        require(ir, op, has_yield, "expects the 'after' region to terminate with 'scf.yield'")?;
        let carried = ("arguments of 'before'", ir.arguments(before));
        verify_flow(ir, op, ("initial values", self.inits(ir)), carried.clone())?;
        verify_flow(ir, op, ("yielded values", self.yield_op(ir).results(ir)), carried)?;
        let forwarded = ("values of 'scf.condition'", self.condition_op(ir).args(ir));
        verify_flow(ir, op, forwarded.clone(), ("arguments of 'after'", ir.arguments(after)))?;
        verify_flow(ir, op, forwarded, ("results", self.results(ir)))
    }
}

impl CustomSyntax for WhileOp {
    fn parse(parser: &mut Parser, state: &mut OpState) -> ParseResult {
        let carried = if parser.at("(") { Assignments::parse(parser)? } else { Assignments::default() };
        parser.expect(":")?;
        let (position, ty) = (parser.position(), parser.ty()?);
        let (inputs, results) = ty.signature().ok_or_else(|| parser.error_at(position, "expected function type"))?;
        state.result_types = results.into();
        let mut arguments = Vec::new();
        carried.resolve(parser, inputs, state, &mut arguments)?;
        parser.region(state, &arguments)?;
        parser.expect("do")?;
        parser.region(state, &[])?;
        parser.attributes_after_keyword(state)
    }

    fn print(self, printer: &mut Printer) {
        let (ir, op) = (printer.ir(), self.op());
        if self.inits(ir).len() > 0 {
            regions::print_assignments(printer.text(" "), ir.arguments(self.before_block(ir)), self.inits(ir));
        }
        printer.text(" : ").signature(ir.operand_types(op), ir.result_types(op));
        printer.text(" ").region(self.before(ir), RegionStyle::BODY);
        printer.text(" do ").region(self.after(ir), RegionStyle::FULL).attributes_after_keyword(op, &[]);
    }
}
