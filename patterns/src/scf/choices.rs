//! `scf.if`, `scf.index_switch` and `scf.execute_region`: the ops that run one of their regions once.

use foldry::prelude::*;
use foldry::text::RegionStyle;
use foldry::verify::traits::require;
use rustc_hash::FxHashSet;

use super::regions::{self, parse_body, print_body, verify_yields};
use super::{ExecuteRegionOp, IfOp, IndexSwitchOp, YieldOp};

impl IfOp {
    /// Makes an `scf.if` with an empty block in its first region, and in its second if `has_else`.
    pub fn with_blocks(rewriter: &mut Rewriter, result_types: &[Type], condition: Value, has_else: bool) -> Self {
        let op = Self::create(rewriter, result_types, condition);
        for region in [op.then_region(rewriter), op.else_region(rewriter)].into_iter().take(1 + usize::from(has_else)) {
            rewriter.append_block(region, &[]);
        }
        op
    }

    /// The block that runs if the condition holds.
    pub fn then_block(self, ir: &Ir) -> Block {
        regions::block(ir, self.then_region(ir))
    }

    /// The block that runs otherwise.
    pub fn else_block(self, ir: &Ir) -> Option<Block> {
        ir.entry_block(self.else_region(ir))
    }

    /// The end of [`IfOp::then_block`].
    pub fn then_yield(self, ir: &Ir) -> YieldOp {
        regions::yield_of(ir, self.then_block(ir))
    }

    /// The end of [`IfOp::else_block`].
    pub fn else_yield(self, ir: &Ir) -> Option<YieldOp> {
        self.else_block(ir).map(|block| regions::yield_of(ir, block))
    }
}

impl RegionBranch for IfOp {
    fn runs_at_most_once(self, _ir: &Ir, _region: usize) -> bool {
        true
    }
}

impl VerifyRegions for IfOp {
    fn verify_regions(self, ir: &Ir) -> Result<(), Diagnostic> {
        let is_complete = self.results(ir).len() == 0 || self.else_block(ir).is_some();
        require(ir, self.op(), is_complete, "must have an else block if defining values")?;
        verify_yields(ir, self.op())
    }
}

impl CustomSyntax for IfOp {
    fn parse(parser: &mut Parser, state: &mut OpState) -> ParseResult {
        let condition = parser.operand()?;
        state.operands.push(parser.resolve(condition, Type::integer(1))?);
        regions::parse_branches(parser, state, YieldOp::DEFINITION)
    }

    fn print(self, printer: &mut Printer) {
        let ir = printer.ir();
        let has_results = self.results(ir).len() > 0;
        regions::print_result_list(printer.text(" ").value(self.condition(ir)), self.op());
        print_body(printer, self.then_region(ir), has_results);
        if self.else_block(ir).is_some() {
            print_body(printer.text(" else"), self.else_region(ir), has_results);
        }
        printer.attributes(self.op(), &[]);
    }
}

impl IndexSwitchOp {
    /// Makes an `scf.index_switch` with an empty block for the default and for each case.
    pub fn with_blocks(rewriter: &mut Rewriter, result_types: &[Type], arg: Value, cases: &[i64]) -> Self {
        let (mut state, host) = (Self::state(result_types, arg, cases.to_vec()), rewriter.block_at(rewriter.point));
        for _ in 0..=cases.len() {
            let region = rewriter.create_region(host, Self::DEFINITION);
            rewriter.append_block(region, &[]);
            state.regions.push(region);
        }
        Self::wrap(rewriter.insert(&mut state))
    }

    /// The block that runs if the index has this value.
    pub fn block_for(self, ir: &Ir, value: i64) -> Block {
        let case = self.cases(ir).into_iter().position(|case| case == value);
        regions::block(ir, case.map_or(self.default_region(ir), |case| self.case_regions(ir)[case]))
    }
}

