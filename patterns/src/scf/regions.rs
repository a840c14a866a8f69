//! What the ops with regions share: their blocks, the values that flow through them, and pieces of their text.

use foldry::prelude::*;
use foldry::text::{Argument, OperandList, OperandName, RegionStyle};

use super::YieldOp;

/// The block of a region of a valid op.
pub(crate) fn block(ir: &Ir, region: Region) -> Block {
    ir.entry_block(region).expect("the region has a block")
}

/// The op that ends a block of a valid op.
pub(crate) fn terminator(ir: &Ir, block: Block) -> Op {
    ir.last_op(block).expect("the block has a terminator")
}

/// The `scf.yield` that ends a block of a valid op.
pub(crate) fn yield_of(ir: &Ir, block: Block) -> YieldOp {
    YieldOp::wrap(terminator(ir, block))
}

/// Makes an op a loop whose body gets a counter and the carried values. The module must import `regions`.
macro_rules! counted_loop {
    ($op:ident) => {
        impl $op {
            /// The block that is repeated.
            pub fn body(self, ir: &Ir) -> Block {
                regions::block(ir, self.region(ir))
            }

            /// The counter, which is the first argument of the body.
            pub fn induction_variable(self, ir: &Ir) -> Value {
                ir.argument(self.body(ir), 0)
            }

            /// The other arguments of the body, one for each initial value and each result.
            pub fn iter_args(self, ir: &Ir) -> impl ExactSizeIterator<Item = Value> + Clone {
                ir.arguments(self.body(ir)).skip(1)
            }
        }

        impl RegionBranch for $op {}

        impl LoopLike for $op {}
    };
}
pub(crate) use counted_loop;

/// Checks that the types of the values that flow from one place to another are those that arrive.
pub(crate) fn verify_flow(
    ir: &Ir,
    op: Op,
    (source, sent): (&str, impl ExactSizeIterator<Item = Value>),
    (target, received): (&str, impl ExactSizeIterator<Item = Value>),
) -> Result<(), Diagnostic> {
    let (found, wanted) = (sent.len(), received.len());
    if found != wanted {
        return Err(ir.error(op, format_args!("has {found} {source} for {wanted} {target}")));
    }
    let types = sent.zip(received).map(|(sent, received)| (ir.type_of(sent), ir.type_of(received)));
    match types.enumerate().find(|(_, (found, wanted))| found != wanted) {
        Some((index, (found, wanted))) => Err(ir.error(
            op,
            format_args!("type mismatch at #{index} between the {source} ('{found}') and the {target} ('{wanted}')"),
        )),
        None => Ok(()),
    }
}

/// Checks that each `scf.yield` that ends a block of the op fits its results.
pub(crate) fn verify_yields(ir: &Ir, op: Op) -> Result<(), Diagnostic> {
    let ends = ir.regions(op).iter().flat_map(|&region| ir.blocks(region)).filter_map(|block| ir.last_op(block));
    ends.filter(|&end| ir.is::<YieldOp>(end))
        .try_for_each(|end| verify_flow(ir, op, ("yielded values", ir.operands(end)), ("results", ir.results(op))))
}

/// The text `(%argument = %value, …)`, whose types follow later.
#[derive(Default)]
pub(crate) struct Assignments<'a> {
    arguments: OperandList<'a>,
    values: OperandList<'a>,
}

impl<'a> Assignments<'a> {
    pub fn parse(parser: &mut Parser<'a>) -> ParseResult<Self> {
        let (arguments, values) = parser.delimited("(", ")", |parser| {
            let argument = parser.value_name()?;
            parser.trailing_location(Location::Unknown)?;
            parser.expect("=")?;
            Ok((argument, parser.operand()?))
        })?;
        Ok(Self { arguments, values })
    }

    /// Appends the values to the operands of the op, and the arguments to those of its block.
    pub fn resolve(
        self,
        parser: &mut Parser<'a>,
        types: &[Type],
        state: &mut OpState,
        arguments: &mut Vec<Argument<'a>>,
    ) -> ParseResult {
        arguments.extend(self.arguments.into_iter().zip(types).map(|(name, &ty)| Argument::new(name, ty)));
        parser.resolve_all(&self.values, types, &mut state.operands)
    }
}

/// Writes what [`Assignments`] reads.
pub(crate) fn print_assignments(printer: &mut Printer, arguments: impl Iterator<Item = Value>, values: Operands) {
    printer.text("(").separated(arguments.zip(values), |printer, (argument, value)| {
        printer.value(argument).text(" = ").value(value);
    });
    printer.text(")");
}

/// Takes `(%i, %j)`, the counters of a parallel loop.
pub(crate) fn parse_counters<'a>(parser: &mut Parser<'a>) -> ParseResult<Vec<Argument<'a>>> {
    let names: Vec<OperandName> = parser.delimited("(", ")", Parser::value_name)?;
    Ok(names.into_iter().map(|name| Argument::new(name, Type::index())).collect())
}

/// Takes a region whose text may leave out its terminator.
pub(crate) fn parse_body<'a>(
    parser: &mut Parser<'a>,
    state: &mut OpState,
    arguments: &[Argument<'a>],
    terminator: &'static OpDefinition,
) -> ParseResult {
    let region = parser.region(state, arguments)?;
    parser.ensure_terminator(region, terminator, state.location);
    Ok(())
}

/// Takes what follows the condition of an `if`: its result types, one or two bodies, and its attributes.
pub(crate) fn parse_branches(
    parser: &mut Parser,
    state: &mut OpState,
    terminator: &'static OpDefinition,
) -> ParseResult {
    state.result_types = parser.optional_arrow_types()?;
    parse_body(parser, state, &[], terminator)?;
    if parser.eat("else") {
        parse_body(parser, state, &[], terminator)?;
    }
    parser.attributes(state)
}

/// Writes a space and a region, without a terminator that [`parse_body`] would add.
pub(crate) fn print_body(printer: &mut Printer, region: Region, has_results: bool) {
    printer.text(" ").region(region, RegionStyle { terminator: has_results, ..RegionStyle::BODY });
}

/// Writes ` -> (types)` if the op has results.
pub(crate) fn print_result_list(printer: &mut Printer, op: Op) {
    let results = printer.ir().results(op);
    if results.len() > 0 {
        printer.text(" -> (").types_of(results).text(")");
    }
}

/// Writes ` -> type` for one result, and ` -> (types)` for more.
pub(crate) fn print_results(printer: &mut Printer, op: Op) {
    let types = printer.ir().result_types(op);
    if types.len() > 0 {
        printer.text(" -> ").result_types(types);
    }
}
