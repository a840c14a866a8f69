//! The text of a function, for any op with the attributes `sym_name`, `function_type`, `sym_visibility`,
//! `arg_attrs` and `res_attrs`, and one region.

use smallvec::SmallVec;

use super::{Argument, ParseResult, Parser, Printer, RegionStyle};
use crate::ir::{Attribute, AttributeData, Location, Op, OpState, Type};

const OWN_ATTRIBUTES: &[&str] = &["sym_name", "function_type", "sym_visibility", "arg_attrs", "res_attrs"];

/// The arguments or the results of a function.
#[derive(Default)]
struct Parameters {
    types: SmallVec<[Type; 8]>,
    /// The dictionaries that are not empty, with their positions.
    dictionaries: Vec<(usize, Attribute)>,
}

impl Parameters {
    /// Adds one, with the dictionary that may come next.
    fn add(&mut self, parser: &mut Parser, ty: Type) -> ParseResult {
        let dictionary = parser.optional_dictionary()?;
        if dictionary.as_dictionary().is_some_and(|entries| !entries.is_empty()) {
            self.dictionaries.push((self.types.len(), dictionary));
        }
        self.types.push(ty);
        Ok(())
    }

    /// The dictionaries of all, unless each is empty.
    fn attributes(self) -> Option<AttributeData> {
        let mut all = self.dictionaries.first().map(|_| vec![Attribute::dictionary([]); self.types.len()])?;
        self.dictionaries.into_iter().for_each(|(position, dictionary)| all[position] = dictionary);
        Some(AttributeData::Array(all.into()))
    }
}

/// Reads `private @name(%a: i32 {…}) -> (i32 {…}) attributes {…} { … }`.
pub fn parse(parser: &mut Parser, state: &mut OpState) -> ParseResult {
    if let Some(visibility) = ["public", "private", "nested"].into_iter().find(|keyword| parser.eat(keyword)) {
        state.set_attribute("sym_visibility", Attribute::string(visibility));
    }
    state.set_attribute("sym_name", parser.symbol_string()?);
    let (start, mut arguments) = (parser.position(), SmallVec::<[Argument; 8]>::new());
    let (mut inputs, mut results) = (Parameters::default(), Parameters::default());
    parser.delimited::<(), ()>("(", ")", |parser| {
        let name = if parser.at("%") { Some(parser.value_name()?) } else { None };
        let ty = if name.is_some() { parser.colon_type()? } else { parser.ty()? };
        inputs.add(parser, ty)?;
        let argument = name.map(|name| Argument::new(name, ty));
        let location = parser.trailing_location(argument.map_or(Location::Unknown, |argument| argument.location))?;
        argument.into_iter().for_each(|argument| arguments.push(Argument { location, ..argument }));
        Ok(())
    })?;
    if !arguments.is_empty() && arguments.len() != inputs.types.len() {
        return Err(parser.error_at(start, "expected a name for every argument or for none"));
    }
    match parser.eat("->") {
        false => {}
        true if parser.at("(") => {
            parser.delimited("(", ")", |parser| parser.ty().and_then(|ty| results.add(parser, ty)))?
        }
        true => results.types.push(parser.ty()?),
    }
    let ty = parser.function_type(&inputs.types, &results.types);
    state.set_attribute("function_type", ty.map_err(|error| parser.error_at(start, error))?);
    for (name, list) in [("arg_attrs", inputs), ("res_attrs", results)] {
        if let Some(array) = list.attributes() {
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
    let list = |attribute: Option<Attribute>| attribute.and_then(Attribute::as_array).unwrap_or_default();
    if let Some(visibility) = ir.attribute(op, "sym_visibility").and_then(Attribute::as_str) {
        printer.text(" ").text(visibility);
    }
    printer.text(" ").symbol_name(ir.attribute(op, "sym_name").and_then(Attribute::as_str).unwrap_or_default());
    let (inputs, results) =
        ir.attribute(op, "function_type").and_then(|ty| ty.as_type()?.signature()).unwrap_or_default();
    let (argument_attributes, result_attributes) =
        (list(ir.attribute(op, "arg_attrs")), list(ir.attribute(op, "res_attrs")));
    let body = ir.regions(op)[0];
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
