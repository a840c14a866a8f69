//! Types and values.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{cut, opt};
use nom::multi::{separated_list0, separated_list1};
use nom::sequence::{delimited, preceded, separated_pair, terminated};

use super::input::{Parsed, Problem, Tokens, exact, mark, name, variable};
use crate::ast::{Argument, Expression, Form, Instantiation, WrittenType};
use crate::lexer::{Keyword, Kind, Token};
use crate::limits;
use crate::operator::Operator;
use crate::sources::Span;
use crate::store::strings::Name;
use crate::store::types::Type;
use crate::store::value::{Data, Quotes};

/// What a `{` after a value starts.
#[derive(Clone, Copy, PartialEq)]
enum Brace {
    Bits,
    Body,
}

/// Once `open` is there, `inner` and `close` must follow.
pub(super) fn bracketed<'a, T>(
    open: char,
    inner: impl Parser<Tokens<'a>, Output = T, Error = Problem>,
    close: char,
) -> impl Parser<Tokens<'a>, Output = T, Error = Problem> {
    delimited(mark(open), cut(inner), cut(mark(close)))
}

/// Any number of items between commas, of which one may also come last.
fn listed<'a, T>(
    item: impl Parser<Tokens<'a>, Output = T, Error = Problem>,
) -> impl Parser<Tokens<'a>, Output = Box<[T]>, Error = Problem> {
    terminated(separated_list0(mark(','), item), opt(mark(','))).map(exact)
}

fn width(tokens: Tokens) -> Parsed<u32> {
    match tokens.first().kind {
        Kind::Integer(width @ 0..=limits::BITS) => Ok((tokens.advance(), width as u32)),
        _ => tokens.expected("a number of bits, up to the limit of 65536"),
    }
}

pub(super) fn ty(tokens: Tokens) -> Parsed<WrittenType> {
    let (rest, ty) = match tokens.first().kind {
        Kind::Keyword(Keyword::Bit) => (tokens.advance(), Type::BIT),
        Kind::Keyword(Keyword::Int) => (tokens.advance(), Type::INT),
        Kind::Keyword(Keyword::String | Keyword::Code) => (tokens.advance(), Type::STRING),
        Kind::Keyword(Keyword::Dag) => (tokens.advance(), Type::DAG),
        Kind::Keyword(Keyword::Bits) => cut(bracketed('<', width, '>')).map(Type::bits).parse(tokens.advance())?,
        Kind::Keyword(Keyword::List) => {
            tokens.advance().nested(|rest| cut(bracketed('<', ty, '>')).map(|item| item.ty.list()).parse(rest))?
        }
        Kind::Identifier(class) => (tokens.advance(), Type::class(class)),
        _ => return tokens.expected("a type"),
    };
    Ok((rest, WrittenType { ty, span: tokens.span_to(rest) }))
}

fn type_argument(tokens: Tokens) -> Parsed<Option<Box<WrittenType>>> {
    opt(bracketed('<', ty, '>').map(Box::new)).parse(tokens)
}

fn argument(tokens: Tokens) -> Parsed<Argument> {
    let (rest, name) = match name(tokens) {
        Ok((rest, name)) if rest.at('=') => (rest.advance(), Some(name)),
        _ => (tokens, None),
    };
    let (rest, value) = if name.is_some() { cut(value).parse(rest) } else { value(rest) }?;
    Ok((rest, Argument { name, value, parameter: Default::default() }))
}

pub(super) fn instantiation(tokens: Tokens) -> Parsed<Instantiation> {
    let arguments = opt(bracketed('<', listed(argument), '>')).map(Option::unwrap_or_default);
    let (rest, (name, arguments)) = (name, arguments).parse(tokens)?;
    Ok((rest, Instantiation { name, arguments, template: Default::default() }))
}

