//! The grammar, as nom parsers over tokens. This file has the statements.

mod input;
mod values;

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{cut, opt};
use nom::multi::{many0, separated_list1};
use nom::sequence::{delimited, preceded, separated_pair, terminated};

use self::input::{Parsed, Problem, Tokens, fixed, name};
use self::values::{bracketed, instantiation, ty, value};
use crate::Diagnostic;
use crate::ast::{Binding, Body, Class, Declaration, Item, Statement};
use crate::lexer::{Kind, Token};

pub(crate) fn parse(tokens: &[Token]) -> Result<Vec<Statement>, Diagnostic> {
    let (mut tokens, mut statements) = (Tokens { rest: tokens, depth: 0 }, Vec::new());
    while tokens.first().kind != Kind::End {
        let (rest, statement) = statement(tokens).map_err(|error| match error {
            nom::Err::Error(problem) | nom::Err::Failure(problem) => problem,
            nom::Err::Incomplete(_) => Problem::Phrase(tokens.first().span, "more"),
        })?;
        tokens = rest;
        statements.push(statement);
    }
    Ok(statements)
}

fn statement(tokens: Tokens) -> Parsed<Statement> {
    let rest: fn(Tokens) -> Parsed<Statement> = match tokens.first().kind {
        Kind::Fixed("class") => class,
        Kind::Fixed("def") => return cut(def).parse(tokens),
        Kind::Fixed("defvar") => |rest| terminated(binding, fixed(";")).map(Statement::Defvar).parse(rest),
        Kind::Fixed("let") => |rest| {
            (separated_list1(fixed(","), cut(binding)), scope)
                .map(|(lets, body)| Statement::Let(lets, body))
                .parse(rest)
        },
        Kind::Fixed("foreach") => {
            |rest| (binding, scope).map(|(each, body)| Statement::Foreach(each, body)).parse(rest)
        }
        _ => return tokens.expected("a class, def, let or other statement"),
    };
    tokens.advance().nested(|tokens| cut(rest).parse(tokens))
}

/// `in` and one statement, or several in braces.
fn scope(tokens: Tokens) -> Parsed<Vec<Statement>> {
    preceded(fixed("in"), alt((bracketed("{", many0(statement), "}"), statement.map(|only| vec![only])))).parse(tokens)
}

fn binding(tokens: Tokens) -> Parsed<Binding> {
    separated_pair(name, fixed("="), value).map(|(name, value)| Binding { name, value }).parse(tokens)
}

fn declaration(tokens: Tokens) -> Parsed<Declaration> {
    let parts = (ty, cut(name), opt(preceded(fixed("="), cut(value))));
    parts.map(|(ty, name, value)| Declaration { ty, name, value }).parse(tokens)
}

fn class(tokens: Tokens) -> Parsed<Statement> {
    let parameters =
        opt(bracketed("<", separated_list1(fixed(","), cut(declaration)), ">")).map(Option::unwrap_or_default);
    (name, parameters, body)
        .map(|(name, parameters, body)| Statement::Class(Class { name, parameters, body }))
        .parse(tokens)
}

fn def(tokens: Tokens) -> Parsed<Statement> {
    let (rest, (name, body)) = (opt(value), body).parse(tokens.advance())?;
    let span = name.as_ref().map_or(tokens.first().span, |name| name.span);
    Ok((rest, Statement::Def { name, span, body }))
}

fn body(tokens: Tokens) -> Parsed<Body> {
    let parents =
        opt(preceded(fixed(":"), separated_list1(fixed(","), cut(instantiation)))).map(Option::unwrap_or_default);
    let items = alt((bracketed("{", many0(item), "}"), fixed(";").map(|()| Vec::new())));
    (parents, items).map(|(parents, items)| Body { parents, items }).parse(tokens)
}

fn item(tokens: Tokens) -> Parsed<Item> {
    let end = || cut(fixed(";"));
    alt((
        delimited(fixed("let"), cut(binding), end()).map(Item::Let),
        delimited(fixed("defvar"), cut(binding), end()).map(Item::Defvar),
        terminated(declaration, end()).map(Item::Field),
    ))
    .parse(tokens)
}
