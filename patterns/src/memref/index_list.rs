//! Lists such as `[0, %i, 4]`, whose items are numbers or `index` values.
//!
//! An op stores one as an `array<i64: …>`, with [`DYNAMIC`] in the place of each value, and a group of operands.

use foldry::prelude::*;
use foldry::text::{OperandList, OperandName};
use smallvec::SmallVec;

/// One item of a list.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Mixed {
    /// A number.
    Static(i64),
    /// An operand.
    Dynamic(Value),
}

impl Mixed {
    /// The number, if the item is one or is a constant.
    pub fn constant(self, ir: &Ir) -> Option<i64> {
        match self {
            Self::Static(number) => Some(number),
            Self::Dynamic(value) => ir.constant(value)?.as_i64(),
        }
    }
}

/// The numbers in the `array<i64: …>` of a list.
pub fn numbers(stored: Option<Attribute>) -> impl Iterator<Item = i64> + Clone {
    let bytes = stored.and_then(Attribute::as_dense_array).map_or(&[][..], Packed::bytes);
    bytes.as_chunks().0.iter().map(|&number| i64::from_le_bytes(number))
}

/// The items of a list that has been verified.
pub fn items(stored: Option<Attribute>, mut values: impl Iterator<Item = Value>) -> impl Iterator<Item = Mixed> {
    numbers(stored).filter_map(move |number| match number {
        DYNAMIC => values.next().map(Mixed::Dynamic),
        _ => Some(Mixed::Static(number)),
    })
}

/// The attribute and the operands that store these items.
pub fn split(items: impl IntoIterator<Item = Mixed>) -> (Attribute, ValueList) {
    let mut values = ValueList::new();
    let numbers = items.into_iter().map(|item| match item {
        Mixed::Static(number) => number,
        Mixed::Dynamic(value) => {
            values.push(value);
            DYNAMIC
        }
    });
    (Attribute::dense_array(64, numbers), values)
}

/// Takes a list between two brackets, and gives its attribute and its operands.
pub fn parse<'a>(parser: &mut Parser<'a>, open: &str, close: &str) -> ParseResult<(Attribute, OperandList<'a>)> {
    let mut operands = OperandList::new();
    let numbers: SmallVec<[i64; 8]> = parser.delimited(open, close, |parser| {
        if !parser.at("%") {
            return parser.integer();
        }
        operands.push(parser.operand()?);
        Ok(DYNAMIC)
    })?;
    Ok((Attribute::dense_array(64, numbers), operands))
}

/// Appends the `index` values of these names to `values`.
pub fn resolve<'a>(
    parser: &mut Parser<'a>,
    names: impl IntoIterator<Item = OperandName<'a>>,
    values: &mut ValueList,
) -> ParseResult {
    names.into_iter().try_for_each(|name| parser.resolve(name, Type::index()).map(|value| values.push(value)))
}

/// Writes items between two brackets.
pub fn print(printer: &mut Printer, open: &str, close: &str, items: impl IntoIterator<Item = Mixed>) {
    printer.text(open).separated(items, |printer, item| match item {
        Mixed::Static(number) => _ = printer.integer(number),
        Mixed::Dynamic(value) => _ = printer.value(value),
    });
    printer.text(close);
}

/// Checks that a list of `op` has `length` items, and one of its `operands` for each that is not a number.
/// `what` is the name of one item.
pub fn verify(
    ir: &Ir,
    op: Op,
    what: &str,
    length: usize,
    stored: Option<Attribute>,
    operands: usize,
) -> Result<(), Diagnostic> {
    let (found, dynamic) = (numbers(stored).count(), numbers(stored).filter(|&number| number == DYNAMIC).count());
    if found != length {
        return Err(ir.plain_error(op, format_args!("expected {length} {what} values, got {found}")));
    }
    if dynamic != operands {
        return Err(ir.plain_error(op, format_args!("expected {dynamic} dynamic {what} values")));
    }
    Ok(())
}