/// `first`, `first...last` or `first-last`.
fn range(tokens: Tokens) -> Parsed<(Expression, Option<Expression>)> {
    let (rest, first) = value(tokens)?;
    let (rest, last) = match rest.first().kind {
        Kind::Ellipsis | Kind::Mark('-') => cut(value).map(Some).parse(rest.advance())?,
        Kind::Integer(last @ ..=0) => {
            (rest.advance(), Some(Expression::constant(Data::int(last.wrapping_neg()).at(rest.first().span))))
        }
        _ => (rest, None),
    };
    Ok((rest, (first, last)))
}

pub(super) fn ranges(tokens: Tokens) -> Parsed<Expression> {
    let (rest, ranges) = terminated(separated_list1(mark(','), range), opt(mark(','))).parse(tokens)?;
    Ok((rest, Expression { form: Form::Ranges(exact(ranges)), span: tokens.span_to(rest) }))
}

/// Ranges, or one value alone.
fn subscript(tokens: Tokens) -> Parsed<Expression> {
    let (rest, ranges) = ranges(tokens)?;
    let ends_in_comma = matches!(tokens.rest[tokens.rest.len() - rest.rest.len() - 1].kind, Kind::Mark(','));
    match ranges.form {
        Form::Ranges(only) if !ends_in_comma && matches!(*only, [(_, None)]) => Ok((rest, only.into_vec().remove(0).0)),
        _ => Ok((rest, ranges)),
    }
}

/// What a `foreach` goes through.
pub(super) fn iterated(tokens: Tokens) -> Parsed<Expression> {
    alt((bracketed('{', ranges, '}'), subscript)).parse(tokens)
}

fn dag_argument(tokens: Tokens) -> Parsed<(Expression, Option<Name>)> {
    let only_name = variable.map(|name| (Expression::constant(Data::Unset.at(name.span)), Some(name)));
    alt((only_name, (value, opt(preceded(mark(':'), cut(variable)))))).parse(tokens)
}

fn dag(tokens: Tokens) -> Parsed<Form> {
    let (rest, (operator, mut entries)) =
        bracketed('(', (dag_argument, separated_list0(mark(','), dag_argument)), ')').parse(tokens)?;
    entries.insert(0, operator);
    Ok((rest, Form::Dag(exact(entries))))
}

fn list(tokens: Tokens) -> Parsed<Form> {
    (bracketed('[', listed(value), ']'), type_argument).map(|(items, ty)| Form::List(items, ty)).parse(tokens)
}

fn operation(operator: Operator, tokens: Tokens) -> Parsed<Form> {
    let (rest, ty) = type_argument(tokens)?;
    let (rest, operands) = if operator == Operator::Cond {
        let cases = listed(separated_pair(value, cut(mark(':')), cut(value)).map(<[_; 2]>::from));
        cut(bracketed('(', cases, ')')).map(|cases| cases.into_vec().into_flattened().into()).parse(rest)?
    } else {
        cut(bracketed('(', listed(value), ')')).parse(rest)?
    };
    Ok((rest, Form::Operator(operator, ty, operands)))
}

/// A value of one token. The span of a string is that of the text inside its quotes or brackets.
#[inline]
fn atom(&Token { kind, span }: &Token) -> Option<Expression> {
    let inside = |margin| Span { start: span.start + margin, end: span.end - margin, ..span };
    Some(Expression::constant(match kind {
        Kind::Identifier(symbol) => return Some(Expression { form: Form::Identifier(symbol), span }),
        Kind::String(text, quotes) => Data::String(text, quotes).at(inside(if quotes == Quotes::Code { 2 } else { 1 })),
        Kind::Integer(number) => Data::int(number).at(span),
        Kind::Bits(bits) => Data::Bits(bits).at(span),
        Kind::Keyword(word @ (Keyword::True | Keyword::False)) => Data::bit(word == Keyword::True).at(span),
        Kind::Mark('?') => Data::Unset.at(span),
        _ => return None,
    }))
}

