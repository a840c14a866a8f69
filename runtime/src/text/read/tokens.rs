//! Punctuation, keywords, names, numbers and strings.

use num_bigint::BigInt;

use super::{ParseResult, Parser};
use crate::ir::hex::hex_value;
use crate::ir::{Attribute, Name};

/// For each byte: bit 0 if it continues a keyword, bit 1 if it continues the name after a `%`, `^`, `#` or `!`, and
/// bit 2 if it is a digit.
static CLASSES: [u8; 256] = {
    let mut classes = [0; 256];
    let mut byte = 0u8;
    while byte < 128 {
        let keyword = byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | b'.');
        classes[byte as usize] =
            keyword as u8 | ((keyword || byte == b'-') as u8) << 1 | (byte.is_ascii_digit() as u8) << 2;
        byte += 1;
    }
    classes
};

#[inline]
pub(crate) fn continues_keyword(byte: u8) -> bool {
    CLASSES[byte as usize] & 1 != 0
}

#[inline]
pub(crate) fn starts_keyword(byte: u8) -> bool {
    byte.is_ascii_alphabetic() || byte == b'_'
}

/// The length of the name with which `text` starts, as it may stand after a `%`, `^`, `#` or `!`.
#[inline(always)]
pub(super) fn name_length(text: &[u8]) -> usize {
    let class = if text.first().is_some_and(u8::is_ascii_digit) { 4 } else { 2 };
    text.iter().position(|&byte| CLASSES[byte as usize] & class == 0).unwrap_or(text.len())
}

/// The number that up to eight digits spell, unless they start with a needless zero.
#[inline(always)]
pub(super) fn small_number(digits: &[u8]) -> Option<usize> {
    if !matches!(digits, [b'0'] | [b'1'..=b'9', ..]) || digits.len() > 8 {
        return None;
    }
    digits.iter().try_fold(0, |number, digit| digit.is_ascii_digit().then(|| number * 10 + usize::from(digit - b'0')))
}

/// The offset of the first token from `position` on.
#[inline(always)]
pub(super) fn skip_space(text: &[u8], mut position: usize) -> usize {
    loop {
        match text.get(position) {
            Some(b' ' | b'\n' | b'\t' | b'\r') => position += 1,
            Some(b'/') if text.get(position + 1) == Some(&b'/') => position += comment_length(&text[position..]),
            _ => return position,
        }
    }
}

#[cold]
#[inline(never)]
fn comment_length(text: &[u8]) -> usize {
    memchr::memchr2(b'\n', b'\r', text).unwrap_or(text.len())
}