impl RegionBranch for IndexSwitchOp {
    fn runs_at_most_once(self, _ir: &Ir, _region: usize) -> bool {
        true
    }
}

impl VerifyRegions for IndexSwitchOp {
    fn verify_regions(self, ir: &Ir) -> Result<(), Diagnostic> {
        let (op, cases, regions) = (self.op(), self.cases(ir), self.case_regions(ir).len());
        if cases.len() != regions {
            return Err(ir.error(op, format_args!("has {regions} case regions but {} case values", cases.len())));
        }
        let mut seen = FxHashSet::default();
        match cases.into_iter().find(|&case| !seen.insert(case)) {
            Some(case) => Err(ir.error(op, format_args!("has duplicate case value: {case}"))),
            None => verify_yields(ir, op),
        }
    }
}

impl CustomSyntax for IndexSwitchOp {
    fn parse(parser: &mut Parser, state: &mut OpState) -> ParseResult {
        let arg = parser.operand()?;
        state.operands.push(parser.resolve(arg, Type::index())?);
        parser.attributes(state)?;
        if parser.eat("->") {
            state.result_types = parser.type_list()?;
        }
        let mut cases = Vec::new();
        while parser.eat("case") {
            cases.push(parser.integer()?);
            parser.region(state, &[])?;
        }
        state.set_attribute("cases", Attribute::dense_array(64, cases));
        parser.expect("default")?;
        parse_body(parser, state, &[], YieldOp::DEFINITION)?;
        // The default is written last and stored first.
        state.regions.rotate_right(1);
        Ok(())
    }

    fn print(self, printer: &mut Printer) {
        let ir = printer.ir();
        printer.text(" ").value(self.arg(ir)).attributes(self.op(), &["cases"]);
        if self.results(ir).len() > 0 {
            printer.text(" -> ").types_of(self.results(ir));
        }
        printer.text(" ");
        for (case, &region) in self.cases(ir).into_iter().zip(self.case_regions(ir)) {
            printer.newline().text("case ").integer(case);
            print_body(printer, region, true);
        }
        let default = self.default_region(ir);
        let has_attributes =
            !ir.discardable_attributes(regions::terminator(ir, regions::block(ir, default))).is_empty();
        print_body(printer.newline().text("default"), default, has_attributes || self.results(ir).len() > 0);
    }
}

impl ExecuteRegionOp {
    /// Makes an `scf.execute_region` with one empty block.
    pub fn with_block(rewriter: &mut Rewriter, result_types: &[Type]) -> Self {
        let op = Self::create(rewriter, result_types);
        let region = op.region(rewriter);
        rewriter.append_block(region, &[]);
        op
    }

    /// The block that runs first.
    pub fn entry_block(self, ir: &Ir) -> Block {
        regions::block(ir, self.region(ir))
    }
}

// The region always runs, so sinking into it would save nothing.
impl RegionBranch for ExecuteRegionOp {}

impl VerifyRegions for ExecuteRegionOp {
    fn verify_regions(self, ir: &Ir) -> Result<(), Diagnostic> {
        require(ir, self.op(), ir.entry_block(self.region(ir)).is_some(), "region needs to have at least one block")?;
        verify_yields(ir, self.op())
    }
}

impl CustomSyntax for ExecuteRegionOp {
    fn parse(parser: &mut Parser, state: &mut OpState) -> ParseResult {
        state.result_types = parser.optional_arrow_types()?;
        if parser.eat("no_inline") {
            state.set_attribute("no_inline", Attribute::unit());
        }
        parser.region(state, &[])?;
        parser.attributes(state)
    }

    fn print(self, printer: &mut Printer) {
        let ir = printer.ir();
        regions::print_results(printer, self.op());
        printer.text(if self.no_inline(ir) { " no_inline " } else { " " });
        printer.region(self.region(ir), RegionStyle::BODY).attributes(self.op(), &["no_inline"]);
    }
}
