//! The tokens of TableGen, and how each is written.

use memchr::{memchr, memchr_iter, memchr3};
use nom::branch::alt;
use nom::bytes::complete::{tag, take_while1};
use nom::character::complete::{digit1, hex_digit1, one_of};
use nom::combinator::{not, opt, recognize};
use nom::sequence::{preceded, terminated};
use nom::{IResult, Parser};

use crate::diagnostic::nearest;
use crate::operator::Operator;
use crate::sources::Span;
use crate::store::heap::Heap;
use crate::store::strings::{Store, Strings, Symbol, Text};
use crate::store::value::{ListId, Quotes};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Token {
    pub kind: Kind,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Kind {
    Identifier(Symbol),
    Keyword(Keyword),
    /// Punctuation of one character.
    Mark(char),
    Ellipsis,
    /// `$name`
    Variable(Symbol),
    /// `!name`
    Operator(Operator),
    Integer(i64),
    /// `0b…`
    Bits(ListId),
    String(Text, Quotes),
    End,
}

macro_rules! keywords {
    ($($variant:ident = $text:literal),* $(,)?) => {
        #[derive(Clone, Copy, PartialEq, Debug)]
        pub(crate) enum Keyword {
            $($variant),*
        }

        const KEYWORDS: &[(Keyword, &str)] = &[$((Keyword::$variant, $text)),*];
    };
}

keywords! {
    Assert = "assert", Bit = "bit", Bits = "bits", Class = "class", Code = "code", Dag = "dag", Def = "def",
    Defm = "defm", Defset = "defset", Deftype = "deftype", Defvar = "defvar", Dump = "dump", Else = "else",
    False = "false", Field = "field", Foreach = "foreach", If = "if", In = "in", Include = "include", Int = "int",
    Let = "let", List = "list", Multiclass = "multiclass", String = "string", Then = "then", True = "true",
}

impl Keyword {
    /// Makes the keywords the first symbols after `NAME`, so that one look-up tells them from identifiers.
    pub(super) fn intern_all(strings: &mut Strings) {
        KEYWORDS.iter().for_each(|(_, text)| _ = strings.intern(text));
    }

    fn of(symbol: Symbol) -> Option<Self> {
        KEYWORDS.get(symbol.number().wrapping_sub(1)).map(|&(keyword, _)| keyword)
    }

    pub fn text(self) -> &'static str {
        KEYWORDS[self as usize].1
    }

    pub(super) fn starts_statement(self) -> bool {
        use Keyword::{Assert, Class, Def, Defm, Defset, Deftype, Defvar, Dump, Foreach, If, Let, Multiclass};
        matches!(self, Assert | Class | Def | Defm | Defset | Deftype | Defvar | Dump | Foreach | If | Let | Multiclass)
    }
}

type Lexed<'a, T> = IResult<&'a str, T, ()>;

/// Which bytes may be part of a word.
static IS_IN_WORD: [bool; 256] = {
    let (mut table, mut byte) = ([false; 256], 0u8);
    while byte.is_ascii() {
        table[byte as usize] = byte.is_ascii_alphanumeric() || byte == b'_';
        byte += 1;
    }
    table
};

#[inline(always)]
pub(super) fn word(text: &str) -> Lexed<'_, &str> {
    let (bytes, mut length) = (text.as_bytes(), 0);
    while length < bytes.len() && IS_IN_WORD[bytes[length] as usize] {
        length += 1;
    }
    let (word, rest) = text.split_at(length);
    if length == 0 { Err(nom::Err::Error(())) } else { Ok((rest, word)) }
}

/// The number if it fits, and how many digits it has if it is binary.
fn number(text: &str) -> Lexed<'_, (Option<i64>, Option<u32>)> {
    let unsigned = |digits, radix| u64::from_str_radix(digits, radix).ok().map(|value| value as i64);
    let hexadecimal = preceded(tag("0x"), hex_digit1).map(|digits| (unsigned(digits, 16), None));
    let binary = preceded(tag("0b"), take_while1(|digit| digit == '0' || digit == '1'))
        .map(|digits| (unsigned(digits, 2), Some(digits.len() as u32)));
    // Digits that a letter follows start an identifier.
    let decimal = terminated(recognize((opt(one_of("+-")), digit1)), not(word))
        .map(|digits: &str| (digits.parse().ok().or_else(|| unsigned(digits, 10)), None));
    alt((hexadecimal, binary, decimal)).parse(text)
}

/// Where a token starts.
#[derive(Clone, Copy)]
pub(super) struct Start {
    pub span: Span,
    /// Its file.
    pub store: Store,
}

