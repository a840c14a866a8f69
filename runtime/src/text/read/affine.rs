//! Affine expressions, maps and integer sets, over declared names or over SSA values.

use rustc_hash::FxHashMap;

use super::{OperandList, OperandName, ParseResult, Parser};
use crate::ir::{AffineConstraint, AffineExpr, AffineMap, AffineOperator, AttributeData, IntegerSet};

/// The values that affine expressions use, as in `%i + symbol(%n)`. Each is listed once, in the order of first use.
#[derive(Default)]
pub struct AffineOperands<'a> {
    /// Those that stand for dimensions.
    pub dimensions: OperandList<'a>,
    /// Those that stand for symbols.
    pub symbols: OperandList<'a>,
}

/// What the leaves of an expression are.
enum Leaves<'a, 'b> {
    Names(&'b FxHashMap<&'a str, AffineExpr>),
    Values(&'b mut AffineOperands<'a>),
}

fn position_in<'a>(list: &mut OperandList<'a>, operand: OperandName<'a>) -> usize {
    list.iter().position(|known| (known.name, known.index) == (operand.name, operand.index)).unwrap_or_else(|| {
        list.push(operand);
        list.len() - 1
    })
}

impl<'a> Parser<'a> {
    /// Takes `[%i + 1, symbol(%n)]`, between the given brackets. The operands are the dimensions, then the symbols.
    pub fn affine_map_of_values(&mut self, open: &str, close: &str) -> ParseResult<(AffineMap, OperandList<'a>)> {
        let mut operands = AffineOperands::default();
        let results: Vec<_> = self.delimited(open, close, |parser| parser.affine_expr_of_values(&mut operands))?;
        let AffineOperands { mut dimensions, symbols } = operands;
        let map = AffineMap::new(dimensions.len(), symbols.len(), results);
        dimensions.extend(symbols);
        Ok((map, dimensions))
    }

    /// Takes `%i * 2 + symbol(%n)`, and adds the values that are new to `operands`.
    pub fn affine_expr_of_values(&mut self, operands: &mut AffineOperands<'a>) -> ParseResult<AffineExpr> {
        // Which names are equal decides the expression.
        self.templates.is_recording = false;
        self.affine_sum(&mut Leaves::Values(operands))
    }

    /// Takes what follows `affine_map` or `affine_set`.
    pub(super) fn affine_attribute(&mut self, is_set: bool) -> ParseResult<AttributeData> {
        self.expect("<")?;
        let mut names = FxHashMap::default();
        let dimensions = self.affine_names("(", ")", AffineExpr::dimension, &mut names)?;
        let symbols = if self.at("[") { self.affine_names("[", "]", AffineExpr::symbol, &mut names)? } else { 0 };
        let leaves = &mut Leaves::Names(&names);
        let data = if is_set {
            self.expect(":")?;
            let mut constraints: Vec<_> = self.delimited("(", ")", |parser| parser.affine_constraint(leaves))?;
            if constraints.is_empty() {
                constraints.push(AffineConstraint { expression: 0.into(), is_equality: true });
            }
            AttributeData::IntegerSet(IntegerSet { dimensions, symbols, constraints: constraints.into() })
        } else {
            self.expect("->")?;
            let results: Vec<_> = self.delimited("(", ")", |parser| parser.affine_sum(leaves))?;
            AttributeData::AffineMap(AffineMap::new(dimensions, symbols, results))
        };
        self.expect(">").map(|()| data)
    }

    fn affine_names(
        &mut self,
        open: &str,
        close: &str,
        make: fn(usize) -> AffineExpr,
        names: &mut FxHashMap<&'a str, AffineExpr>,
    ) -> ParseResult<usize> {
        let earlier = names.len();
        self.delimited::<(), ()>(open, close, |parser| {
            let start = parser.position;
            let name = parser.keyword().map_err(|_| parser.error("expected bare identifier"))?;
            match names.insert(name, make(names.len() - earlier)) {
                Some(_) => Err(parser.error_at(start, format_args!("redefinition of identifier '{name}'"))),
                None => Ok(()),
            }
        })?;
        Ok(names.len() - earlier)
    }

