//! `affine.apply`, `affine.min` and `affine.max`, and the text `#map(dimensions)[symbols]` that others share.

use foldry::prelude::*;
use foldry::text::OperandList;
use foldry::verify::traits::require;

use super::validity::verify_count;
use super::{AffineApplyOp, AffineMaxOp, AffineMinOp};
use crate::memref::index_list;

/// Takes `(dimensions)[symbols]`, and gives the two numbers.
fn parse_inputs(parser: &mut Parser, state: &mut OpState) -> ParseResult<(usize, usize)> {
    let mut names: OperandList = parser.delimited("(", ")", Parser::operand)?;
    let dimensions = names.len();
    if parser.at("[") {
        names.extend(parser.delimited::<_, OperandList>("[", "]", Parser::operand)?);
    }
    let symbols = names.len() - dimensions;
    index_list::resolve(parser, names, &mut state.operands).map(|()| (dimensions, symbols))
}

/// Takes `(dimensions)[symbols]`, with the numbers that a map or a set needs.
pub(super) fn parse_exact_inputs(
    parser: &mut Parser,
    state: &mut OpState,
    dimensions: usize,
    symbols: usize,
) -> ParseResult {
    let start = parser.position();
    if parse_inputs(parser, state)? != (dimensions, symbols) {
        return Err(parser.error_at(start, format_args!("expected {dimensions} dimensions and {symbols} symbols")));
    }
    Ok(())
}

/// Takes a map, and stores it under a name.
pub(super) fn parse_map(parser: &mut Parser, state: &mut OpState, name: &str) -> ParseResult<&'static AffineMap> {
    let (start, attribute) = (parser.position(), parser.attribute()?);
    state.set_attribute(name, attribute);
    attribute.as_affine_map().ok_or_else(|| parser.error_at(start, "expected an affine map"))
}

/// Writes the map or the set that an op stores under a name, and its operands.
pub(super) fn print_applied(printer: &mut Printer, op: Op, name: &str, dimensions: usize, inputs: Operands) {
    if let Some(attribute) = printer.ir().attribute(op, name) {
        printer.attribute(attribute);
    }
    printer.text("(").values(inputs.clone().take(dimensions)).text(")");
    if inputs.len() > dimensions {
        printer.text("[").values(inputs.skip(dimensions)).text("]");
    }
}

fn print_map_op(printer: &mut Printer, op: Op, map: &AffineMap) {
    let inputs = printer.ir().operands(op);
    print_applied(printer.text(" "), op, "map", map.dimensions, inputs);
    printer.attributes(op, &["map"]);
}

impl CustomSyntax for AffineApplyOp {
    fn parse(parser: &mut Parser, state: &mut OpState) -> ParseResult {
        let map = parse_map(parser, state, "map")?;
        parse_exact_inputs(parser, state, map.dimensions, map.symbols)?;
        state.result_types.push(Type::index());
        parser.attributes(state)
    }

    fn print(self, printer: &mut Printer) {
        print_map_op(printer, self.op(), self.map(printer.ir()));
    }
}

impl Verify for AffineApplyOp {
    fn verify(self, ir: &Ir) -> Result<(), Diagnostic> {
        let (op, map, inputs) = (self.op(), self.map(ir), self.map_operands(ir));
        verify_count(ir, op, inputs.len(), map.inputs())?;
        require(ir, op, map.results.len() == 1, "mapping must produce one value")
    }
}

macro_rules! extremum {
    ($($op:ident),*) => {$(
        impl CustomSyntax for $op {
            fn parse(parser: &mut Parser, state: &mut OpState) -> ParseResult {
                parse_map(parser, state, "map")?;
                parse_inputs(parser, state)?;
                state.result_types.push(Type::index());
                parser.attributes(state)
            }

            fn print(self, printer: &mut Printer) {
                print_map_op(printer, self.op(), self.map(printer.ir()));
            }
        }

        impl Verify for $op {
            fn verify(self, ir: &Ir) -> Result<(), Diagnostic> {
                let map = self.map(ir);
                verify_count(ir, self.op(), self.map_operands(ir).len(), map.inputs())?;
                require(ir, self.op(), !map.results.is_empty(), "expected the map to have at least one result")
            }
        }
    )*};
}

extremum!(AffineMinOp, AffineMaxOp);
