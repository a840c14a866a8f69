//! `y`: types, attributes and enums.

use foldry::prelude::*;
use foldry::text::Writer;

foldry::include_generated!("types");

impl WordType {
    fn verify(width: u32, _: Order) -> Result<(), String> {
        if width.is_multiple_of(8) { Ok(()) } else { Err(format!("{width} bits are no whole bytes")) }
    }
}

impl GridType {
    fn parse(parser: &mut Parser) -> ParseResult<(u32, u32)> {
        parser.expect("<")?;
        let rows = parser.integer()?;
        let columns = if parser.eat("by") { parser.integer()? } else { rows };
        parser.expect(">").map(|()| (rows, columns))
    }

    fn print(writer: &mut Writer, rows: u32, columns: u32) {
        writer.text("<").integer(rows).text(" by ").integer(columns).text(">");
    }
}

/// `+ 4`
fn parse_length(parser: &mut Parser, low: i64) -> ParseResult<i64> {
    parser.expect("+")?;
    Ok(low.wrapping_add(parser.integer()?))
}

fn print_length(writer: &mut Writer, low: i64, high: i64) {
    writer.text("+").integer(high.wrapping_sub(low));
}
