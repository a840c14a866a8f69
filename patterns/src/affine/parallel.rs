//! `affine.parallel`: its text and its verifier.

use foldry::prelude::*;
use foldry::text::AffineOperands;
use foldry::verify::traits::require;

use super::condition::verify_yields;
use super::validity::verify_count;
use super::{AffineParallelOp, AffineYieldOp};
use crate::memref::index_list;
use crate::scf::regions;

type Accepts = fn(Type) -> bool;

/// The name of each kind of reduction, in the order of their numbers, and the types that MLIR lets it have.
const REDUCTIONS: [(&str, Accepts); 16] = [
    ("addf", Type::is_float),
    ("addi", Type::is_integer),
    ("andi", Type::is_integer),
    ("assign", |_| true),
    ("maximumf", Type::is_float),
    ("maxnumf", |_| false),
    ("maxs", is_signed),
    ("maxu", is_unsigned),
    ("minimumf", Type::is_float),
    ("minnumf", |_| false),
    ("mins", is_signed),
    ("minu", is_unsigned),
    ("mulf", Type::is_float),
    ("muli", Type::is_integer),
    ("ori", Type::is_integer),
    ("xori", |_| false),
];

fn is_signed(ty: Type) -> bool {
    ty.signedness() == Some(Signedness::Signed)
}

fn is_unsigned(ty: Type) -> bool {
    ty.signedness() == Some(Signedness::Unsigned)
}

fn reduction(number: i64) -> Option<(&'static str, Accepts)> {
    REDUCTIONS.get(usize::try_from(number).ok()?).copied()
}

fn parse_reduction(parser: &mut Parser) -> ParseResult<i64> {
    let (start, name) = (parser.position(), parser.string()?);
    let number = REDUCTIONS.iter().position(|(known, _)| known.as_bytes() == name);
    number.map(|number| number as i64).ok_or_else(|| parser.error_at(start, "invalid reduction value"))
}

fn parse_step(parser: &mut Parser) -> ParseResult<i64> {
    let (start, step) = (parser.position(), parser.affine_expr_of_values(&mut AffineOperands::default())?);
    step.as_constant().ok_or_else(|| parser.error_at(start, "steps must be constant integers"))
}

fn integer_array(numbers: Vec<i64>) -> Attribute {
    Attribute::array(numbers.into_iter().map(|number| Attribute::integer(Type::integer(64), number)))
}

/// The lower or the upper ends of all dimensions.
struct Bounds {
    map: &'static str,
    groups: &'static str,
    /// What picks among the results of a group.
    keyword: &'static str,
}

const LOWER: Bounds = Bounds { map: "lowerBoundsMap", groups: "lowerBoundsGroups", keyword: "max" };
const UPPER: Bounds = Bounds { map: "upperBoundsMap", groups: "upperBoundsGroups", keyword: "min" };

impl Bounds {
    fn parse(&self, parser: &mut Parser, state: &mut OpState) -> ParseResult {
        let mut operands = AffineOperands::default();
        let groups: Vec<Vec<AffineExpr>> = parser.delimited("(", ")", |parser| match parser.eat(self.keyword) {
            true => parser.delimited("(", ")", |parser| parser.affine_expr_of_values(&mut operands)),
            false => Ok(vec![parser.affine_expr_of_values(&mut operands)?]),
        })?;
        let element = Type::integer(32);
        let sizes = groups.iter().flat_map(|group| (group.len() as u32).to_le_bytes()).collect();
        let ty = Type::tensor(&[groups.len() as i64], element);
        state.set_attribute(self.groups, Attribute::dense(ty, Packed::from_bytes(element, sizes)));
        let map = AffineMap::new(operands.dimensions.len(), operands.symbols.len(), groups.concat());
        state.set_attribute(self.map, Attribute::affine_map(map));
        index_list::resolve(parser, operands.dimensions.into_iter().chain(operands.symbols), &mut state.operands)
    }