    fn affine_constraint(&mut self, leaves: &mut Leaves<'a, '_>) -> ParseResult<AffineConstraint> {
        let (left, start, relation) = (self.affine_sum(leaves)?, self.position, self.peek());
        if !((self.eat(">") || self.eat("<") || self.eat("=")) && self.eat("=")) {
            return Err(self.error_at(start, "expected '==', '>=' or '<=' in an affine constraint"));
        }
        let right = self.affine_sum(leaves)?;
        let (larger, smaller) = if relation == b'<' { (right, left) } else { (left, right) };
        let expression = self.joined(start, AffineOperator::Add, larger, self.negated(start, smaller)?)?;
        Ok(AffineConstraint { expression, is_equality: relation == b'=' })
    }

    fn joined(
        &self,
        at: usize,
        operator: AffineOperator,
        left: AffineExpr,
        right: AffineExpr,
    ) -> ParseResult<AffineExpr> {
        AffineExpr::try_binary(operator, left, right).map_err(|error| self.error_at(at, error))
    }

    fn negated(&self, at: usize, expression: AffineExpr) -> ParseResult<AffineExpr> {
        self.joined(at, AffineOperator::Mul, expression, (-1).into())
    }

    fn affine_sum(&mut self, leaves: &mut Leaves<'a, '_>) -> ParseResult<AffineExpr> {
        let mut sum = self.affine_product(leaves)?;
        while let sign @ (b'+' | b'-') = self.peek() {
            let start = self.position;
            self.advance(1);
            let term = self.affine_product(leaves)?;
            let term = if sign == b'-' { self.negated(start, term)? } else { term };
            sum = self.joined(start, AffineOperator::Add, sum, term)?;
        }
        Ok(sum)
    }

    fn affine_product(&mut self, leaves: &mut Leaves<'a, '_>) -> ParseResult<AffineExpr> {
        let mut product = self.affine_factor(leaves)?;
        loop {
            let start = self.position;
            let operator = match () {
                () if self.eat("*") => AffineOperator::Mul,
                () if self.eat("mod") => AffineOperator::Mod,
                () if self.eat("floordiv") => AffineOperator::FloorDiv,
                () if self.eat("ceildiv") => AffineOperator::CeilDiv,
                () => return Ok(product),
            };
            let factor = self.affine_factor(leaves)?;
            if !(factor.is_symbolic() || operator == AffineOperator::Mul && product.is_symbolic()) {
                let which = match operator {
                    AffineOperator::Mul => "at least one of the multiply operands",
                    AffineOperator::Mod => "right operand of mod",
                    AffineOperator::FloorDiv => "right operand of floordiv",
                    _ => "right operand of ceildiv",
                };
                let message = format!("non-affine expression: {which} has to be either a constant or symbolic");
                return Err(self.error_at(start, message));
            }
            product = self.joined(start, operator, product, factor)?;
        }
    }

    fn affine_factor(&mut self, leaves: &mut Leaves<'a, '_>) -> ParseResult<AffineExpr> {
        let start = self.position;
        if self.peek().is_ascii_digit() || self.at("-") && self.byte(1).is_ascii_digit() {
            return self.integer().map(AffineExpr::constant);
        }
        if self.eat("-") {
            let inner = self.nested(|parser| parser.affine_factor(leaves))?;
            return self.negated(start, inner);
        }
        if self.eat("(") {
            let inner = self.nested(|parser| parser.affine_sum(leaves))?;
            return self.expect(")").map(|()| inner);
        }
        match leaves {
            Leaves::Values(operands) if self.eat("symbol") => {
                self.expect("(")?;
                let position = position_in(&mut operands.symbols, self.operand()?);
                self.expect(")").map(|()| AffineExpr::symbol(position))
            }
            Leaves::Values(operands) if self.at("%") => {
                Ok(AffineExpr::dimension(position_in(&mut operands.dimensions, self.operand()?)))
            }
            Leaves::Names(names) if !self.peek_keyword().is_empty() => {
                let name = self.keyword()?;
                let undeclared = || self.error_at(start, format_args!("use of undeclared identifier '{name}'"));
                names.get(name).copied().ok_or_else(undeclared)
            }
            _ => Err(self.error("expected affine expression")),
        }
    }
}
