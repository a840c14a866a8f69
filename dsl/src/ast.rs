//! The syntax tree. The parser leaves names as they are written, and `resolve` fills in what they stand for.

use crate::operator::Operator;
use crate::sources::Span;
use crate::store::records::DeclarationId;
use crate::store::strings::{Name, Symbol};
use crate::store::types::Type;
use crate::store::value::Value;

/// A variable of a class, a multiclass or an outermost statement. A template has `NAME`, then its parameters.
#[derive(Clone, Copy, PartialEq, Hash, Default, Debug)]
pub(crate) struct Local(pub u32);

/// A class or a multiclass.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Default, Debug)]
pub(crate) struct TemplateId(pub u32);

#[derive(Debug)]
pub(crate) enum Statement {
    Class(Template),
    Multiclass(Template),
    Def(Def),
    /// Its parents are multiclasses, then classes, and it has no items.
    Defm(Def),
    Defset(WrittenType, Name, Box<[Statement]>),
    Deftype(Name, WrittenType),
    Defvar(Variable),
    Let(Box<[Assignment]>, Box<[Statement]>),
    Foreach(Variable, Box<[Statement]>),
    If(Expression, [Box<[Statement]>; 2]),
    Check(Check),
}

/// A class, which has items, or a multiclass, which has statements.
#[derive(Debug)]
pub(crate) struct Template {
    pub name: Name,
    pub parameters: Box<[Declaration]>,
    pub body: Body,
    pub statements: Box<[Statement]>,
    pub local_count: u32,
}

#[derive(Debug)]
pub(crate) struct Def {
    pub name: Option<Expression>,
    /// Whether it is in a multiclass and its name does not say where `NAME` goes.
    pub needs_prefix: bool,
    /// The name, or the keyword if it has none.
    pub span: Span,
    /// All of it.
    pub extent: Span,
    pub body: Body,
}

#[derive(Debug)]
pub(crate) struct Body {
    pub parents: Box<[Instantiation]>,
    pub items: Box<[Item]>,
}

#[derive(Debug)]
pub(crate) enum Item {
    Field(Declaration),
    Let(Assignment),
    Defvar(Variable),
    Check(Check),
}

/// An `assert`, or a `dump`, which has no condition.
#[derive(Debug)]
pub(crate) struct Check {
    pub condition: Option<Expression>,
    pub message: Expression,
}

/// `field type name = value`
#[derive(Debug)]
pub(crate) struct Declaration {
    pub has_keyword: bool,
    pub ty: WrittenType,
    pub name: Name,
    /// `?` if none is written.
    pub value: Expression,
    pub id: DeclarationId,
}

/// `name = value`
#[derive(Debug)]
pub(crate) struct Variable {
    pub name: Name,
    pub value: Expression,
    pub local: Local,
}

/// `name{bits} = value`
#[derive(Debug)]
pub(crate) struct Assignment {
    pub name: Name,
    pub bits: Option<Box<Expression>>,
    pub value: Expression,
}

/// `Template<arguments>`
#[derive(Debug)]
pub(crate) struct Instantiation {
    pub name: Name,
    pub arguments: Box<[Argument]>,
    pub template: TemplateId,
}

#[derive(Debug)]
pub(crate) struct Argument {
    pub name: Option<Name>,
    pub value: Expression,
    pub parameter: Local,
}

#[derive(Debug)]
pub(crate) struct WrittenType {
    pub ty: Type,
    pub span: Span,
}

#[derive(Debug)]
pub(crate) struct Expression {
    pub form: Form,
    pub span: Span,
}

impl Expression {
    pub fn constant(value: Value) -> Self {
        Self { span: value.span, form: Form::Constant(value) }
    }

    pub fn as_constant(&self) -> Option<Value> {
        if let Form::Constant(value) = self.form { Some(value) } else { None }
    }
}

#[derive(Debug)]
pub(crate) enum Form {
    /// A literal, or anything that `resolve` could work out.
    Constant(Value),
    /// Becomes a constant or one of the next four.
    Identifier(Symbol),
    Local(Local),
    /// A variable of `!foreach`, `!filter` or `!foldl`, counted from the innermost.
    Iterator(usize),
    /// A field of the record that is being built.
    OwnField(Symbol),
    /// The record that is being built.
    OwnRecord,
    /// The most significant first.
    Bits(Box<[Expression]>),
    List(Box<[Expression]>, Option<Box<WrittenType>>),
    /// The operator, then the arguments.
    Dag(Box<[(Expression, Option<Name>)]>),
    /// `0...3, 7`, which is a list of integers.
    Ranges(Box<[(Expression, Option<Expression>)]>),
    Instance(Box<Instantiation>),
    Field(Box<Expression>, Name),
    /// `list[index]` or `list[ranges]`
    Index(Box<[Expression; 2]>),
    /// `value{ranges}`
    SelectBits(Box<[Expression; 2]>),
    Paste(Box<[Expression]>),
    /// `!name<type>(operands)`
    Operator(Operator, Option<Box<WrittenType>>, Box<[Expression]>),
    /// Put in where only the value can tell whether it has the type.
    Convert(Box<Expression>, Type),
}
