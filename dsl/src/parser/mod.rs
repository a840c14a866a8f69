//! The grammar, as nom parsers over tokens. This file has the statements.

mod input;
mod values;

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{cut, opt};
use nom::multi::{many0, many1, separated_list1};
use nom::sequence::{preceded, separated_pair, terminated};

use self::input::{Parsed, Problem, Tokens, fixed, name};
use self::values::{bracketed, instantiation, iterated, ranges, record_name, ty, value};
use crate::Diagnostic;
use crate::ast::{Assignment, Body, Check, Declaration, Def, Expression, Instantiation, Item, Statement};
use crate::ast::{Template, Variable};
use crate::lexer::{Kind, Token};
use crate::value::Data;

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
        Kind::Fixed("def" | "defm") => return cut(def).parse(tokens),
        Kind::Fixed("class") => class,
        Kind::Fixed("multiclass") => multiclass,
        Kind::Fixed("defvar") => |rest| defvar.map(Statement::Defvar).parse(rest),
        Kind::Fixed("assert") => |rest| assertion.map(Statement::Check).parse(rest),
        Kind::Fixed("dump") => |rest| dump.map(Statement::Check).parse(rest),
        Kind::Fixed("deftype") => {
            |rest| (name, fixed("="), ty, fixed(";")).map(|(name, _, ty, _)| Statement::Deftype(name, ty)).parse(rest)
        }
        Kind::Fixed("defset") => |rest| {
            let parts = (ty, name, fixed("="), bracketed("{", many0(statement), "}"));
            parts.map(|(ty, name, _, body)| Statement::Defset(ty, name, body)).parse(rest)
        },
        Kind::Fixed("let") => |rest| {
            let parts = separated_pair(separated_list1(fixed(","), cut(assignment)), fixed("in"), block);
            parts.map(|(lets, body)| Statement::Let(lets, body)).parse(rest)
        },
        Kind::Fixed("foreach") => |rest| {
            let (rest, (name, _, value, _, body)) = (name, fixed("="), iterated, fixed("in"), block).parse(rest)?;
            Ok((rest, Statement::Foreach(Variable { name, value, local: Default::default() }, body)))
        },
        Kind::Fixed("if") => |rest| {
            let parts = (value, fixed("then"), block, opt(preceded(fixed("else"), cut(block))));
            parts.map(|(test, _, then, other)| Statement::If(test, [then, other.unwrap_or_default()])).parse(rest)
        },
        Kind::Fixed("include") => |rest| rest.expected("a file name in quotes"),
        _ => return tokens.expected("a class, def, let or other statement"),
    };
    tokens.advance().nested(|tokens| cut(rest).parse(tokens))
}

/// One statement, or several in braces.
fn block(tokens: Tokens) -> Parsed<Vec<Statement>> {
    alt((bracketed("{", many0(statement), "}"), statement.map(|only| vec![only]))).parse(tokens)
}

fn defvar(tokens: Tokens) -> Parsed<Variable> {
    let (rest, (name, _, value, _)) = (name, fixed("="), value, fixed(";")).parse(tokens)?;
    Ok((rest, Variable { name, value, local: Default::default() }))
}

fn assertion(tokens: Tokens) -> Parsed<Check> {
    let (rest, (condition, _, message, _)) = (value, fixed(","), value, fixed(";")).parse(tokens)?;
    Ok((rest, Check { condition: Some(condition), message }))
}

fn dump(tokens: Tokens) -> Parsed<Check> {
    terminated(value, fixed(";")).map(|message| Check { condition: None, message }).parse(tokens)
}

fn assignment(tokens: Tokens) -> Parsed<Assignment> {
    let bits = opt(alt((bracketed("{", ranges, "}"), bracketed("<", ranges, ">"))).map(Box::new));
    (name, bits, fixed("="), value).map(|(name, bits, _, value)| Assignment { name, bits, value }).parse(tokens)
}

fn declaration(tokens: Tokens) -> Parsed<Declaration> {
    let mut parts = (opt(fixed("field")), ty, cut(name), opt(preceded(fixed("="), cut(value))));
    let (rest, (keyword, ty, name, value)) = parts.parse(tokens)?;
    let value = value.unwrap_or_else(|| Expression::constant(Data::Unset.at(name.span)));
    Ok((rest, Declaration { has_keyword: keyword.is_some(), ty, name, value, id: Default::default() }))
}

fn parameters(tokens: Tokens) -> Parsed<Vec<Declaration>> {
    opt(bracketed("<", separated_list1(fixed(","), cut(declaration)), ">")).map(Option::unwrap_or_default).parse(tokens)
}

fn parents(tokens: Tokens) -> Parsed<Vec<Instantiation>> {
    let list = separated_list1(fixed(","), cut(instantiation));
    opt(preceded(fixed(":"), list)).map(Option::unwrap_or_default).parse(tokens)
}

fn class(tokens: Tokens) -> Parsed<Statement> {
    let (rest, (name, parameters, body)) = (name, parameters, body).parse(tokens)?;
    Ok((rest, Statement::Class(Template { name, parameters, body, statements: Vec::new(), local_count: 0 })))
}

fn multiclass(tokens: Tokens) -> Parsed<Statement> {
    let (rest, (name, parameters, parents)) = (name, parameters, parents).parse(tokens)?;
    let (rest, statements) = match rest.at(";") && !parents.is_empty() {
        true => (rest.advance(), Vec::new()),
        false => bracketed("{", many1(statement), "}").parse(rest)?,
    };
    let body = Body { parents, items: Vec::new() };
    Ok((rest, Statement::Multiclass(Template { name, parameters, body, statements, local_count: 0 })))
}

fn def(tokens: Tokens) -> Parsed<Statement> {
    let (rest, name) = record_name(tokens.advance())?;
    let span = name.as_ref().map_or(tokens.first().span, |name| name.span);
    let def = |rest, body| Def { name, needs_prefix: false, span, extent: tokens.span_to(rest), body };
    if tokens.at("def") {
        return body(rest).map(|(rest, body)| (rest, Statement::Def(def(rest, body))));
    }
    fixed(":")(rest)?;
    let (rest, parents) = terminated(parents, fixed(";")).parse(rest)?;
    Ok((rest, Statement::Defm(def(rest, Body { parents, items: Vec::new() }))))
}

fn body(tokens: Tokens) -> Parsed<Body> {
    let items = alt((bracketed("{", many0(item), "}"), fixed(";").map(|()| Vec::new())));
    (parents, items).map(|(parents, items)| Body { parents, items }).parse(tokens)
}

fn item(tokens: Tokens) -> Parsed<Item> {
    match tokens.first().kind {
        Kind::Fixed("let") => cut(terminated(assignment, fixed(";"))).map(Item::Let).parse(tokens.advance()),
        Kind::Fixed("defvar") => cut(defvar).map(Item::Defvar).parse(tokens.advance()),
        Kind::Fixed("assert") => cut(assertion).map(Item::Check).parse(tokens.advance()),
        Kind::Fixed("dump") => cut(dump).map(Item::Check).parse(tokens.advance()),
        _ => terminated(declaration, cut(fixed(";"))).map(Item::Field).parse(tokens),
    }
}