    /// The results of the map that bound each of `rank` dimensions, if the groups divide them so.
    fn split<'m>(&self, ir: &Ir, op: Op, map: &'m AffineMap, rank: usize) -> Option<Vec<&'m [AffineExpr]>> {
        let groups = ir
            .attribute(op, self.groups)
            .filter(|groups| groups.ty().and_then(Type::element_count) == Some(rank as _))?;
        let mut rest = &map.results[..];
        // A splat stores its size once.
        let sizes = groups.as_dense()?.integers().cycle().take(rank);
        let groups: Option<_> =
            sizes.map(|size| rest.split_off(..usize::try_from(size).ok().filter(|&size| size > 0)?)).collect();
        groups.filter(|_| rest.is_empty())
    }

    fn print(&self, printer: &mut Printer, op: Op, map: &AffineMap, rank: usize, inputs: &[Value]) {
        let (dimensions, symbols) = inputs.split_at(map.dimensions);
        let groups = self.split(printer.ir(), op, map, rank).unwrap_or_default();
        printer.text("(").separated(groups, |printer, group| {
            let [keyword, open, close] = if group.len() > 1 { [self.keyword, "(", ")"] } else { [""; 3] };
            printer.text(keyword).text(open);
            printer.separated(group, |printer, &bound| _ = printer.affine_expr_of_values(bound, dimensions, symbols));
            printer.text(close);
        });
        printer.text(")");
    }
}

impl AffineParallelOp {
    /// The block that is repeated. Its arguments are the counters.
    pub fn body(self, ir: &Ir) -> Block {
        regions::block(ir, self.region(ir))
    }
}

impl LoopLike for AffineParallelOp {}

impl VerifyRegions for AffineParallelOp {
    fn verify_regions(self, ir: &Ir) -> Result<(), Diagnostic> {
        let (op, rank, inputs) = (self.op(), ir.arguments(self.body(ir)).len(), self.map_operands(ir));
        require(ir, op, self.steps(ir).len() == rank, "needs one step for each induction variable")?;
        require(
            ir,
            op,
            ir.argument_types(self.body(ir)).all(Type::is_index),
            "needs induction variables of type 'index'",
        )?;
        let (lower, upper) = (self.lower_bounds_map(ir), self.upper_bounds_map(ir));
        verify_count(ir, op, inputs.len(), lower.inputs() + upper.inputs())?;
        for (bounds, map) in [(LOWER, lower), (UPPER, upper)] {
            let is_divided = bounds.split(ir, op, map, rank).is_some();
            require(ir, op, is_divided, "needs a group of lower and of upper bounds for each induction variable")?;
        }
        let reductions = self.reductions(ir);
        require(ir, op, reductions.len() == self.results(ir).len(), "a reduction must be specified for each output")?;
        let fits = |(number, ty)| reduction(number).is_some_and(|(_, accepts)| accepts(ty));
        let all_fit = reductions.into_iter().zip(ir.result_types(op)).all(fits);
        require(ir, op, all_fit, "result type cannot match reduction attribute")?;
        verify_yields(ir, op)
    }
}

impl CustomSyntax for AffineParallelOp {
    fn parse(parser: &mut Parser, state: &mut OpState) -> ParseResult {
        let counters = regions::parse_counters(parser)?;
        parser.expect("=").and_then(|()| LOWER.parse(parser, state))?;
        parser.expect("to").and_then(|()| UPPER.parse(parser, state))?;
        let steps = if parser.eat("step") { parser.delimited("(", ")", parse_step)? } else { vec![1; counters.len()] };
        state.set_attribute("steps", integer_array(steps));
        let reductions = if parser.eat("reduce") { parser.delimited("(", ")", parse_reduction)? } else { Vec::new() };
        state.set_attribute("reductions", integer_array(reductions));
        state.result_types = parser.optional_arrow_types()?;
        regions::parse_body(parser, state, &counters, AffineYieldOp::DEFINITION)?;
        parser.attributes(state)
    }

    fn print(self, printer: &mut Printer) {
        let (ir, op) = (printer.ir(), self.op());
        let (steps, inputs): (_, ValueList) = (self.steps(ir), self.map_operands(ir).collect());
        let (lower, upper) = inputs.split_at(self.lower_bounds_map(ir).inputs());
        printer.text(" (").values(ir.arguments(self.body(ir)));
        LOWER.print(printer.text(") = "), op, self.lower_bounds_map(ir), steps.len(), lower);
        UPPER.print(printer.text(" to "), op, self.upper_bounds_map(ir), steps.len(), upper);
        if steps.iter().any(|&step| step != 1) {
            printer.text(" step (").separated(steps, |printer, step| _ = printer.integer(step)).text(")");
        }
        let has_results = self.results(ir).len() > 0;
        if has_results {
            let names = self.reductions(ir).into_iter().filter_map(reduction);
            printer.text(" reduce (").separated(names, |printer, (name, _)| _ = printer.string(name)).text(")");
            regions::print_result_list(printer, op);
        }
        regions::print_body(printer, self.region(ir), has_results);
        printer.attributes(op, &["reductions", LOWER.map, LOWER.groups, UPPER.map, UPPER.groups, "steps"]);
    }
}
