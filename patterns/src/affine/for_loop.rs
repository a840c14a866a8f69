//! `affine.for`: its parts, its text and its verifier.

use foldry::prelude::*;
use foldry::text::Argument;
use foldry::verify::traits::require;

use super::condition::verify_yields;
use super::maps::{parse_exact_inputs, parse_map, print_applied};
use super::validity::verify_count;
use super::{AffineForOp, AffineYieldOp};
use crate::scf::regions::{self, Assignments, verify_flow};

/// One end of a loop.
struct Bound {
    attribute: &'static str,
    /// What picks among the results of its map.
    keyword: &'static str,
}

const LOWER: Bound = Bound { attribute: "lowerBoundMap", keyword: "max" };
const UPPER: Bound = Bound { attribute: "upperBoundMap", keyword: "min" };

impl Bound {
    /// Takes a number, a symbol or a map with its operands, and gives the number of operands.
    fn parse(&self, parser: &mut Parser, state: &mut OpState) -> ParseResult<usize> {
        let (start, has_keyword) = (parser.position(), parser.eat(self.keyword));
        let short = if parser.at("%") {
            let symbol = parser.operand()?;
            state.operands.push(parser.resolve(symbol, Type::index())?);
            AffineMap::new(0, 1, [AffineExpr::symbol(0)])
        } else if parser.at_number() {
            AffineMap::constant(parser.integer()?)
        } else {
            let map = parse_map(parser, state, self.attribute)?;
            if map.results.len() > 1 && !has_keyword {
                return Err(
                    parser.error_at(start, format_args!("a bound with several results needs '{}'", self.keyword))
                );
            }
            return parse_exact_inputs(parser, state, map.dimensions, map.symbols).map(|()| map.inputs());
        };
        let count = short.symbols;
        state.set_attribute(self.attribute, Attribute::affine_map(short));
        Ok(count)
    }

    fn print(&self, printer: &mut Printer, op: Op, map: &AffineMap, inputs: Operands) {
        match (map.dimensions, map.symbols, &map.results[..]) {
            (0, 0, [only]) if let Some(number) = only.as_constant() => _ = printer.integer(number),
            (0, 1, &[only]) if only == AffineExpr::symbol(0) => _ = printer.values(inputs),
            (_, _, [_]) => print_applied(printer, op, self.attribute, map.dimensions, inputs),
            _ => print_applied(printer.text(self.keyword).text(" "), op, self.attribute, map.dimensions, inputs),
        }
    }
}

regions::counted_loop!(AffineForOp);

impl ConditionallySpeculatable for AffineForOp {
    /// With any other step, the counter may never reach the bound.
    fn is_speculatable(self, ir: &Ir) -> bool {
        ir.attribute(self.op(), "step").and_then(Attribute::as_i64) == Some(1)
    }
}

impl VerifyRegions for AffineForOp {
    fn verify_regions(self, ir: &Ir) -> Result<(), Diagnostic> {
        let op = self.op();
        let has_counter = ir.argument_types(self.body(ir)).next().is_some_and(Type::is_index);
        require(ir, op, has_counter, "expected the body to have an index argument for the induction variable")?;
        require(ir, op, self.step(ir) >= 0, "expected step to be representable as a positive signed integer")?;
        for (map, inputs) in [
            (self.lower_bound_map(ir), self.lower_bound_operands(ir)),
            (self.upper_bound_map(ir), self.upper_bound_operands(ir)),
        ] {
            verify_count(ir, op, inputs.len(), map.inputs())?;
            require(ir, op, !map.results.is_empty(), "expected each bound to have at least one result")?;
        }
        verify_flow(ir, op, ("initial values", self.inits(ir)), ("results", self.results(ir)))?;
        verify_flow(ir, op, ("initial values", self.inits(ir)), ("iter_args", self.iter_args(ir)))?;
        verify_yields(ir, op)
    }
}

impl CustomSyntax for AffineForOp {
    fn parse(parser: &mut Parser, state: &mut OpState) -> ParseResult {
        let mut arguments = vec![Argument::new(parser.value_name()?, Type::index())];
        parser.trailing_location(Location::Unknown)?;
        let lower = parser.expect("=").and_then(|()| LOWER.parse(parser, state))?;
        let upper = parser.expect("to").and_then(|()| UPPER.parse(parser, state))?;
        let has_step = parser.eat("step");
        let (start, step) = (parser.position(), if has_step { parser.integer::<i64>()? } else { 1 });
        if step < 0 {
            return Err(parser.error_at(start, "expected step to be representable as a positive signed integer"));
        }
        state.set_attribute("step", Attribute::integer(Type::index(), step));
        if parser.eat("iter_args") {
            let carried = Assignments::parse(parser)?;
            parser.expect("->")?;
            state.result_types = parser.result_types()?;
            carried.resolve(parser, &state.result_types.clone(), state, &mut arguments)?;
        }
        state.set_operand_segments([lower, upper, arguments.len() - 1]);
        regions::parse_body(parser, state, &arguments, AffineYieldOp::DEFINITION)?;
        parser.attributes(state)
    }

    fn print(self, printer: &mut Printer) {
        let (ir, op) = (printer.ir(), self.op());
        printer.text(" ").value(self.induction_variable(ir));
        LOWER.print(printer.text(" = "), op, self.lower_bound_map(ir), self.lower_bound_operands(ir));
        UPPER.print(printer.text(" to "), op, self.upper_bound_map(ir), self.upper_bound_operands(ir));
        if self.step(ir) != 1 {
            printer.text(" step ").integer(self.step(ir));
        }
        let has_results = self.results(ir).len() > 0;
        if has_results {
            regions::print_assignments(printer.text(" iter_args"), self.iter_args(ir), self.inits(ir));
            regions::print_result_list(printer, op);
        }
        regions::print_body(printer, self.region(ir), has_results);
        printer.attributes(op, &[LOWER.attribute, UPPER.attribute, "step", "operandSegmentSizes"]);
    }
}