/// An atom, or strings that follow each other, of which the last has the whole text.
fn atoms(tokens: Tokens) -> Parsed<Expression> {
    let is_plain_string = |tokens: Tokens| matches!(tokens.first().kind, Kind::String(_, Quotes::Plain));
    let mut last = tokens;
    while is_plain_string(last) && is_plain_string(last.advance()) {
        last = last.advance();
    }
    match atom(&Token { kind: last.first().kind, span: tokens.first().span }) {
        Some(atom) => Ok((last.advance(), atom)),
        None => tokens.expected("a value"),
    }
}

fn simple_value(tokens: Tokens) -> Parsed<Expression> {
    let (rest, form) = match tokens.first().kind {
        Kind::Identifier(_) if tokens.advance().at('<') => {
            instantiation.map(Box::new).map(Form::Instance).parse(tokens)
        }
        Kind::Operator(operator) => operation(operator, tokens.advance()),
        Kind::Mark('[') => list(tokens),
        Kind::Mark('(') => dag(tokens),
        Kind::Mark('{') => bracketed('{', listed(value), '}').map(Form::Bits).parse(tokens),
        _ => return atoms(tokens),
    }?;
    Ok((rest, Expression { form, span: tokens.span_to(rest) }))
}

fn with_suffixes(start: Tokens, brace: Brace) -> Parsed<Expression> {
    let (mut tokens, mut left) = simple_value(start)?;
    loop {
        let (rest, form) = match tokens.first().kind {
            Kind::Mark('.') => {
                cut(name).parse(tokens.advance()).map(|(rest, field)| (rest, Form::Field(left.into(), field)))
            }
            Kind::Mark('[') => {
                bracketed('[', subscript, ']').parse(tokens).map(|(rest, at)| (rest, Form::Index([left, at].into())))
            }
            Kind::Mark('{') if brace == Brace::Bits => {
                bracketed('{', ranges, '}').parse(tokens).map(|(rest, at)| (rest, Form::SelectBits([left, at].into())))
            }
            _ => return Ok((Tokens { depth: start.depth, ..tokens }, left)),
        }?;
        (tokens, left) = (rest.deeper()?, Expression { form, span: start.span_to(rest) });
    }
}

fn ends_name(tokens: Tokens) -> bool {
    matches!(tokens.first().kind, Kind::Mark(':' | ';' | '{'))
}

fn pasted(start: Tokens, brace: Brace) -> Parsed<Expression> {
    let (mut tokens, first) = with_suffixes(start, brace)?;
    if !tokens.at('#') {
        return Ok((tokens, first));
    }
    let mut parts = Vec::with_capacity(8);
    parts.push(first);
    while tokens.at('#') {
        tokens = tokens.advance();
        if !ends_name(tokens) {
            let (rest, part) = cut(|rest| with_suffixes(rest, brace)).parse(tokens)?;
            parts.push(part);
            tokens = rest;
        }
    }
    Ok((tokens, Expression { form: Form::Paste(exact(parts)), span: start.span_to(tokens) }))
}

pub(super) fn value(tokens: Tokens) -> Parsed<Expression> {
    // Most values are one token, and this saves passing them up through each level of the grammar.
    if let [first, Token { kind: Kind::Mark(',' | ';' | ':' | '>' | ')' | ']'), .. }, ..] = tokens.rest
        && let Some(atom) = atom(first)
    {
        return Ok((tokens.advance(), atom));
    }
    tokens.nested(|tokens| pasted(tokens, Brace::Bits))
}

/// The name of a `def` or a `defm`, if it has one.
pub(super) fn record_name(tokens: Tokens) -> Parsed<Option<Expression>> {
    if ends_name(tokens) {
        return Ok((tokens, None));
    }
    let (rest, name) = pasted(tokens, Brace::Body)?;
    Ok((rest, Some(name).filter(|name| name.as_constant().is_none_or(|name| !name.is_unset()))))
}
