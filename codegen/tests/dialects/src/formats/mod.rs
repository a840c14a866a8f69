//! `f`: each directive of `assemblyFormat`.

use foldry::prelude::*;
use foldry::text::{OperandName, RegionStyle};

foldry::include_generated!("formats");

/// `[%a, 4]`
fn parse_mixed_list<'a>(parser: &mut Parser<'a>, _: &mut OpState) -> ParseResult<(Vec<OperandName<'a>>, Attribute)> {
    let mut operands = Vec::new();
    let sizes: Vec<i64> = parser.delimited("[", "]", |parser| {
        if !parser.at("%") {
            return parser.integer();
        }
        operands.push(parser.operand()?);
        Ok(DYNAMIC)
    })?;
    Ok((operands, Attribute::dense_array(64, sizes)))
}

fn print_mixed_list(printer: &mut Printer, _: Op, mut operands: Operands, sizes: Attribute) {
    let sizes = sizes.as_dense_array().into_iter().flat_map(|sizes| sizes.integers());
    printer.text("[").separated(sizes, |printer, size| match size {
        DYNAMIC => _ = printer.values(operands.next()),
        size => _ = printer.integer(size),
    });
    printer.text("]");
}

fn parse_type_unless_same(parser: &mut Parser, _: &mut OpState, known: Type, keyword: &str) -> ParseResult<Type> {
    if parser.eat(keyword) { parser.ty() } else { Ok(known) }
}

fn print_type_unless_same(printer: &mut Printer, _: Op, known: Type, ty: Type, keyword: &str) {
    if ty != known {
        printer.text(" ").text(keyword).text(" ").ty(ty);
    }
}

/// `8 bits`
fn parse_width(parser: &mut Parser, _: &mut OpState) -> ParseResult<Option<Attribute>> {
    if !parser.at_number() {
        return Ok(None);
    }
    let width: i64 = parser.integer()?;
    parser.expect("bits").map(|()| Some(Attribute::integer(Type::integer(64), width)))
}

fn print_width(printer: &mut Printer, _: Op, width: Option<Attribute>) {
    printer.integer(width.and_then(Attribute::as_i64).unwrap_or_default()).text(" bits");
}

/// `%a: i32 { … } {attributes}`
fn parse_scope(parser: &mut Parser, state: &mut OpState) -> ParseResult<Region> {
    let argument = parser.typed_argument()?;
    let region = parser.region(state, &[argument])?;
    parser.attributes(state).map(|()| region)
}

fn print_scope(printer: &mut Printer, op: Op, body: Region, elided: &[&str]) {
    let ir = printer.ir();
    printer
        .separated(ir.blocks(body).flat_map(|block| ir.arguments(block)), |printer, it| _ = printer.argument(it, None));
    printer.text(" ").region(body, RegionStyle::BODY).attributes(op, elided);
}
