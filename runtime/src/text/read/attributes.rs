//! Builtin attributes.

use rustc_hash::FxHashSet;

use super::tokens::Number;
use super::{ParseResult, Parser};
use crate::ir::{
    Attribute, AttributeData, DYNAMIC, Float, FloatFormat, Int, NamedAttribute, Packed, Scalar, Signedness, Type,
};

/// A number or a boolean whose type may not be known yet.
#[derive(Clone, Copy)]
pub(super) struct Literal<'a> {
    position: usize,
    negative: bool,
    number: Number<'a>,
    /// `true` is the bit 1, whatever the signedness.
    is_boolean: bool,
}

impl<'a> Parser<'a> {
    /// Whether an attribute comes next.
    pub fn at_attribute(&self) -> bool {
        matches!(self.peek(), b'"' | b'[' | b'{' | b'@' | b'#')
            || matches!(
                self.peek_keyword(),
                "true"
                    | "false"
                    | "unit"
                    | "array"
                    | "dense"
                    | "strided"
                    | "loc"
                    | "affine_map"
                    | "affine_set"
                    | "dense_resource"
                    | "sparse"
                    | "distinct"
            )
            || self.at_number()
            || self.at_type()
    }

    /// Takes an attribute.
    pub fn attribute(&mut self) -> ParseResult<Attribute> {
        self.attribute_of_type(None)
    }

    /// Takes an attribute. If its type is given, the text leaves that out.
    pub fn attribute_of_type(&mut self, ty: Option<Type>) -> ParseResult<Attribute> {
        let start = self.position;
        let data = match self.peek() {
            b'-' | b'0'..=b'9' => self.number_attribute(ty)?,
            b'#' if let Some(name) = self.alias_name() => {
                return self.alias_use(name, self.attribute_aliases.get(name));
            }
            b'#' => return self.nested(|parser| parser.dialect_attribute(ty)),
            b'l' if self.eat("loc") => {
                self.expect("(")?;
                let location = self.location()?;
                return self.expect(")").map(|()| location);
            }
            _ => self.nested(|parser| parser.other_attribute(ty))?,
        };
        Attribute::try_new(data).map_err(|error| self.error_at(start, error))
    }

    /// The type that is given, or that follows after a colon.
    pub(super) fn trailing_type(&mut self, given: Option<Type>) -> ParseResult<Option<Type>> {
        if given.is_none() && self.eat(":") { self.ty().map(Some) } else { Ok(given) }
    }

    fn number_attribute(&mut self, ty: Option<Type>) -> ParseResult<AttributeData> {
        let literal = self.literal()?;
        let ty = self.trailing_type(ty)?.unwrap_or_else(|| match literal.number {
            Number::Float(_) => Type::float(FloatFormat::F64),
            _ => Type::integer(64),
        });
        Ok(match self.scalar(literal, ty)? {
            Scalar::Int(value) => AttributeData::Integer(value, ty),
            Scalar::Float(value) => AttributeData::Float(value),
        })
    }

