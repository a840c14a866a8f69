//! The tokens of TableGen, each recognized by a nom parser.

use std::rc::Rc;

use nom::branch::alt;
use nom::bytes::complete::{tag, take_until, take_while, take_while1};
use nom::character::complete::{char, digit1, hex_digit1, one_of};
use nom::combinator::{not, opt, recognize};
use nom::sequence::{delimited, preceded, terminated};
use nom::{IResult, Parser};

use crate::Span;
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
    Operator(Symbol),
    Integer(i64),
    String(Rc<str>),
    /// `[{ … }]`
    Code(Rc<str>),
    End,
}

const KEYWORDS: &[&str] = &[
    "assert",
    "bit",
    "bits",
    "class",
    "code",
    "dag",
    "def",
    "defm",
    "defset",
    "deftype",
    "defvar",
    "dump",
    "else",
    "false",
    "field",
    "foreach",
    "if",
    "in",
    "include",
    "int",
    "let",
    "list",
    "multiclass",
    "string",
    "then",
    "true",
];

const PUNCTUATION: &[&str] =
    &["...", "-", "+", "[", "]", "{", "}", "(", ")", "<", ">", ":", ";", ",", ".", "=", "?", "#"];

type Lexed<'a, T> = IResult<&'a str, T, ()>;

pub(super) fn word(text: &str) -> Lexed<'_, &str> {
    take_while1(|letter: char| letter.is_ascii_alphanumeric() || letter == '_').parse(text)
}

fn integer(text: &str) -> Lexed<'_, Option<i64>> {
    let unsigned = |radix| move |digits| u64::from_str_radix(digits, radix).ok().map(|value| value as i64);
    let hexadecimal = preceded(tag("0x"), hex_digit1).map(unsigned(16));
    let binary = preceded(tag("0b"), take_while1(|digit| digit == '0' || digit == '1')).map(unsigned(2));
    // Digits that a letter follows start an identifier.
    let decimal = terminated(recognize((opt(one_of("+-")), digit1)), not(word));
    alt((hexadecimal, binary, decimal.map(|digits: &str| digits.parse().ok().or_else(|| unsigned(10)(digits)))))
        .parse(text)
}

fn string(text: &str) -> Result<(&str, Kind), &'static str> {
    let (mut value, mut rest) = (String::new(), &text[1..]);
    loop {
        let plain: Lexed<&str> = take_while(|letter| !matches!(letter, '"' | '\\' | '\n')).parse(rest);
        let (after, plain) = plain.map_err(|_| "the string does not end")?;
        value.push_str(plain);
        match after.as_bytes() {
            [b'"', ..] => return Ok((&after[1..], Kind::String(value.into()))),
            [b'\\', b'n', ..] => value.push('\n'),
            [b'\\', b't', ..] => value.push('\t'),
            &[b'\\', escaped @ (b'\\' | b'\'' | b'"'), ..] => value.push(escaped as char),
            [b'\\', ..] => return Err("invalid escape in the string"),
            _ => return Err("the string does not end on its line"),
        }
        rest = &after[2..];
    }
}

/// The token at the start of `text`, and what follows it.
pub(super) fn token<'a>(text: &'a str, symbols: &mut Symbols) -> Result<(&'a str, Kind), &'static str> {
    if text.starts_with('"') {
        return string(text);
    }
    if text.starts_with("[{") {
        let code: Lexed<&str> = delimited(tag("[{"), take_until("}]"), tag("}]")).parse(text);
        return code.map(|(rest, code)| (rest, Kind::Code(code.into()))).map_err(|_| "the code block has no '}]'");
    }
    if let Ok((rest, value)) = integer(text) {
        return Ok((rest, Kind::Integer(value.ok_or("the number does not fit in 64 bits")?)));
    }
    if let Ok((rest, (sign, name))) = (opt(alt((char('$'), char('!')))), word).parse(text) {
        let kind = match sign {
            Some('$') => Kind::Variable(symbols.intern(name)),
            Some(_) => Kind::Operator(symbols.intern(name)),
            None => KEYWORDS
                .binary_search(&name)
                .map_or_else(|_| Kind::Identifier(symbols.intern(name)), |at| Kind::Fixed(KEYWORDS[at])),
        };
        return Ok((rest, kind));
    }
    PUNCTUATION
        .iter()
        .find_map(|&mark| Some((text.strip_prefix(mark)?, Kind::Fixed(mark))))
        .ok_or("unexpected character")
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
