//! The text of affine expressions, maps and integer sets.

use super::{Printer, Writer};
use crate::ir::{AffineData, AffineExpr, AffineMap, AffineOperator, IntegerSet, Value};

/// Writes the dimension or symbol that an expression is.
type Leaf<'a> = &'a dyn Fn(&mut Writer, AffineData);

fn numbered_leaf(writer: &mut Writer, leaf: AffineData) {
    match leaf {
        AffineData::Dimension(position) => _ = writer.text("d").integer(position),
        AffineData::Symbol(position) => _ = writer.text("s").integer(position),
        AffineData::Constant(_) | AffineData::Binary(..) => {}
    }
}

impl Writer {
    /// Writes `d0 * 2 + s0`.
    pub fn affine_expr(&mut self, expression: AffineExpr) -> &mut Self {
        self.affine(expression, false, &numbered_leaf)
    }

    /// Writes `(d0)[s0] -> (d0 + s0)`.
    pub fn affine_map(&mut self, map: &AffineMap) -> &mut Self {
        self.affine_inputs(map.dimensions, map.symbols).text(" -> (");
        self.separated(&map.results, |writer, &result| _ = writer.affine_expr(result)).text(")")
    }

    /// Writes `(d0)[s0] : (d0 - s0 >= 0)`.
    pub fn integer_set(&mut self, set: &IntegerSet) -> &mut Self {
        self.affine_inputs(set.dimensions, set.symbols).text(" : (");
        self.separated(&set.constraints, |writer, constraint| {
            writer.affine_expr(constraint.expression).text(if constraint.is_equality { " == 0" } else { " >= 0" });
        })
        .text(")")
    }

    fn affine_inputs(&mut self, dimensions: usize, symbols: usize) -> &mut Self {
        self.text("(").separated((0..dimensions).map(AffineData::Dimension), numbered_leaf).text(")");
        if symbols > 0 {
            self.text("[").separated((0..symbols).map(AffineData::Symbol), numbered_leaf).text("]");
        }
        self
    }

    fn affine(&mut self, expression: AffineExpr, is_enclosed: bool, leaf: Leaf) -> &mut Self {
        match expression.data() {
            AffineData::Constant(value) => self.integer(value),
            AffineData::Binary(..) if is_enclosed => self.text("(").affine(expression, false, leaf).text(")"),
            AffineData::Binary(AffineOperator::Add, left, right) => {
                self.affine(left, false, leaf).affine_term(right, leaf)
            }
            AffineData::Binary(AffineOperator::Mul, left, right) if right.as_constant() == Some(-1) => {
                self.text("-").affine(left, true, leaf)
            }
            AffineData::Binary(operator, left, right) => {
                let sign = match operator {
                    AffineOperator::Mod => " mod ",
                    AffineOperator::FloorDiv => " floordiv ",
                    AffineOperator::CeilDiv => " ceildiv ",
                    _ => " * ",
                };
                self.affine(left, true, leaf).text(sign).affine(right, true, leaf)
            }
            data => {
                leaf(self, data);
                self
            }
        }
    }

    /// Writes the right side of a sum, as a difference if it is negative.
    fn affine_term(&mut self, term: AffineExpr, leaf: Leaf) -> &mut Self {
        let magnitude = |number: AffineExpr| number.as_constant()?.checked_neg().filter(|&value| value > 0);
        let product = term.as_binary(AffineOperator::Mul).and_then(|(left, right)| Some((left, magnitude(right)?)));
        match (product, magnitude(term)) {
            (Some((left, 1)), _) => self.text(" - ").affine(left, left.as_binary(AffineOperator::Add).is_some(), leaf),
            (Some((left, factor)), _) => self.text(" - ").affine(left, true, leaf).text(" * ").integer(factor),
            (None, Some(value)) => self.text(" - ").integer(value),
            (None, None) => self.text(" + ").affine(term, false, leaf),
        }
    }
}

impl Printer<'_> {
    /// Writes `%i + 1, symbol(%n)`, without brackets. The operands are the dimensions, then the symbols.
    pub fn affine_map_of_values(&mut self, map: &AffineMap, operands: impl IntoIterator<Item = Value>) -> &mut Self {
        let operands: smallvec::SmallVec<[Value; 8]> = operands.into_iter().collect();
        let (dimensions, symbols) = operands.split_at(map.dimensions.min(operands.len()));
        self.separated(&map.results, |printer, &result| _ = printer.affine_expr_of_values(result, dimensions, symbols))
    }

    /// Writes `%i * 2 + symbol(%n)`.
    pub fn affine_expr_of_values(
        &mut self,
        expression: AffineExpr,
        dimensions: &[Value],
        symbols: &[Value],
    ) -> &mut Self {
        let names = &self.names;
        self.writer.affine(expression, false, &|writer, leaf| match leaf {
            AffineData::Dimension(position) if let Some(&value) = dimensions.get(position) => {
                names.current().write_value(writer, value)
            }
            AffineData::Symbol(position) if let Some(&value) = symbols.get(position) => {
                names.current().write_value(writer.text("symbol("), value);
                writer.text(")");
            }
            _ => numbered_leaf(writer, leaf),
        });
        self
    }
}