    pub(super) fn literal(&mut self) -> ParseResult<Literal<'a>> {
        let (position, is_boolean) = (self.position, matches!(self.peek(), b't' | b'f'));
        let (negative, number) = match () {
            () if self.eat("true") => (false, Number::Decimal("1")),
            () if self.eat("false") => (false, Number::Decimal("0")),
            () => self.number()?,
        };
        Ok(Literal { position, negative, number, is_boolean })
    }

    /// The value of a literal in the type `ty`.
    pub(super) fn scalar(&self, literal: Literal, ty: Type) -> ParseResult<Scalar> {
        let Literal { position, negative, number, is_boolean } = literal;
        let fail = |message: &str| self.error_at(position, message);
        match (number, ty.float_format(), ty.width()) {
            (Number::Float(text), Some(format), _) => {
                let value: f64 = text.parse().map_err(|_| fail("invalid floating point value"))?;
                Ok(Float::from_f64(format, if negative { -value } else { value }).into())
            }
            (Number::Float(_), None, _) => Err(fail("floating point value not valid for specified type")),
            (Number::Decimal(_), Some(_), _) => {
                Err(fail("unexpected decimal integer literal for a floating point value; add a trailing dot"))
            }
            (_, Some(_), _) if negative => Err(fail("hexadecimal float literal should not have a leading minus")),
            (_, _, None) => Err(fail("integer literal not valid for specified type")),
            _ if negative && ty.signedness() == Some(Signedness::Unsigned) => {
                Err(fail("negative integer literal not valid for unsigned integer type"))
            }
            (_, _, Some(width)) => {
                let magnitude = match number.to_u64() {
                    Some(value) => (64 - value.leading_zeros() <= width).then(|| Int::new(width, value)),
                    None => number
                        .to_big(width)
                        .filter(|big| big.bits() <= width.into())
                        .map(|big| Int::from_big(width, &big)),
                };
                let is_signed = negative || ty.is_index() || ty.signedness() == Some(Signedness::Signed);
                let value = magnitude.map(|magnitude| if negative { -&magnitude } else { magnitude });
                let value = value.filter(|value| is_boolean || !is_signed || value.is_negative() == negative);
                Ok(Scalar::from_bits(ty, value.ok_or_else(|| fail("integer constant out of range for attribute"))?))
            }
        }
    }

    fn other_attribute(&mut self, ty: Option<Type>) -> ParseResult<AttributeData> {
        Ok(match self.peek() {
            b'"' => {
                AttributeData::String(self.string()?.into(), self.trailing_type(ty)?.filter(|&ty| ty != Type::none()))
            }
            b'[' => AttributeData::Array(self.delimited::<_, Vec<_>>("[", "]", Self::attribute)?.into()),
            b'{' => {
                let mut entries = self.dictionary_entries()?;
                entries.sort_by_key(|&(name, _)| name);
                AttributeData::Dictionary(entries.into())
            }
            b'@' => {
                let mut path = vec![self.symbol_name()?];
                while self.eat("::") {
                    path.push(self.symbol_name()?);
                }
                AttributeData::SymbolRef(path.into())
            }
            _ if self.eat("true") => AttributeData::Integer(true.into(), Type::integer(1)),
            _ if self.eat("false") => AttributeData::Integer(false.into(), Type::integer(1)),
            _ if self.eat("unit") => AttributeData::Unit,
            _ if self.eat("array") => self.dense_array()?,
            _ if self.eat("dense") => self.dense_elements(ty)?,
            _ if self.eat("affine_map") => self.affine_attribute(false)?,
            _ if self.eat("affine_set") => self.affine_attribute(true)?,
            _ if self.eat("dense_resource") => self.resource_elements(ty)?,
            _ if self.eat("sparse") => self.sparse_elements(ty)?,
            _ if self.eat("distinct") => self.distinct_attribute()?,
            _ if self.eat("strided") => self.strided_layout()?,
            _ if self.at_type() => AttributeData::Type(self.ty()?),
            _ => return Err(self.error("expected attribute value")),
        })
    }

    /// Takes `{name = value, flag}`.
    pub(super) fn dictionary_entries(&mut self) -> ParseResult<Vec<NamedAttribute>> {
        let (mut entries, mut seen) = (Vec::<NamedAttribute>::new(), FxHashSet::default());
        self.delimited::<(), ()>("{", "}", |parser| {
            let start = parser.position;
            if !parser.at("\"") && !super::starts_keyword(parser.peek()) {
                return Err(parser.error("expected attribute name"));
            }
            let name = parser.keyword_or_string()?;
            if name.as_str().is_empty() {
                return Err(parser.error_at(start, "expected valid attribute name"));
            }
            // Searching the first few is faster than hashing them.
            if entries.iter().take(8).any(|entry| entry.0 == name) || entries.len() >= 8 && !seen.insert(name) {
                return Err(parser.error_at(start, format_args!("duplicate key '{name}' in dictionary attribute")));
            }
            entries.push((name, if parser.eat("=") { parser.attribute()? } else { Attribute::unit() }));
            Ok(())
        })?;
        Ok(entries)
    }

    /// Takes a number or a boolean of the type `ty`.
    pub fn scalar_of_type(&mut self, ty: Type) -> ParseResult<Scalar> {
        self.literal().and_then(|literal| self.scalar(literal, ty))
    }

    fn dense_array(&mut self) -> ParseResult<AttributeData> {
        self.expect("<")?;
        let start = self.position;
        let element = self.ty()?;
        if element.is_index() || !element.width().is_some_and(|width| width == 1 || width > 0 && width % 8 == 0) {
            return Err(self.error_at(start, "expected an integer or float type whose width is 1 or a multiple of 8"));
        }
        let mut bytes = Vec::with_capacity(32);
        if self.eat(":") {
            self.separated::<(), ()>(|parser| match parser.at_number() && element.width() == Some(1) {
                true => Err(parser.error("expected 'true' or 'false' values for i1 type")),
                false => parser.packed_scalar(element, &mut bytes),
            })?;
        }
        self.expect(">")?;
        Ok(AttributeData::DenseArray(Packed::from_bytes(element, bytes)))
    }

    /// Takes what follows `distinct`.
    fn distinct_attribute(&mut self) -> ParseResult<AttributeData> {
        let start = self.position;
        self.expect("[")?;
        let number = self.integer()?;
        self.expect("]")?;
        self.expect("<")?;
        let inner = if self.at(">") { Attribute::unit() } else { self.attribute()? };
        self.expect(">")?;
        match *self.distinct_attributes.entry(number).or_insert(inner) {
            earlier if earlier == inner => Ok(AttributeData::Distinct(self.distinct_family.sibling(number), inner)),
            earlier => Err(self
                .error_at(start, format_args!("referenced attribute does not match previous definition: {earlier}"))),
        }
    }

    fn strided_layout(&mut self) -> ParseResult<AttributeData> {
        let size = |parser: &mut Self| if parser.eat("?") { Ok(DYNAMIC) } else { parser.integer() };
        self.expect("<")?;
        let strides: Vec<i64> = self.delimited("[", "]", size)?;
        let mut offset = 0;
        if self.eat(",") {
            self.expect("offset")?;
            self.expect(":")?;
            offset = size(self)?;
        }
        self.expect(">")?;
        Ok(AttributeData::Strided(strides.into(), offset))
    }
}
