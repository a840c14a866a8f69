//! The tokens of TableGen, each recognized by a nom parser.

use std::sync::Arc;

use nom::branch::alt;
use nom::bytes::complete::{tag, take_until, take_while1};
use nom::character::complete::{char, digit1, hex_digit1, one_of};
use nom::combinator::{not, opt, recognize};
use nom::sequence::{delimited, preceded, terminated};
use nom::{IResult, Parser};

use crate::Span;
use crate::operator::Operator;
use crate::symbols::{Symbol, Symbols};

#[derive(Clone, PartialEq, Debug)]
pub(crate) struct Token {
    pub kind: Kind,
    pub span: Span,
}

#[derive(Clone, PartialEq, Debug)]
pub(crate) enum Kind {
    Identifier(Symbol),
    /// A reserved word or punctuation.
    Fixed(&'static str),
    /// `$name`
    Variable(Symbol),
    /// `!name`
    Operator(Operator),
    Integer(i64),
    /// `0b…`, with the number of its digits.
    Binary(i64, u32),
    String(Arc<str>),
    /// `[{ … }]`
    Code(Arc<str>),
    End,
}

const PUNCTUATION: &[&str] =
    &[",", ";", "<", ">", ":", "=", "(", ")", "[", "]", "{", "}", "#", "...", ".", "?", "-", "+"];

type Lexed<'a, T> = IResult<&'a str, T, ()>;

/// Takes bytes up to the first that `ends`, which must be ASCII or start a character.
fn until(text: &str, ends: impl Fn(u8) -> bool) -> (&str, &str) {
    text.split_at(text.bytes().position(ends).unwrap_or(text.len()))
}

pub(super) fn word(text: &str) -> Lexed<'_, &str> {
    match until(text, |byte| !byte.is_ascii_alphanumeric() && byte != b'_') {
        ("", _) => Err(nom::Err::Error(())),
        (word, rest) => Ok((rest, word)),
    }
}

fn number(text: &str) -> Lexed<'_, Option<Kind>> {
    let unsigned = |digits, radix| u64::from_str_radix(digits, radix).ok().map(|value| value as i64);
    let hexadecimal = preceded(tag("0x"), hex_digit1).map(|digits| unsigned(digits, 16).map(Kind::Integer));
    let binary = preceded(tag("0b"), take_while1(|digit| digit == '0' || digit == '1'))
        .map(|digits| Some(Kind::Binary(unsigned(digits, 2)?, digits.len() as u32)));
    // Digits that a letter follows start an identifier.
    let decimal = terminated(recognize((opt(one_of("+-")), digit1)), not(word))
        .map(|digits: &str| digits.parse().ok().or_else(|| unsigned(digits, 10)).map(Kind::Integer));
    alt((hexadecimal, binary, decimal)).parse(text)
}

fn string(text: &str) -> Result<(&str, Kind), String> {
    let (mut value, mut rest) = (String::new(), &text[1..]);
    loop {
        let (plain, after) = until(rest, |byte| matches!(byte, b'"' | b'\\' | b'\n'));
        let escaped = match after.as_bytes() {
            [b'"', ..] if value.is_empty() => return Ok((&after[1..], Kind::String(plain.into()))),
            [b'"', ..] => return Ok((&after[1..], Kind::String((value + plain).into()))),
            [b'\\', b'n', ..] => '\n',
            [b'\\', b't', ..] => '\t',
            &[b'\\', escaped @ (b'\\' | b'\'' | b'"'), ..] => escaped as char,
            [b'\\', ..] => return Err("invalid escape in the string".into()),
            _ => return Err("the string does not end on its line".into()),
        };
        value.push_str(plain);
        value.push(escaped);
        rest = &after[2..];
    }
}

fn operator(name: &str) -> Result<Kind, String> {
    let unknown = || format!("there is no operator '!{name}'{}", crate::nearest(name, Operator::names()));
    Operator::named(name).map(Kind::Operator).ok_or_else(unknown)
}

/// The token at the start of `text`, and what follows it.
pub(super) fn token<'a>(text: &'a str, symbols: &mut Symbols) -> Result<(&'a str, Kind), String> {
    match text.as_bytes() {
        [b'"', ..] => return string(text),
        [b'[', b'{', ..] => {
            let code: Lexed<&str> = delimited(tag("[{"), take_until("}]"), tag("}]")).parse(text);
            let (rest, code) = code.map_err(|_| "the code block has no '}]'")?;
            return Ok((rest, Kind::Code(code.into())));
        }
        [b'0'..=b'9' | b'+' | b'-', ..] if let Ok((rest, number)) = number(text) => {
            return Ok((rest, number.ok_or("the number does not fit in 64 bits")?));
        }
        [b'$', ..] if let Ok((rest, name)) = preceded(char('$'), word).parse(text) => {
            return Ok((rest, Kind::Variable(symbols.intern(name))));
        }
        [b'!', ..] if let Ok((rest, name)) = preceded(char('!'), word).parse(text) => {
            return Ok((rest, operator(name)?));
        }
        _ => {}
    }
    if let Ok((rest, name)) = word(text) {
        let symbol = symbols.intern(name);
        return Ok((rest, symbols.keyword(symbol).map_or(Kind::Identifier(symbol), Kind::Fixed)));
    }
    let mark =
        PUNCTUATION.iter().find(|&&mark| text.as_bytes().first() == mark.as_bytes().first() && text.starts_with(mark));
    mark.map(|&mark| (&text[mark.len()..], Kind::Fixed(mark))).ok_or_else(|| "unexpected character".into())
}

/// Skips space and comments, which may nest. Gives `None` if a comment does not end.
pub(super) fn skip_trivia(mut text: &str) -> Option<&str> {
    loop {
        text = text.trim_ascii_start();
        if text.starts_with("//") {
            text = text.split_once('\n').map_or("", |(_, rest)| rest);
        } else if let Some(rest) = text.strip_prefix("/*") {
            let mut depth = 1;
            text = rest;
            while depth > 0 {
                text = &text[text.find(['/', '*'])?..];
                let step = i32::from(text.starts_with("/*")) - i32::from(text.starts_with("*/"));
                (depth, text) = (depth + step, &text[if step == 0 { 1 } else { 2 }..]);
            }
        } else {
            return Some(text);
        }
    }
}
