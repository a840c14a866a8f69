//! The text of a function, for any op with the attributes `sym_name`, `function_type`, `sym_visibility`,
//! `arg_attrs` and `res_attrs`, and one region.

use super::{Argument, ParseResult, Parser, Printer, RegionStyle};
use crate::ir::{Attribute, Op, OpState, Type, TypeData};

const OWN_ATTRIBUTES: &[&str] = &["sym_name", "function_type", "sym_visibility", "arg_attrs", "res_attrs"];

/// Reads `private @name(%a: i32 {…}) -> (i32 {…}) attributes {…} { … }`.
pub fn parse(parser: &mut Parser, state: &mut OpState) -> ParseResult {
    if let Some(visibility) = ["public", "private", "nested"].into_iter().find(|keyword| parser.eat(keyword)) {
        state.set_attribute("sym_visibility", Attribute::string(visibility));
    }
    state.set_attribute("sym_name", Attribute::string(parser.symbol_name()?.as_str()));
    let (start, mut arguments) = (parser.position(), Vec::new());
    let inputs: Vec<(Type, Attribute)> = parser.delimited("(", ")", |parser| {
        let name = if parser.at("%") { Some(parser.value_name()?) } else { None };
        let ty = if name.is_some() { parser.colon_type()? } else { parser.ty()? };
        let attributes = parser.optional_dictionary()?;
        let argument = name.map(|name| Argument::new(name, ty));
        let location =
            parser.trailing_location(argument.map_or(crate::ir::Location::Unknown, |argument| argument.location))?;
        arguments.extend(argument.map(|argument| Argument { location, ..argument }));
        Ok((ty, attributes))
    })?;
    if !arguments.is_empty() && arguments.len() != inputs.len() {
        return Err(parser.error_at(start, "expected a name for every argument or for none"));
    }
    let results: Vec<(Type, Attribute)> = match parser.eat("->") {
        false => Vec::new(),
        true if parser.at("(") => {
            parser.delimited("(", ")", |parser| Ok((parser.ty()?, parser.optional_dictionary()?)))?
        }
        true => vec![(parser.ty()?, crate::cached!(Attribute, Attribute::dictionary([])))],
    };
    let types = |list: &[(Type, Attribute)]| list.iter().map(|&(ty, _)| ty).collect();
    let ty = Type::try_new(TypeData::Function(types(&inputs), types(&results)));
    let ty = ty.and_then(|ty| Attribute::try_new(crate::ir::AttributeData::Type(ty)));
    state.set_attribute("function_type", ty.map_err(|error| parser.error_at(start, error))?);
    for (name, list) in [("arg_attrs", &inputs), ("res_attrs", &results)] {
        if list.iter().any(|(_, attributes)| attributes.as_dictionary().is_some_and(|entries| !entries.is_empty())) {
            let array = crate::ir::AttributeData::Array(list.iter().map(|&(_, attributes)| attributes).collect());
            state.set_attribute(name, Attribute::try_new(array).map_err(|error| parser.error_at(start, error))?);
        }
    }
    parser.attributes_after_keyword(state)?;
    if !parser.at("{") {
        return parser.empty_region(state).map(drop);
    }
    let start = parser.position();
    let body = parser.region(state, &arguments)?;
    parser.ir().entry_block(body).map(drop).ok_or_else(|| parser.error_at(start, "expected non-empty function body"))
}

/// Writes what [`parse`] reads.
pub fn print(printer: &mut Printer, op: Op) {
    let ir = printer.ir();
    let string = |name| ir.attribute(op, name).and_then(Attribute::as_str);
    let list = |name| ir.attribute(op, name).and_then(Attribute::as_array).unwrap_or_default();
    if let Some(visibility) = string("sym_visibility") {
        printer.text(" ").text(visibility);
    }
    printer.text(" ").symbol_name(string("sym_name").unwrap_or_default());
    let (inputs, results) =
        ir.attribute(op, "function_type").and_then(|ty| ty.as_type()?.signature()).unwrap_or_default();
    let (body, argument_attributes, result_attributes) = (ir.regions(op)[0], list("arg_attrs"), list("res_attrs"));
    printer.text("(").separated(inputs.iter().enumerate(), |printer, (index, &ty)| {
        let attributes = argument_attributes.get(index).copied();
        if let Some(entry) = ir.entry_block(body) {
            printer.argument(ir.argument(entry, index), attributes);
        } else {
            printer.ty(ty);
            printer.optional_dictionary(attributes);
        }
    });
    printer.text(")");
    if result_attributes.iter().any(|attributes| attributes.as_dictionary().is_some_and(|entries| !entries.is_empty()))
    {
        printer.text(" -> (").separated(results.iter().zip(result_attributes), |printer, (&ty, &attributes)| {
            printer.ty(ty);
            printer.optional_dictionary(Some(attributes));
        });
        printer.text(")");
    } else if !results.is_empty() {
        printer.text(" -> ").result_types(results.iter().copied());
    }
    printer.attributes_after_keyword(op, OWN_ATTRIBUTES);
    if ir.entry_block(body).is_some() {
        printer.text(" ").region(body, RegionStyle::BODY);
    }
}
