//! Tokens as nom's input, and the parsers of single tokens.

use nom::{IResult, Input, Needed};

use crate::diagnostic::Diagnostic;
use crate::lexer::{Keyword, Kind, Token};
use crate::limits::SYNTAX_DEPTH;
use crate::sources::Span;
use crate::stack;
use crate::store::strings::Name;

/// The tokens that are left, of which the last is always [`Kind::End`].
#[derive(Clone, Copy)]
pub(super) struct Tokens<'a> {
    pub rest: &'a [Token],
    pub depth: usize,
}

/// What was wanted, and where.
#[derive(Clone, Copy)]
pub(super) enum Problem {
    Mark(Span, char),
    Keyword(Span, Keyword),
    Phrase(Span, &'static str),
    TooDeep(Span),
}

pub(super) type Parsed<'a, T> = IResult<Tokens<'a>, T, Problem>;

impl From<Problem> for Diagnostic {
    fn from(problem: Problem) -> Self {
        match problem {
            Problem::Mark(span, mark) => Self::error(span, format!("expected '{mark}'")),
            Problem::Keyword(span, keyword) => Self::error(span, format!("expected '{}'", keyword.text())),
            Problem::Phrase(span, phrase) => Self::error(span, format!("expected {phrase}")),
            Problem::TooDeep(span) => {
                Self::error(span, format!("nesting is deeper than the limit of {SYNTAX_DEPTH} levels"))
            }
        }
    }
}

impl nom::error::ParseError<Tokens<'_>> for Problem {
    fn from_error_kind(tokens: Tokens, _: nom::error::ErrorKind) -> Self {
        Self::Phrase(tokens.first().span, "something else")
    }

    fn append(_: Tokens, _: nom::error::ErrorKind, other: Self) -> Self {
        other
    }
}

impl<'a> Tokens<'a> {
    pub fn first(self) -> &'a Token {
        &self.rest[0]
    }

    pub fn at(self, mark: char) -> bool {
        matches!(self.rest[0].kind, Kind::Mark(found) if found == mark)
    }

    pub fn advance(self) -> Self {
        Self { rest: &self.rest[1..], ..self }
    }

    /// The span from here to the last token before `after`.
    pub fn span_to(self, after: Self) -> Span {
        self.first().span.to(self.rest[(self.rest.len() - after.rest.len()).saturating_sub(1)].span)
    }

    pub fn expected<T>(self, phrase: &'static str) -> Parsed<'a, T> {
        Err(nom::Err::Error(Problem::Phrase(self.first().span, phrase)))
    }

    /// One level further in.
    pub fn deeper(self) -> Result<Self, nom::Err<Problem>> {
        if self.depth >= SYNTAX_DEPTH || stack::is_exhausted() {
            return Err(nom::Err::Failure(Problem::TooDeep(self.first().span)));
        }
        Ok(Self { depth: self.depth + 1, ..self })
    }

    /// Runs a parser one level further in.
    pub fn nested<T>(self, parser: impl FnOnce(Self) -> Parsed<'a, T>) -> Parsed<'a, T> {
        parser(self.deeper()?).map(|(rest, output)| (Self { depth: self.depth, ..rest }, output))
    }
}

/// Moves a list to memory of its exact size. Shrinking it in place would leave holes between the parts of the tree.
pub(super) fn exact<T>(mut items: Vec<T>) -> Box<[T]> {
    if items.len() == items.capacity() { items.into() } else { items.drain(..).collect() }
}

pub(super) fn mark<'a>(mark: char) -> impl Fn(Tokens<'a>) -> Parsed<'a, ()> {
    move |tokens| match *tokens.first() {
        Token { kind: Kind::Mark(found), .. } if found == mark => Ok((tokens.advance(), ())),
        Token { span, .. } => Err(nom::Err::Error(Problem::Mark(span, mark))),
    }
}

pub(super) fn keyword<'a>(keyword: Keyword) -> impl Fn(Tokens<'a>) -> Parsed<'a, ()> {
    move |tokens| match *tokens.first() {
        Token { kind: Kind::Keyword(found), .. } if found == keyword => Ok((tokens.advance(), ())),
        Token { span, .. } => Err(nom::Err::Error(Problem::Keyword(span, keyword))),
    }
}

pub(super) fn name(tokens: Tokens) -> Parsed<Name> {
    match *tokens.first() {
        Token { kind: Kind::Identifier(symbol), span } => Ok((tokens.advance(), Name { symbol, span })),
        _ => tokens.expected("a name"),
    }
}

pub(super) fn variable(tokens: Tokens) -> Parsed<Name> {
    match *tokens.first() {
        Token { kind: Kind::Variable(symbol), span } => Ok((tokens.advance(), Name { symbol, span })),
        _ => tokens.expected("a '$name'"),
    }
}

impl<'a> Input for Tokens<'a> {
    type Item = &'a Token;
    type Iter = std::slice::Iter<'a, Token>;
    type IterIndices = std::iter::Enumerate<Self::Iter>;

    fn input_len(&self) -> usize {
        self.rest.len()
    }

    fn take(&self, count: usize) -> Self {
        Self { rest: &self.rest[..count], ..*self }
    }

    fn take_from(&self, index: usize) -> Self {
        Self { rest: &self.rest[index..], ..*self }
    }

    fn take_split(&self, index: usize) -> (Self, Self) {
        (self.take_from(index), self.take(index))
    }

    fn position<P: Fn(Self::Item) -> bool>(&self, predicate: P) -> Option<usize> {
        self.rest.iter().position(predicate)
    }

    fn iter_elements(&self) -> Self::Iter {
        self.rest.iter()
    }

    fn iter_indices(&self) -> Self::IterIndices {
        self.rest.iter().enumerate()
    }

    fn slice_index(&self, count: usize) -> Result<usize, Needed> {
        if count <= self.rest.len() { Ok(count) } else { Err(Needed::Unknown) }
    }
}
