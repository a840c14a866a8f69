//! Builtin types.

use super::known::Ending;
use super::{ParseResult, Parser};
use crate::ir::limits::MAX_INTEGER_WIDTH;
use crate::ir::{Attribute, AttributeData, DYNAMIC, FloatFormat, Signedness, Type, TypeData, TypeList};

/// The width and signedness that a keyword such as `si32` spells. A width that is too large saturates.
#[inline]
fn integer_keyword(keyword: &str) -> Option<(u32, Signedness)> {
    let (digits, signedness) = match keyword.as_bytes() {
        [b'i', digits @ ..] => (digits, Signedness::Signless),
        [b's', b'i', digits @ ..] => (digits, Signedness::Signed),
        [b'u', b'i', digits @ ..] => (digits, Signedness::Unsigned),
        _ => return None,
    };
    let push = |width: u32, digit: &u8| {
        digit.is_ascii_digit().then(|| width.saturating_mul(10).saturating_add(u32::from(digit - b'0')))
    };
    Some((digits.iter().try_fold(0, push).filter(|_| !digits.is_empty())?, signedness))
}

fn float_keyword(keyword: &str) -> Option<FloatFormat> {
    match keyword.as_bytes() {
        b"f32" => Some(FloatFormat::F32),
        b"f64" => Some(FloatFormat::F64),
        [b'f', ..] | [_, b'f', ..] => FloatFormat::ALL.iter().copied().find(|format| format.keyword() == keyword),
        _ => None,
    }
}

