//! The text of the properties that are made of others. Each is stored as an array of its items.

use crate::ir::Attribute;
use crate::text::{AttributeSyntax, ParseResult, Parser};

impl Parser<'_> {
    /// Takes an `ArrayProp`: `[item, item]`.
    pub fn array_property(&mut self, item: AttributeSyntax) -> ParseResult<Attribute> {
        self.delimited::<_, Vec<_>>("[", "]", |parser| parser.declared_attribute(item)).map(Attribute::array)
    }

    /// Takes an `OptionalProp`: `none`, `some<item>`, or just the item if that `is_bare`.
    pub fn optional_property(&mut self, item: AttributeSyntax, is_bare: bool) -> ParseResult<Attribute> {
        if self.eat("none") {
            return Ok(Attribute::array([]));
        }
        if is_bare && !self.at("some") {
            return Ok(Attribute::array([self.declared_attribute(item)?]));
        }
        self.named("some", |parser| Ok(Attribute::array([parser.declared_attribute(item)?])))
    }

    /// Takes `name<`, then what `inner` takes, then `>`.
    pub fn named<T>(&mut self, name: &str, inner: impl FnOnce(&mut Self) -> ParseResult<T>) -> ParseResult<T> {
        self.expect(name)?;
        self.expect("<")?;
        let value = inner(self)?;
        self.expect(">").map(|()| value)
    }
}