/// The text of a number, without its sign.
#[derive(Clone, Copy)]
pub(super) enum Number<'a> {
    Decimal(&'a str),
    /// The digits after `0x`.
    Hexadecimal(&'a str),
    Float(&'a str),
}

impl<'a> Number<'a> {
    /// The number with which a text starts, and its length.
    #[inline(always)]
    pub(super) fn starting(text: &'a str) -> Option<(usize, Self)> {
        let byte = |at: usize| text.as_bytes().get(at).copied().unwrap_or(0);
        let end_of = |start: usize, is_digit: fn(&u8) -> bool| {
            start + text.as_bytes()[start..].iter().take_while(|byte| is_digit(byte)).count()
        };
        let mut length = Some(end_of(0, u8::is_ascii_digit)).filter(|&length| length > 0)?;
        if text.starts_with("0x") && byte(2).is_ascii_hexdigit() {
            length = end_of(2, u8::is_ascii_hexdigit);
            return Some((length, Self::Hexadecimal(&text[2..length])));
        }
        if byte(length) != b'.' {
            return Some((length, Self::Decimal(&text[..length])));
        }
        length = end_of(length + 1, u8::is_ascii_digit);
        let exponent = length + 1 + usize::from(matches!(byte(length + 1), b'+' | b'-'));
        if matches!(byte(length), b'e' | b'E') && byte(exponent).is_ascii_digit() {
            length = end_of(exponent, u8::is_ascii_digit);
        }
        Some((length, Self::Float(&text[..length])))
    }

    fn digits(self) -> Option<(&'a str, u32)> {
        match self {
            Self::Decimal(digits) => Some((digits, 10)),
            Self::Hexadecimal(digits) => Some((digits, 16)),
            Self::Float(_) => None,
        }
    }

    #[inline]
    pub(super) fn to_u64(self) -> Option<u64> {
        self.digits().and_then(|(digits, radix)| u64::from_str_radix(digits, radix).ok())
    }

    /// The value of an integer, unless its length alone shows that it has more than `width` bits.
    pub(super) fn to_big(self, width: u32) -> Option<BigInt> {
        let (digits, radix) = self.digits()?;
        let might_fit = digits.trim_start_matches('0').len() <= width as usize / 3 + 1;
        might_fit.then(|| BigInt::parse_bytes(digits.as_bytes(), radix))?
    }
}

impl<'a> Parser<'a> {
    #[inline]
    pub(super) fn rest(&self) -> &'a [u8] {
        &self.text.as_bytes()[self.position..]
    }

    /// The next byte, or zero at the end.
    #[inline]
    pub fn peek(&self) -> u8 {
        self.byte(0)
    }

    #[inline]
    pub(super) fn byte(&self, ahead: usize) -> u8 {
        self.text.as_bytes().get(self.position + ahead).copied().unwrap_or(0)
    }

    pub(super) fn at_end(&self) -> bool {
        self.position == self.text.len()
    }

    /// Moves past `length` bytes, and the space and comments after them.
    #[inline]
    pub(super) fn advance(&mut self, length: usize) {
        self.position = skip_space(self.text.as_bytes(), self.position + length);
    }

    /// The number of bytes from `start` on for which `holds`.
    #[inline]
    pub(super) fn count(&self, start: usize, holds: impl Fn(u8) -> bool) -> usize {
        self.rest()[start..].iter().take_while(|&&byte| holds(byte)).count()
    }

    #[inline]
    pub(super) fn take(&mut self, length: usize) -> &'a str {
        let token = &self.text[self.position..self.position + length];
        self.advance(length);
        token
    }

    /// Whether this keyword or punctuation comes next.
    #[inline(always)]
    pub fn at(&self, token: &str) -> bool {
        match *token.as_bytes() {
            [only] if !starts_keyword(only) => self.peek() == only,
            _ => self.at_longer(token.as_bytes()),
        }
    }

    #[inline]
    fn at_longer(&self, token: &[u8]) -> bool {
        token.first() == Some(&self.peek())
            && self.rest().starts_with(token)
            && !(starts_keyword(token[0]) && continues_keyword(self.byte(token.len())))
    }

    /// Takes this keyword or punctuation if it comes next.
    #[inline(always)]
    pub fn eat(&mut self, token: &str) -> bool {
        let found = self.at(token);
        if found {
            self.advance(token.len());
        }
        found
    }

    /// Takes this keyword or punctuation.
    #[inline(always)]
    pub fn expect(&mut self, token: &str) -> ParseResult {
        if self.eat(token) { Ok(()) } else { Err(self.error(format_args!("expected '{token}'"))) }
    }

    /// The keyword that comes next, or an empty string.
    #[inline]
    pub fn peek_keyword(&self) -> &'a str {
        let length = if starts_keyword(self.peek()) { self.count(0, continues_keyword) } else { 0 };
        &self.text[self.position..self.position + length]
    }

    /// Takes any keyword.
    #[inline]
    pub fn keyword(&mut self) -> ParseResult<&'a str> {
        let keyword = self.peek_keyword();
        if keyword.is_empty() {
            return Err(self.error("expected a keyword"));
        }
        self.advance(keyword.len());
        Ok(keyword)
    }

    /// Takes a keyword or a quoted string.
    pub fn keyword_or_string(&mut self) -> ParseResult<Name> {
        if !self.at("\"") {
            return self.keyword().map(Name::new);
        }
        let (start, length) = (self.position, self.string_length()?);
        if !self.rest()[..length].contains(&b'\\') {
            return Ok(Name::new(&self.take(length)[1..length - 1]));
        }
        let text = String::from_utf8(self.string()?).map_err(|_| self.error_at(start, "a name must be UTF-8"))?;
        Ok(Name::new(&text))
    }

    /// The length of the name after the `%`, `^`, `#` or `!` that comes next.
    #[inline]
    pub(super) fn name_length(&self) -> usize {
        name_length(&self.rest()[1..])
    }

    /// The same with the sign, and an error if there is no name.
    #[inline]
    pub(super) fn prefixed_length(&self) -> ParseResult<usize> {
        let length = self.name_length();
        if length == 0 {
            return Err(self.error_at(self.position, format_args!("expected a name after '{}'", self.peek() as char)));
        }
        Ok(length + 1)
    }

    /// Takes `@name` or `@"name"`.
    pub fn symbol_name(&mut self) -> ParseResult<Name> {
        if !self.at("@") || !(starts_keyword(self.byte(1)) || self.byte(1) == b'"') {
            return Err(self.error("expected valid '@'-identifier for symbol name"));
        }
        self.position += 1;
        self.keyword_or_string()
    }

    /// Takes the name of a symbol that is being defined, and gives it as a string.
    pub fn symbol_string(&mut self) -> ParseResult<Attribute> {
        if self.at("@") && starts_keyword(self.byte(1)) {
            self.position += 1;
            return self.keyword().map(Attribute::string);
        }
        self.symbol_name().map(|name| Attribute::string(name.as_str()))
    }

    /// The length of the string that comes next, with its quotes.
    pub(super) fn string_length(&self) -> ParseResult<usize> {
        if !self.at("\"") {
            return Err(self.error("expected a string"));
        }
        let (text, mut length) = (self.rest(), 1);
        loop {
            length += memchr::memchr3(b'"', b'\\', b'\n', &text[length..]).unwrap_or(text.len() - length);
            length += match text[length..] {
                [b'"', ..] => return Ok(length + 1),
                [b'\\', b'n' | b't' | b'"' | b'\\', ..] => 2,
                [b'\\', high, low, ..] if high.is_ascii_hexdigit() && low.is_ascii_hexdigit() => 3,
                [b'\\', ..] => return Err(self.error_at(self.position + length, "unknown escape in string literal")),
                _ => return Err(self.error_at(self.position, "expected '\"' in string literal")),
            };
        }
    }

    /// Takes a quoted string, and gives its bytes.
    pub fn string(&mut self) -> ParseResult<Vec<u8>> {
        let length = self.string_length()?;
        let (mut bytes, mut rest) = (Vec::with_capacity(length - 2), &self.take(length).as_bytes()[1..length - 1]);
        while let Some(plain) = memchr::memchr(b'\\', rest) {
            let (byte, length) = match rest[plain + 1] {
                b'n' => (b'\n', 2),
                b't' => (b'\t', 2),
                byte @ (b'"' | b'\\') => (byte, 2),
                high => (hex_value(high) << 4 | hex_value(rest[plain + 2]), 3),
            };
            bytes.extend_from_slice(&rest[..plain]);
            bytes.push(byte);
            rest = &rest[plain + length..];
        }
        bytes.extend_from_slice(rest);
        Ok(bytes)
    }

    /// Takes `"0x…"`, and gives what follows the `0x`.
    pub(super) fn hex_string(&mut self) -> Option<&'a str> {
        let length = self.string_length().ok()?;
        self.take(length)[..length - 1].strip_prefix("\"0x")
    }

    /// Takes a number, with a minus sign if there is one.
    #[inline]
    pub(super) fn number(&mut self) -> ParseResult<(bool, Number<'a>)> {
        let negative = self.eat("-");
        let (length, number) =
            Number::starting(&self.text[self.position..]).ok_or_else(|| self.error("expected a number"))?;
        self.advance(length);
        Ok((negative, number))
    }

    /// Whether a number comes next.
    pub fn at_number(&self) -> bool {
        self.peek().is_ascii_digit() || self.peek() == b'-' && self.byte(1) != b'>'
    }

    /// Takes an integer that fits a `T`.
    pub fn integer<T: TryFrom<i128>>(&mut self) -> ParseResult<T> {
        let start = self.position;
        if !self.at_number() {
            return Err(self.error("expected integer value"));
        }
        let (negative, number) = self.number()?;
        let value = number.to_u64().map(|value| if negative { -i128::from(value) } else { value.into() });
        value.and_then(|value| value.try_into().ok()).ok_or_else(|| match number {
            Number::Float(_) => self.error_at(start, "expected integer value"),
            _ => self.error_at(start, "integer value is out of range"),
        })
    }

    /// Takes one or more items with commas between them.
    #[inline]
    pub fn separated<T, C: Default + Extend<T>>(
        &mut self,
        mut item: impl FnMut(&mut Self) -> ParseResult<T>,
    ) -> ParseResult<C> {
        let mut items = C::default();
        loop {
            items.extend([item(self)?]);
            if !self.eat(",") {
                return Ok(items);
            }
        }
    }

    /// Takes any number of items with commas between them, inside brackets.
    #[inline]
    pub fn delimited<T, C: Default + Extend<T>>(
        &mut self,
        open: &str,
        close: &str,
        item: impl FnMut(&mut Self) -> ParseResult<T>,
    ) -> ParseResult<C> {
        self.expect(open)?;
        let items = if self.at(close) { C::default() } else { self.separated(item)? };
        self.expect(close)?;
        Ok(items)
    }
}
