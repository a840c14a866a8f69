//! The grammar, as nom parsers over tokens. This file has the statements.

mod input;
mod values;

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{cut, opt};
use nom::multi::{many0, many1, separated_list1};
use nom::sequence::{preceded, separated_pair, terminated};

use self::input::{Parsed, Problem, Tokens, exact, keyword, mark, name};
use self::values::{bracketed, instantiation, iterated, ranges, record_name, ty, value};
use crate::ast::{Assignment, Body, Check, Declaration, Def, Expression, Instantiation, Item, Statement};
use crate::ast::{Template, Variable};
use crate::diagnostic::Diagnostic;
use crate::lexer::{Keyword, Kind, Token};
use crate::store::value::Data;

/// Gives each statement that some tokens make up to `take`.
pub(crate) fn parse(
    tokens: &[Token],
    mut take: impl FnMut(Statement) -> Result<(), Diagnostic>,
) -> Result<(), Diagnostic> {
    let mut tokens = Tokens { rest: tokens, depth: 0 };
    while !matches!(tokens.first().kind, Kind::End) {
        let (rest, statement) = statement(tokens).map_err(|error| match error {
            nom::Err::Error(problem) | nom::Err::Failure(problem) => problem,
            nom::Err::Incomplete(_) => Problem::Phrase(tokens.first().span, "more"),
        })?;
        tokens = rest;
        take(statement)?;
    }
    Ok(())
}

fn statement(tokens: Tokens) -> Parsed<Statement> {
    let rest: fn(Tokens) -> Parsed<Statement> = match tokens.first().kind {
        Kind::Keyword(Keyword::Def | Keyword::Defm) => return cut(def).parse(tokens),
        Kind::Keyword(Keyword::Class) => class,
        Kind::Keyword(Keyword::Multiclass) => multiclass,
        Kind::Keyword(Keyword::Defvar) => |rest| defvar.map(Statement::Defvar).parse(rest),
        Kind::Keyword(Keyword::Assert) => |rest| assertion.map(Statement::Check).parse(rest),
        Kind::Keyword(Keyword::Dump) => |rest| dump.map(Statement::Check).parse(rest),
        Kind::Keyword(Keyword::Deftype) => {
            |rest| (name, mark('='), ty, mark(';')).map(|(name, _, ty, _)| Statement::Deftype(name, ty)).parse(rest)
        }
        Kind::Keyword(Keyword::Defset) => |rest| {
            let parts = (ty, name, mark('='), bracketed('{', many0(statement), '}'));
            parts.map(|(ty, name, _, body)| Statement::Defset(ty, name, exact(body))).parse(rest)
        },
        Kind::Keyword(Keyword::Let) => |rest| {
            let parts = separated_pair(separated_list1(mark(','), cut(assignment)), keyword(Keyword::In), block);
            parts.map(|(lets, body)| Statement::Let(exact(lets), body)).parse(rest)
        },
        Kind::Keyword(Keyword::Foreach) => |rest| {
            let (rest, (name, _, value, _, body)) =
                (name, mark('='), iterated, keyword(Keyword::In), block).parse(rest)?;
            Ok((rest, Statement::Foreach(Variable { name, value, local: Default::default() }, body)))
        },
        Kind::Keyword(Keyword::If) => |rest| {
            let parts = (value, keyword(Keyword::Then), block, opt(preceded(keyword(Keyword::Else), cut(block))));
            parts.map(|(test, _, then, other)| Statement::If(test, [then, other.unwrap_or_default()])).parse(rest)
        },
        Kind::Keyword(Keyword::Include) => |rest| rest.expected("a file name in quotes"),
        _ => return tokens.expected("a class, def, let or other statement"),
    };
    tokens.advance().nested(|tokens| cut(rest).parse(tokens))
}

/// One statement, or several in braces.
fn block(tokens: Tokens) -> Parsed<Box<[Statement]>> {
    alt((bracketed('{', many0(statement), '}'), statement.map(|only| vec![only]))).map(exact).parse(tokens)
}

fn defvar(tokens: Tokens) -> Parsed<Variable> {
    let (rest, (name, _, value, _)) = (name, mark('='), value, mark(';')).parse(tokens)?;
    Ok((rest, Variable { name, value, local: Default::default() }))
}

