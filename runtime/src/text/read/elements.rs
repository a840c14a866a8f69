//! Dense, sparse and resource constants.

use super::tokens::{Number, skip_space};
use super::{ParseResult, Parser};
use crate::ir::hex::decode_hex;
use crate::ir::{Attribute, AttributeData, FloatFormat, Packed, Signedness, Type, TypeData};

/// The values of a literal so far.
enum Values {
    Numbers { scalar: Type, is_complex: bool, bytes: Vec<u8> },
    Strings(Vec<Box<[u8]>>),
}

/// The length and the value of the one to eight digits with which a text starts. All are worked on at once, since
/// a loop over them would often guess its end wrong.
#[inline(always)]
fn eight_digits(text: &[u8]) -> Option<(usize, u64)> {
    const ONES: u64 = u64::from_le_bytes([1; 8]);
    let values = u64::from_le_bytes(*text.first_chunk()?) ^ (ONES * u64::from(b'0'));
    let others = (values.wrapping_add(ONES * (0x80 - 10)) | values) & (ONES << 7);
    let length = others.trailing_zeros() / 8;
    let digits = values.checked_shl(64 - 8 * length)?;
    let pairs = (digits * 10 + (digits >> 8)) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs * 100 + (pairs >> 16)) & 0x0000_ffff_0000_ffff;
    Some((length as usize, (fours * 10_000 + (fours >> 32)) & 0xffff_ffff))
}

/// The length and the value of the first 16 digits at most.
#[inline(always)]
fn plain_integer(text: &[u8]) -> Option<(usize, u64)> {
    match eight_digits(text)? {
        (8, high) if let Some((length, low)) = eight_digits(&text[8..]) => {
            Some((8 + length, high * 10u64.pow(length as u32) + low))
        }
        short => Some(short),
    }
}

#[inline(always)]
fn plain_float(text: &str, to_bits: impl Fn(f64) -> u64) -> Option<(usize, u64)> {
    let sign = usize::from(text.starts_with('-'));
    let (length, Number::Float(_)) = Number::starting(&text[sign..])? else { return None };
    Some((sign + length, to_bits(text[..sign + length].parse().ok()?)))
}

