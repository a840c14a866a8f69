//! The syntax tree.

use std::rc::Rc;

use crate::Span;
use crate::symbols::Symbol;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Name {
    pub symbol: Symbol,
    pub span: Span,
}

#[derive(Debug)]
pub(crate) enum Statement {
    Class(Class),
    Def { name: Option<Expression>, span: Span, body: Body },
    Defvar(Binding),
    Let(Vec<Binding>, Vec<Statement>),
    Foreach(Binding, Vec<Statement>),
}

#[derive(Debug)]
pub(crate) struct Class {
    pub name: Name,
    pub parameters: Vec<Declaration>,
    pub body: Body,
}

#[derive(Debug)]
pub(crate) struct Body {
    pub parents: Vec<Instantiation>,
    pub items: Vec<Item>,
}

#[derive(Debug)]
pub(crate) enum Item {
    Field(Declaration),
    Let(Binding),
    Defvar(Binding),
}

/// `type name = value`
#[derive(Debug)]
pub(crate) struct Declaration {
    pub ty: Type,
    pub name: Name,
    pub value: Option<Expression>,
}

/// `name = value`
#[derive(Debug)]
pub(crate) struct Binding {
    pub name: Name,
    pub value: Expression,
}

/// `Class<arguments>`
#[derive(Debug)]
pub(crate) struct Instantiation {
    pub class: Name,
    pub arguments: Vec<Expression>,
}

#[derive(Debug)]
pub(crate) enum Type {
    Bit,
    Int,
    String,
    Dag,
    List(Box<Type>),
    Class(Name),
}

#[derive(Debug)]
pub(crate) struct Expression {
    pub form: Form,
    pub span: Span,
}

#[derive(Debug)]
pub(crate) enum Form {
    Unset,
    Integer(i64),
    /// The span of the expression is that of the text inside the quotes or brackets.
    String(Rc<str>),
    List(Vec<Expression>),
    /// The operator, then the arguments.
    Dag(Vec<(Expression, Option<Name>)>),
    Identifier(Symbol),
    Instance(Instantiation),
    Field(Box<Expression>, Name),
    Index(Box<[Expression; 2]>),
    Paste(Box<[Expression; 2]>),
    /// `!name<type>(operands)`
    Operator(Symbol, Option<Type>, Vec<Expression>),
}
