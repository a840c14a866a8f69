//! The custom forms of the ops.

use foldry::prelude::*;
use foldry::text::{NameArguments, RegionStyle};

use super::{FillOp, GenericOp, IteratorType, IteratorTypeAttr, YieldOp, body_type};

/// What `linalg.generic` has in the dictionary before its operands, in the order of the text.
const LEADING: [&str; 4] = ["doc", "indexing_maps", "iterator_types", "library_call"];
const SEGMENTS: &str = "operandSegmentSizes";
const KINDS: [(IteratorType, &str); 2] = [(IteratorType::parallel, "parallel"), (IteratorType::reduction, "reduction")];

/// Takes `: types`, and adds the operands to the op.
fn resolve_typed<'a>(
    parser: &mut Parser<'a>,
    state: &mut OpState,
    operands: &[foldry::text::OperandName<'a>],
) -> ParseResult {
    parser.expect(":")?;
    let types = parser.type_list()?;
    parser.resolve_all(operands, &types, &mut state.operands)
}

/// Takes `ins(… : …) outs(… : …)`, of which each may be absent.
fn parse_operands(parser: &mut Parser, state: &mut OpState) -> ParseResult {
    parser.attributes(state)?;
    let mut counts = [0; 2];
    for (count, keyword) in counts.iter_mut().zip(["ins", "outs"]) {
        if parser.eat(keyword) {
            parser.expect("(")?;
            let operands = parser.operand_list()?;
            resolve_typed(parser, state, &operands)?;
            parser.expect(")")?;
            *count = operands.len();
        }
    }
    state.set_operand_segments(counts);
    Ok(())
}

fn print_operands(printer: &mut Printer, op: Op) {
    for (group, keyword) in [" ins(", " outs("].into_iter().enumerate() {
        let operands = printer.ir().operand_group(op, group);
        if operands.len() > 0 {
            printer.text(keyword).values(operands.clone()).text(" : ").types_of(operands).text(")");
        }
    }
}

fn print_results(printer: &mut Printer, op: Op) {
    let types = printer.ir().result_types(op);
    if types.len() > 0 {
        printer.text(" -> ").result_types(types);
    }
}

/// The text has strings where the op has `#linalg.iterator_type<…>`.
fn iterator_type(written: Attribute) -> Option<Attribute> {
    let (kind, _) = KINDS.into_iter().find(|(_, name)| written.as_str() == Some(name))?;
    Some(IteratorTypeAttr::new(kind).attribute())
}

impl CustomSyntax for GenericOp {
    fn parse(parser: &mut Parser, state: &mut OpState) -> ParseResult {
        let position = parser.position();
        if parser.at("{") {
            parser.attributes(state)?;
        } else {
            let entries = parser.attribute()?.as_dictionary();
            for &(name, value) in entries.ok_or_else(|| parser.error_at(position, "expected a dictionary"))? {
                state.set_attribute(name.as_str(), value);
            }
        }
        let written = state.attribute("iterator_types").and_then(Attribute::as_array);
        let written = written.ok_or_else(|| parser.error_at(position, "expected iterator_types array attribute"))?;
        let kinds: Option<Vec<_>> = written.iter().copied().map(iterator_type).collect();
        let kinds =
            kinds.ok_or_else(|| parser.error_at(position, "an iterator type is \"parallel\" or \"reduction\""))?;
        state.set_attribute("iterator_types", Attribute::array(kinds));
        parse_operands(parser, state)?;
        if parser.eat("attrs") {
            parser.expect("=")?;
            parser.attributes(state)?;
        }
        parser.region(state, &[])?;
        state.result_types = parser.optional_arrow_types()?;
        Ok(())
    }

    fn print(self, printer: &mut Printer) {
        let (ir, op) = (printer.ir(), self.op());
        let leading = LEADING.into_iter().filter_map(|name| Some((name, ir.attribute(op, name)?)));
        printer.text(" {").separated(leading, |printer, (name, value)| {
            printer.text(name).text(" = ");
            if name == "iterator_types" {
                let names = self.loops(ir).map(|kind| KINDS[kind as usize].1);
                printer.text("[").separated(names, |printer, name| _ = printer.string(name)).text("]");
            } else {
                printer.attribute(value);
            }
        });
        print_operands(printer.text("}"), op);
        if let others @ [_, ..] = ir.discardable_attributes(op) {
            printer.text(" attrs =  ").dictionary(others.iter().copied());
        }
        print_results(printer.text(" ").region(self.region(ir), RegionStyle::FULL), op);
    }
}

impl NameArguments for GenericOp {
    fn name_arguments(self, ir: &Ir, region: Region, namer: &mut Namer) {
        let inputs = self.inputs(ir).len();
        for (position, argument) in ir.entry_block(region).into_iter().flat_map(|it| ir.arguments(it)).enumerate() {
            namer.name(argument, if position < inputs { "in" } else { "out" });
        }
    }
}

impl CustomSyntax for FillOp {
    fn parse(parser: &mut Parser, state: &mut OpState) -> ParseResult {
        let position = parser.position();
        parse_operands(parser, state)?;
        parser.attributes(state)?;
        state.result_types = parser.optional_arrow_types()?;
        if state.operands.len() != 2 {
            return Err(parser.error_at(position, "expected op with 1 input and 1 output"));
        }
        let (region, ir) = (parser.empty_region(state)?, parser.ir());
        let body = ir.append_block(region, &[]);
        for &operand in &state.operands {
            ir.add_argument(body, body_type(ir.type_of(operand)), state.location);
        }
        let mut terminator = OpState { location: state.location, ..YieldOp::state(&[ir.argument(body, 0)]) };
        ir.create(InsertionPoint::End(body), &mut terminator);
        Ok(())
    }

    fn print(self, printer: &mut Printer) {
        print_operands(printer.attributes(self.op(), &[SEGMENTS]), self.op());
        print_results(printer, self.op());
    }
}

impl CustomSyntax for YieldOp {
    fn parse(parser: &mut Parser, state: &mut OpState) -> ParseResult {
        let operands = parser.operand_list()?;
        parser.attributes(state)?;
        if operands.is_empty() { Ok(()) } else { resolve_typed(parser, state, &operands) }
    }

    fn print(self, printer: &mut Printer) {
        let values = self.values(printer.ir());
        if values.len() == 0 {
            printer.attributes(self.op(), &[]);
        } else {
            printer.text(" ").values(values.clone()).attributes(self.op(), &[]).text(" : ").types_of(values);
        }
    }
}