fn string<'a>(text: &'a str, start: Start, strings: &mut Strings) -> Result<(&'a str, Kind), &'static str> {
    let (mut whole, mut at) = (Text::default(), 1);
    loop {
        let end = memchr3(b'"', b'\\', b'\n', &text.as_bytes()[at..]).map_or(text.len(), |length| at + length);
        let plain = strings.refer(start.store, start.span.start as usize + at, &text[at..end]);
        whole = strings.join(whole, plain);
        let escaped = strings.add(match text.as_bytes()[end..] {
            [b'"', ..] => return Ok((&text[end + 1..], Kind::String(whole, Quotes::Plain))),
            [b'\\', b'n', ..] => "\n",
            [b'\\', b't', ..] => "\t",
            [b'\\', b'\\' | b'\'' | b'"', ..] => &text[end + 1..end + 2],
            [b'\\', ..] => return Err("invalid escape in the string"),
            _ => return Err("the string does not end on its line"),
        });
        (whole, at) = (strings.join(whole, escaped), end + 2);
    }
}

fn code<'a>(text: &'a str, start: Start, strings: &mut Strings) -> Result<(&'a str, Kind), &'static str> {
    let end = memchr_iter(b'}', text.as_bytes()).find(|&at| text.as_bytes().get(at + 1) == Some(&b']'));
    let end = end.ok_or("the code block has no '}]'")?;
    let code = strings.refer(start.store, start.span.start as usize + 2, &text[2..end]);
    Ok((&text[end + 2..], Kind::String(code, Quotes::Code)))
}

fn operator(name: &str) -> Result<Kind, String> {
    let unknown = || format!("there is no operator '!{name}'{}", nearest(name, Operator::names()));
    Operator::named(name).map(Kind::Operator).ok_or_else(unknown)
}

/// The token at the start of `text`, and what follows it.
#[inline]
pub(super) fn token<'a>(text: &'a str, start: Start, heap: &mut Heap) -> Result<(&'a str, Kind), String> {
    Ok(match *text.as_bytes() {
        [b'"', ..] => string(text, start, &mut heap.strings)?,
        [b'[', b'{', ..] => code(text, start, &mut heap.strings)?,
        [b'.', b'.', b'.', ..] => (&text[3..], Kind::Ellipsis),
        [b'0'..=b'9' | b'+' | b'-', ..] if let Ok((rest, (number, width))) = number(text) => {
            let number = number.ok_or("the number does not fit in 64 bits")?;
            if heap.is_full() {
                return Err(Heap::refusal());
            }
            let span = Span { end: start.span.start + (text.len() - rest.len()) as u32, ..start.span };
            (rest, width.map_or(Kind::Integer(number), |width| Kind::Bits(heap.bits(number, width, span))))
        }
        [mark @ (b'(' | b')' | b'[' | b']' | b'{' | b'}' | b'<' | b'>'), ..]
        | [mark @ (b',' | b';' | b':' | b'=' | b'#' | b'.' | b'?' | b'-' | b'+'), ..] => {
            (&text[1..], Kind::Mark(mark as char))
        }
        [b'$', ..] if let Ok((rest, name)) = word(&text[1..]) => (rest, Kind::Variable(heap.strings.intern(name))),
        [b'!', ..] if let Ok((rest, name)) = word(&text[1..]) => (rest, operator(name)?),
        _ => {
            let (rest, name) = word(text).map_err(|_| "unexpected character")?;
            let symbol = heap.strings.intern(name);
            (rest, Keyword::of(symbol).map_or(Kind::Identifier(symbol), Kind::Keyword))
        }
    })
}

/// Skips space and comments. Gives `None` if a comment does not end.
#[inline(always)]
pub(super) fn skip_trivia(text: &str) -> Option<&str> {
    let (bytes, mut at) = (text.as_bytes(), 0);
    while at < bytes.len() {
        at += match bytes[at] {
            b' ' | b'\n' | b'\t' | b'\x0c' => 1,
            b'/' => match bytes[at..] {
                [_, b'/', ..] => memchr(b'\n', &bytes[at..]).unwrap_or(bytes.len() - at),
                [_, b'*', ..] => block_comment(&bytes[at..])?,
                _ => break,
            },
            _ => break,
        };
    }
    Some(&text[at..])
}

/// The length of the `/* … */` at the start of a text. Such comments nest.
fn block_comment(text: &[u8]) -> Option<usize> {
    let (mut depth, mut at) = (1, 2);
    while depth > 0 {
        (depth, at) = match text[at..] {
            [b'/', b'*', ..] => (depth + 1, at + 2),
            [b'*', b'/', ..] => (depth - 1, at + 2),
            [_, ..] => (depth, at + 1),
            [] => return None,
        };
    }
    Some(at)
}