impl Parser<'_> {
    /// Takes what follows `dense`. The type is read first, so that each value goes straight into its bytes.
    pub(super) fn dense_elements(&mut self, ty: Option<Type>) -> ParseResult<AttributeData> {
        self.with_type_first(ty, |parser, ty| {
            let start = parser.position;
            let (values, shape) = parser.elements_literal(ty)?;
            parser.dense_of_shape(start, ty, values, shape)
        })
    }

    /// Takes what follows `sparse`.
    pub(super) fn sparse_elements(&mut self, ty: Option<Type>) -> ParseResult<AttributeData> {
        self.with_type_first(ty, |parser, ty| {
            let (start, sizes, is_empty) = (parser.position, ty.shape().unwrap_or_default(), parser.at(">"));
            let (rank, index_type) = (sizes.len() as i64, Type::integer(64));
            let (indices, shape) = parser.elements_literal(Type::tensor(&[], index_type))?;
            let index_shape = shape.clone().filter(|it| !it.is_empty()).unwrap_or(vec![(!is_empty).into(), rank]);
            let indices = parser.dense_of_shape(start, Type::tensor(&index_shape, index_type), indices, shape)?;
            if !is_empty {
                parser.expect(",")?;
            }
            let value_type = Type::try_new(TypeData::Tensor {
                shape: Some(index_shape[..1].into()),
                element: ty.element(),
                encoding: None,
            });
            let value_type = value_type.map_err(|error| parser.error_at(start, error))?;
            let (values, shape) = parser.elements_literal(value_type)?;
            let values = parser.dense_of_shape(start, value_type, values, shape)?;
            if index_shape[1..] != [rank] && (index_shape.len(), rank) != (1, 1) {
                return Err(parser.error_at(start, format_args!("expected each index to have {rank} numbers")));
            }
            let make = |data| Attribute::try_new(data).map_err(|error| parser.error_at(start, error));
            let indices = make(indices)?;
            let numbers = indices.as_dense().into_iter().flat_map(Packed::integers).cycle();
            let count = (index_shape[0] * rank) as usize;
            if numbers.take(count).zip(sizes.iter().cycle()).any(|(index, &size)| !(0..size).contains(&index)) {
                return Err(parser.error_at(start, "a sparse index is not contained within the value shape"));
            }
            Ok(AttributeData::Sparse(ty, indices, make(values)?))
        })
    }

    /// Takes what follows `dense_resource`.
    pub(super) fn resource_elements(&mut self, ty: Option<Type>) -> ParseResult<AttributeData> {
        self.expect("<")?;
        let name = self.keyword_or_string()?;
        self.expect(">")?;
        let start = self.position;
        let ty = self.trailing_type(ty)?.filter(|ty| ty.is_shaped());
        Ok(AttributeData::Resource(
            ty.ok_or_else(|| self.error_at(start, "`dense_resource` expected a shaped type"))?,
            name,
        ))
    }

    /// Takes `<literal> : type`, and has `read` take the literal once the type is known.
    fn with_type_first(
        &mut self,
        ty: Option<Type>,
        read: impl FnOnce(&mut Self, Type) -> ParseResult<AttributeData>,
    ) -> ParseResult<AttributeData> {
        self.expect("<")?;
        let start = self.position;
        while !self.eat(">") {
            match self.peek() {
                b'"' => self.advance(self.string_length()?),
                _ if self.at_end() => return Err(self.error_at(start, "expected '>' after the elements")),
                _ => {
                    let rest = &self.rest()[1..];
                    self.advance(1 + memchr::memchr3(b'>', b'"', b'/', rest).unwrap_or(rest.len()));
                }
            }
        }
        let ty = self.trailing_type(ty)?.ok_or_else(|| self.error("expected ':'"))?;
        if !ty.has_static_shape() {
            let problem = if ty.is_shaped() { "type must have static shape" } else { "must be a shaped type" };
            return Err(self.error_at(start, format_args!("elements literal {problem}")));
        }
        let end = std::mem::replace(&mut self.position, start);
        let data = read(self, ty)?;
        self.expect(">")?;
        self.position = end;
        Ok(data)
    }

    /// Takes values for the type `ty`. The shape is empty for a splat, and `None` if there is no literal.
    fn elements_literal(&mut self, ty: Type) -> ParseResult<(Values, Option<Vec<i64>>)> {
        let (scalar, is_complex) = match ty.element().data() {
            &TypeData::Complex(part) => (part, true),
            _ => (ty.element(), false),
        };
        let mut values = match scalar.width() {
            Some(_) if self.at("\"") => {
                let bytes = self.hex_elements(ty, scalar, is_complex)?;
                return Ok((Values::Numbers { scalar, is_complex, bytes }, Some(Vec::new())));
            }
            Some(_) => Values::Numbers { scalar, is_complex, bytes: Vec::new() },
            None => Values::Strings(Vec::new()),
        };
        let shape = if self.at(">") { None } else { Some(self.nested_values(&mut values)?) };
        Ok((values, shape))
    }

    fn dense_of_shape(
        &self,
        at: usize,
        ty: Type,
        values: Values,
        shape: Option<Vec<i64>>,
    ) -> ParseResult<AttributeData> {
        if !shape.as_ref().map_or(ty.element_count() == Some(0), |it| it.is_empty() || Some(&it[..]) == ty.shape()) {
            let shape = shape.unwrap_or(vec![0]);
            let message = format!("inferred shape of elements literal ({shape:?}) does not match type '{ty}'");
            return Err(self.error_at(at, message));
        }
        Ok(match values {
            Values::Numbers { scalar, bytes, .. } => AttributeData::dense(ty, Packed::from_bytes(scalar, bytes)),
            Values::Strings(mut strings) => {
                if strings.iter().all(|string| *string == strings[0]) {
                    strings.truncate(1);
                }
                AttributeData::DenseStrings(ty, strings.into())
            }
        })
    }

    /// Takes one value or nested lists of them, and gives the shape.
    fn nested_values(&mut self, values: &mut Values) -> ParseResult<Vec<i64>> {
        if !self.at("[") {
            return self.element(values).map(|()| Vec::new());
        }
        let (mut count, mut inner) = (0, None);
        self.delimited::<(), ()>("[", "]", |parser| {
            if let Values::Numbers { scalar, is_complex: false, bytes } = values
                && inner.as_ref().is_some_and(Vec::is_empty)
            {
                count += parser.plain_numbers(*scalar, bytes);
            }
            let start = parser.position;
            let shape = match parser.peek() {
                b'[' => parser.nested(|parser| parser.nested_values(values))?,
                _ => parser.element(values).map(|()| Vec::new())?,
            };
            if inner.as_ref().is_some_and(|inner: &Vec<i64>| !inner.iter().eq(&shape)) {
                let message = "tensor literal is invalid; ranks are not consistent between elements";
                return Err(parser.error_at(start, message));
            }
            (count, inner) = (count + 1, Some(shape));
            Ok(())
        })?;
        Ok(std::iter::once(count).chain(inner.unwrap_or_default()).collect())
    }

    /// Takes decimal numbers of a common type as long as a comma follows each, and says how many.
    /// It leaves all that is unusual or wrong to [`Parser::packed_scalar`].
    fn plain_numbers(&mut self, ty: Type, bytes: &mut Vec<u8>) -> i64 {
        let stride = Packed::stride(ty);
        match (ty.data(), ty.width()) {
            (TypeData::Float(FloatFormat::F32), _) => {
                self.listed_words(stride, bytes, |text| plain_float(text, |value| (value as f32).to_bits().into()))
            }
            (TypeData::Float(FloatFormat::F64), _) => {
                self.listed_words(stride, bytes, |text| plain_float(text, f64::to_bits))
            }
            (TypeData::Integer(..) | TypeData::Index, Some(width @ 2..=64)) => {
                let allows_minus = ty.signedness() != Some(Signedness::Unsigned);
                let is_signed = !matches!(ty.signedness(), Some(Signedness::Unsigned | Signedness::Signless));
                let mask = u64::MAX >> (64 - width);
                self.listed_words(stride, bytes, |text| match text.as_bytes() {
                    [b'-', digits @ ..] if allows_minus => {
                        let (length, size) =
                            plain_integer(digits).filter(|&(_, size)| size.wrapping_sub(1) <= mask >> 1)?;
                        Some((length + 1, size.wrapping_neg() & mask))
                    }
                    digits => plain_integer(digits).filter(|&(_, size)| size <= mask >> u32::from(is_signed)),
                })
            }
            _ => 0,
        }
    }

    /// `read` gives the length and the bits of the number with which a text starts.
    #[inline(always)]
    fn listed_words(&mut self, stride: usize, bytes: &mut Vec<u8>, read: impl Fn(&str) -> Option<(usize, u64)>) -> i64 {
        let (text, mut position, mut count) = (self.text, self.position, 0);
        while let Some((length, word)) = read(&text[position..])
            && text.as_bytes().get(position + length) == Some(&b',')
        {
            let end = bytes.len() + stride;
            bytes.extend_from_slice(&word.to_le_bytes());
            bytes.truncate(end);
            (position, count) = (skip_space(text.as_bytes(), position + length + 1), count + 1);
        }
        self.position = position;
        count
    }

    #[inline]
    fn element(&mut self, values: &mut Values) -> ParseResult {
        match values {
            Values::Strings(strings) => self.string().map(|string| strings.push(string.into())),
            Values::Numbers { scalar, is_complex: false, bytes } => self.packed_scalar(*scalar, bytes),
            Values::Numbers { scalar, is_complex: true, bytes } => {
                for token in ["(", ","] {
                    self.expect(token)?;
                    self.packed_scalar(*scalar, bytes)?;
                }
                self.expect(")")
            }
        }
    }

    /// Takes a number or a boolean, and appends its bytes.
    #[inline]
    pub(super) fn packed_scalar(&mut self, ty: Type, bytes: &mut Vec<u8>) -> ParseResult {
        if matches!(self.peek(), b't' | b'f') && ty.width() != Some(1) {
            return Err(self.error_at(self.position, "expected i1 type for 'true' or 'false' values"));
        }
        self.scalar_of_type(ty).map(|value| value.to_bits().write_le_bytes(Packed::stride(ty), bytes))
    }

    /// Takes `"0x…"`, which has the bytes of all elements or of one. Elements of one bit come eight to a byte.
    fn hex_elements(&mut self, ty: Type, scalar: Type, is_complex: bool) -> ParseResult<Vec<u8>> {
        let start = self.position;
        let bytes = self.hex_string().and_then(|digits| decode_hex(digits.as_bytes()));
        let mut bytes =
            bytes.ok_or_else(|| self.error_at(start, "expected string containing hex digits starting with `0x`"))?;
        let (width, stride) = (scalar.width().unwrap_or_default(), Packed::stride(scalar));
        let (size, count) = (stride << usize::from(is_complex), ty.element_count());
        let invalid =
            || self.error_at(start, format_args!("elements hex data size is invalid for provided type: '{ty}'"));
        if width == 1 && !is_complex {
            let count = match bytes[..] {
                [0 | 0xff] => 1,
                _ => count.filter(|count| count.div_ceil(8) == bytes.len()).ok_or_else(invalid)?,
            };
            return Ok((0..count).map(|index| bytes[index / 8] >> (index % 8) & 1).collect());
        }
        if bytes.len() != size && count.and_then(|count| count.checked_mul(size)) != Some(bytes.len()) {
            return Err(invalid());
        }
        let spare = stride as u32 * 8 - width;
        if spare > 0 {
            bytes.iter_mut().skip(stride - 1).step_by(stride).for_each(|last| *last &= (0xffu32 >> spare) as u8);
        }
        Ok(bytes)
    }
}