fn assertion(tokens: Tokens) -> Parsed<Check> {
    let (rest, (condition, _, message, _)) = (value, mark(','), value, mark(';')).parse(tokens)?;
    Ok((rest, Check { condition: Some(condition), message }))
}

fn dump(tokens: Tokens) -> Parsed<Check> {
    terminated(value, mark(';')).map(|message| Check { condition: None, message }).parse(tokens)
}

fn assignment(tokens: Tokens) -> Parsed<Assignment> {
    let bits = opt(alt((bracketed('{', ranges, '}'), bracketed('<', ranges, '>'))).map(Box::new));
    (name, bits, mark('='), value).map(|(name, bits, _, value)| Assignment { name, bits, value }).parse(tokens)
}

fn declaration(tokens: Tokens) -> Parsed<Declaration> {
    let mut parts = (opt(keyword(Keyword::Field)), ty, cut(name), opt(preceded(mark('='), cut(value))));
    let (rest, (field, ty, name, value)) = parts.parse(tokens)?;
    let value = value.unwrap_or_else(|| Expression::constant(Data::Unset.at(name.span)));
    Ok((rest, Declaration { has_keyword: field.is_some(), ty, name, value, id: Default::default() }))
}

fn parameters(tokens: Tokens) -> Parsed<Box<[Declaration]>> {
    opt(bracketed('<', separated_list1(mark(','), cut(declaration)), '>'))
        .map(|all| exact(all.unwrap_or_default()))
        .parse(tokens)
}

fn parents(tokens: Tokens) -> Parsed<Box<[Instantiation]>> {
    let list = separated_list1(mark(','), cut(instantiation));
    opt(preceded(mark(':'), list)).map(|all| exact(all.unwrap_or_default())).parse(tokens)
}

fn class(tokens: Tokens) -> Parsed<Statement> {
    let (rest, (name, parameters, body)) = (name, parameters, body).parse(tokens)?;
    Ok((rest, Statement::Class(Template { name, parameters, body, statements: Box::default(), local_count: 0 })))
}

fn multiclass(tokens: Tokens) -> Parsed<Statement> {
    let (rest, (name, parameters, parents)) = (name, parameters, parents).parse(tokens)?;
    let (rest, statements) = match rest.at(';') && !parents.is_empty() {
        true => (rest.advance(), Vec::new()),
        false => bracketed('{', many1(statement), '}').parse(rest)?,
    };
    let body = Body { parents, items: Box::default() };
    Ok((
        rest,
        Statement::Multiclass(Template { name, parameters, body, statements: exact(statements), local_count: 0 }),
    ))
}

fn def(tokens: Tokens) -> Parsed<Statement> {
    let (rest, name) = record_name(tokens.advance())?;
    let span = name.as_ref().map_or(tokens.first().span, |name| name.span);
    let def = |rest, body| Def { name, needs_prefix: false, span, extent: tokens.span_to(rest), body };
    if let Kind::Keyword(Keyword::Def) = tokens.first().kind {
        return body(rest).map(|(rest, body)| (rest, Statement::Def(def(rest, body))));
    }
    mark(':')(rest)?;
    let (rest, parents) = terminated(parents, mark(';')).parse(rest)?;
    Ok((rest, Statement::Defm(def(rest, Body { parents, items: Box::default() }))))
}

fn body(tokens: Tokens) -> Parsed<Body> {
    let items = alt((bracketed('{', many0(item), '}'), mark(';').map(|()| Vec::new())));
    (parents, items).map(|(parents, items)| Body { parents, items: exact(items) }).parse(tokens)
}

fn item(tokens: Tokens) -> Parsed<Item> {
    match tokens.first().kind {
        Kind::Keyword(Keyword::Let) => cut(terminated(assignment, mark(';'))).map(Item::Let).parse(tokens.advance()),
        Kind::Keyword(Keyword::Defvar) => cut(defvar).map(Item::Defvar).parse(tokens.advance()),
        Kind::Keyword(Keyword::Assert) => cut(assertion).map(Item::Check).parse(tokens.advance()),
        Kind::Keyword(Keyword::Dump) => cut(dump).map(Item::Check).parse(tokens.advance()),
        _ => terminated(declaration, cut(mark(';'))).map(Item::Field).parse(tokens),
    }
}
