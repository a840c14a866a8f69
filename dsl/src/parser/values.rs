//! Types and values.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{cut, opt};
use nom::multi::separated_list0;
use nom::sequence::{delimited, preceded, terminated};

use super::input::{Parsed, Problem, Tokens, fixed, name, variable};
use crate::Span;
use crate::ast::{Expression, Form, Instantiation, Name, Type};
use crate::lexer::Kind;

/// Once `open` is there, `inner` and `close` must follow.
pub(super) fn bracketed<'a, T>(
    open: &'static str,
    inner: impl Parser<Tokens<'a>, Output = T, Error = Problem>,
    close: &'static str,
) -> impl Parser<Tokens<'a>, Output = T, Error = Problem> {
    delimited(fixed(open), cut(inner), cut(fixed(close)))
}

pub(super) fn ty(tokens: Tokens) -> Parsed<Type> {
    let simple = match tokens.first().kind {
        Kind::Fixed("bit") => Type::Bit,
        Kind::Fixed("int") => Type::Int,
        Kind::Fixed("string" | "code") => Type::String,
        Kind::Fixed("dag") => Type::Dag,
        Kind::Fixed("list") => {
            return tokens
                .advance()
                .nested(|rest| cut(bracketed("<", ty, ">")).map(|item| Type::List(item.into())).parse(rest));
        }
        Kind::Identifier(_) => return name.map(Type::Class).parse(tokens),
        _ => return tokens.expected("a type"),
    };
    Ok((tokens.advance(), simple))
}

fn values(tokens: Tokens) -> Parsed<Vec<Expression>> {
    terminated(separated_list0(fixed(","), value), opt(fixed(","))).parse(tokens)
}

pub(super) fn instantiation(tokens: Tokens) -> Parsed<Instantiation> {
    let arguments = opt(bracketed("<", values, ">")).map(Option::unwrap_or_default);
    (name, arguments).map(|(class, arguments)| Instantiation { class, arguments }).parse(tokens)
}

fn dag_argument(tokens: Tokens) -> Parsed<(Expression, Option<Name>)> {
    let only_name = variable.map(|name| (Expression { form: Form::Unset, span: name.span }, Some(name)));
    alt((only_name, (value, opt(preceded(fixed(":"), cut(variable)))))).parse(tokens)
}

fn dag(tokens: Tokens) -> Parsed<Form> {
    let (rest, (operator, arguments)) =
        bracketed("(", (dag_argument, separated_list0(fixed(","), dag_argument)), ")").parse(tokens)?;
    Ok((rest, Form::Dag([operator].into_iter().chain(arguments).collect())))
}

fn simple_value(tokens: Tokens) -> Parsed<Expression> {
    let (span, next) = (tokens.first().span, tokens.advance());
    let inside = |margin| Span { start: span.start + margin, end: span.end - margin, ..span };
    let (rest, form) = match &tokens.first().kind {
        Kind::Code(text) => return Ok((next, Expression { form: Form::String(text.clone()), span: inside(2) })),
        Kind::String(text) => {
            // Strings that follow each other are one.
            let (mut rest, mut text) = (next, text.clone());
            while let Kind::String(more) = &rest.first().kind {
                (rest, text) = (rest.advance(), format!("{text}{more}").into());
            }
            return Ok((rest, Expression { form: Form::String(text), span: inside(1) }));
        }
        &Kind::Integer(value) => (next, Form::Integer(value)),
        Kind::Fixed("true") => (next, Form::Integer(1)),
        Kind::Fixed("false") => (next, Form::Integer(0)),
        Kind::Fixed("?") => (next, Form::Unset),
        Kind::Fixed("[") => {
            terminated(bracketed("[", values, "]"), opt(bracketed("<", ty, ">"))).map(Form::List).parse(tokens)?
        }
        Kind::Fixed("(") => dag(tokens)?,
        Kind::Identifier(_) if next.at("<") => instantiation.map(Form::Instance).parse(tokens)?,
        &Kind::Identifier(symbol) => (next, Form::Identifier(symbol)),
        &Kind::Operator(symbol) => {
            let (rest, (ty, operands)) =
                cut((opt(bracketed("<", ty, ">")), bracketed("(", values, ")"))).parse(next)?;
            (rest, Form::Operator(symbol, ty, operands))
        }
        _ => return tokens.expected("a value"),
    };
    Ok((rest, Expression { form, span: tokens.span_to(rest) }))
}

pub(super) fn value(start: Tokens) -> Parsed<Expression> {
    start.nested(|tokens| {
        let (mut tokens, mut left) = simple_value(tokens)?;
        loop {
            let (rest, form) = match tokens.first().kind {
                Kind::Fixed(".") => {
                    cut(name).parse(tokens.advance()).map(|(rest, field)| (rest, Form::Field(left.into(), field)))?
                }
                Kind::Fixed("[") => bracketed("[", value, "]")
                    .parse(tokens)
                    .map(|(rest, index)| (rest, Form::Index([left, index].into())))?,
                Kind::Fixed("#") => {
                    cut(value).parse(tokens.advance()).map(|(rest, right)| (rest, Form::Paste([left, right].into())))?
                }
                _ => return Ok((tokens, left)),
            };
            (tokens, left) = (rest.deeper()?, Expression { form, span: start.span_to(rest) });
        }
    })
}