impl Parser<'_> {
    /// Whether a type comes next.
    pub fn at_type(&self) -> bool {
        let keyword = self.peek_keyword();
        matches!(self.peek(), b'(' | b'!')
            || matches!(keyword, "index" | "none" | "vector" | "tensor" | "memref" | "complex" | "tuple")
            || integer_keyword(keyword).is_some()
            || float_keyword(keyword).is_some()
    }

    /// Takes a type.
    #[inline]
    pub fn ty(&mut self) -> ParseResult<Type> {
        let keyword = self.peek_keyword();
        let ty = match integer_keyword(keyword) {
            Some((width @ ..=64, Signedness::Signless)) => Type::integer(width),
            _ if keyword == "index" => Type::index(),
            _ if self.byte(keyword.len()) == b'<' => return self.known_type(self.bracketed_length(keyword.len())),
            _ if self.at("!") => return self.extended_type(),
            _ => match float_keyword(keyword) {
                Some(format) => Type::float(format),
                None => return self.nested(Self::compound_type),
            },
        };
        self.advance(keyword.len());
        Ok(ty)
    }

    #[inline(never)]
    fn extended_type(&mut self) -> ParseResult<Type> {
        let name = 1 + self.name_length();
        self.known_type(if self.byte(name) == b'<' { self.bracketed_length(name) } else { name })
    }

    /// Takes a type that is likely to end the line.
    pub(super) fn type_to_end_of_line(&mut self) -> ParseResult<Type> {
        match self.line_ahead().filter(|_| self.at("(")) {
            Some(line) => self.known_type(line.trim_ascii_end().len()),
            None => self.ty(),
        }
    }

    /// Takes a type that is likely to be the next `length` bytes.
    fn known_type(&mut self, length: usize) -> ParseResult<Type> {
        let read = |parser: &mut Self| {
            let is_alias = parser.alias_name().is_some();
            let ty = parser.nested(Self::compound_type)?;
            let last = ty.signature().and_then(|(_, results)| results.last().copied()).unwrap_or(ty);
            // The format of a dialect's type may have an optional end.
            Ok((ty, if !is_alias && last.as_parametric().is_some() { Ending::Open } else { Ending::Closed }))
        };
        self.known_or(length, |parser| &mut parser.known_types, read)
    }

    /// Takes `: type`.
    pub fn colon_type(&mut self) -> ParseResult<Type> {
        self.expect(":")?;
        self.ty()
    }

    /// Takes one or more types with commas between them.
    pub fn type_list(&mut self) -> ParseResult<TypeList> {
        let mut types = TypeList::new();
        self.separated::<(), ()>(|parser| parser.ty().map(|ty| types.push(ty)))?;
        Ok(types)
    }

    /// Takes any number of types in parentheses.
    fn enclosed_types(&mut self) -> ParseResult<TypeList> {
        self.expect("(")?;
        let types = if self.at(")") { TypeList::new() } else { self.type_list()? };
        self.expect(")").map(|()| types)
    }

    /// Takes one type that is not a function, or any number in parentheses.
    pub fn result_types(&mut self) -> ParseResult<TypeList> {
        if self.at("(") { self.enclosed_types() } else { Ok(TypeList::from_slice(&[self.ty()?])) }
    }

    /// Takes `-> results` if it comes next.
    pub fn optional_arrow_types(&mut self) -> ParseResult<TypeList> {
        if self.eat("->") { self.result_types() } else { Ok(TypeList::new()) }
    }

    /// Takes `(inputs) -> results`.
    pub fn signature(&mut self) -> ParseResult<(TypeList, TypeList)> {
        let inputs = self.enclosed_types()?;
        self.expect("->")?;
        Ok((inputs, self.result_types()?))
    }

    fn compound_type(&mut self) -> ParseResult<Type> {
        let start = self.position;
        if self.at("!") {
            if let Some(name) = self.alias_name() {
                return self.alias_use(name, self.type_aliases.get(name).copied());
            }
            return self.dialect_type();
        }
        if !self.at_type() {
            return Err(self.error("expected non-function type"));
        }
        let data = if self.at("(") {
            let (inputs, results) = self.signature()?;
            TypeData::Function(inputs[..].into(), results[..].into())
        } else {
            let keyword = self.keyword()?;
            match integer_keyword(keyword) {
                Some((width @ ..=MAX_INTEGER_WIDTH, signedness)) => TypeData::Integer(width, signedness),
                Some(_) => {
                    return Err(
                        self.error_at(start, format_args!("integer bitwidth is limited to {MAX_INTEGER_WIDTH} bits"))
                    );
                }
                None if keyword == "none" => TypeData::None,
                None => self.container_type(keyword)?,
            }
        };
        Type::try_new(data).map_err(|error| self.error_at(start, error))
    }

    fn container_type(&mut self, keyword: &str) -> ParseResult<TypeData> {
        if keyword == "tuple" {
            return Ok(TypeData::Tuple(self.delimited::<_, Vec<_>>("<", ">", Self::ty)?.into()));
        }
        self.expect("<")?;
        let data = match keyword {
            "complex" => TypeData::Complex(self.element_type(keyword, |ty| ty.is_integer() || ty.is_float())?),
            "vector" => self.vector_type()?,
            "tensor" => {
                let shape = self.shape()?;
                let element = self.element_type(keyword, |ty| ty.is_vector() || is_scalar_element(ty))?;
                let encoding = if shape.is_some() && self.eat(",") { Some(self.attribute()?) } else { None };
                TypeData::Tensor { shape, element, encoding }
            }
            _ => self.memref_type()?,
        };
        self.expect(">")?;
        Ok(data)
    }

    fn element_type(&mut self, container: &str, is_valid: impl Fn(Type) -> bool) -> ParseResult<Type> {
        let start = self.position;
        let element = self.ty()?;
        if is_valid(element) {
            Ok(element)
        } else {
            Err(self.error_at(start, format_args!("invalid {container} element type '{element}'")))
        }
    }

    fn dimension(&mut self) -> ParseResult<i64> {
        let start = self.position;
        self.take(self.count(0, |byte| byte.is_ascii_digit()))
            .parse()
            .map_err(|_| self.error_at(start, "invalid dimension"))
    }

    fn cross(&mut self) -> ParseResult {
        if self.peek() != b'x' {
            return Err(self.error("expected 'x' in dimension list"));
        }
        self.advance(1);
        Ok(())
    }

    /// Takes `4x?x` or `*x`.
    fn shape(&mut self) -> ParseResult<Option<Box<[i64]>>> {
        if self.eat("*") {
            return self.cross().map(|()| None);
        }
        let mut shape = Vec::new();
        while matches!(self.peek(), b'?' | b'0'..=b'9') {
            shape.push(if self.eat("?") { DYNAMIC } else { self.dimension()? });
            self.cross()?;
        }
        Ok(Some(shape.into()))
    }

    fn vector_type(&mut self) -> ParseResult<TypeData> {
        let (start, mut shape, mut scalable) = (self.position, Vec::new(), Vec::new());
        while matches!(self.peek(), b'[' | b'0'..=b'9') {
            let is_scalable = self.eat("[");
            shape.push(self.dimension()?);
            scalable.push(is_scalable);
            if is_scalable {
                self.expect("]")?;
            }
            self.cross()?;
        }
        if shape.contains(&0) {
            return Err(self.error_at(start, "vector types must have positive constant sizes"));
        }
        let element =
            self.element_type("vector", |ty| is_scalar_element(ty) && !matches!(ty.data(), TypeData::Complex(_)))?;
        Ok(TypeData::Vector { shape: shape.into(), scalable: scalable.into(), element })
    }

    fn memref_type(&mut self) -> ParseResult<TypeData> {
        let shape = self.shape()?;
        let element = self.element_type("memref", |ty| ty.is_vector() || ty.is_memref() || is_scalar_element(ty))?;
        let (mut layout, mut space) = (None, None);
        while self.eat(",") {
            let start = self.position;
            let attribute = self.attribute()?;
            let rank = match attribute.data() {
                AttributeData::Strided(strides, _) => Some(strides.len()),
                AttributeData::AffineMap(map) => Some(map.dimensions),
                _ => None,
            };
            // An attribute of an unknown dialect that a memory space follows can only be a layout.
            let is_unknown_layout = matches!(attribute.data(), AttributeData::Opaque(..)) && self.at(",");
            let problem = match (rank, &shape) {
                (None, _) if !is_unknown_layout => match space.replace(attribute) {
                    Some(_) => "multiple memory spaces specified in memref type",
                    None if is_memory_space(attribute) => continue,
                    None => "unsupported memory space Attribute",
                },
                _ if space.is_some() => "expected memory space to be last in memref type",
                (_, None) => "cannot have affine map for unranked memref type",
                (Some(rank), Some(shape)) if rank != shape.len() => match attribute.as_affine_map() {
                    Some(_) => "memref layout mismatch between rank and affine map",
                    None => "expected the number of strides to match the rank",
                },
                _ => {
                    layout = Some(attribute);
                    continue;
                }
            };
            return Err(self.error_at(start, problem));
        }
        Ok(TypeData::MemRef { shape, element, layout, space })
    }
}

fn is_memory_space(attribute: Attribute) -> bool {
    use AttributeData::{Dictionary, Integer, Opaque, Parametric, String};
    matches!(attribute.data(), Integer(..) | String(..) | Dictionary(_) | Parametric(_) | Opaque(..))
}

fn is_scalar_element(ty: Type) -> bool {
    ty.width().is_some() || matches!(ty.data(), TypeData::Complex(_) | TypeData::Parametric(_) | TypeData::Opaque(_))
}
