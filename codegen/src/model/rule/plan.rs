//! What a rule is lowered to: variables, terms over them, tests and actions.

use std::ops::{Index, IndexMut};
use std::rc::Rc;

use foldry_dsl::{Def, Span};

use crate::model::{Arity, Member, Op, Predicate, Snippet};

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub(crate) struct VariableId(pub usize);

impl VariableId {
    pub const ROOT: Self = Self(0);
}

pub(crate) struct Variable<'r> {
    /// Its name in the rule, or a word for what it holds.
    pub hint: &'r str,
    /// What an explanation calls it.
    pub subject: String,
    pub kind: Kind<'r>,
    /// How many ops deep in the source it is found, or `None` if an action makes it.
    pub level: Option<usize>,
    /// An earlier variable that holds the same thing once the rule has matched.
    pub same_as: Option<VariableId>,
    /// The attribute constraints that it is known to meet.
    pub bounds: Vec<Def<'r>>,
}

/// What a variable holds.
#[derive(Clone)]
pub(crate) enum Kind<'r> {
    Value,
    /// A variadic or optional group of operands of an op. It is read where it is used, and never stored.
    Range(VariableId, usize),
    Attribute,
    OptionalAttribute,
    Op(Rc<Op<'r>>),
    /// Whatever some Rust gives.
    Native,
}

#[derive(Default)]
pub(crate) struct Variables<'r>(pub Vec<Variable<'r>>);

impl<'r> Index<VariableId> for Variables<'r> {
    type Output = Variable<'r>;

    fn index(&self, id: VariableId) -> &Variable<'r> {
        &self.0[id.0]
    }
}

impl<'r> IndexMut<VariableId> for Variables<'r> {
    fn index_mut(&mut self, id: VariableId) -> &mut Variable<'r> {
        &mut self.0[id.0]
    }
}

/// Something that a test or an action uses.
#[derive(Clone)]
pub(crate) enum Term<'r> {
    /// An op stands for its results, or for itself if it has none.
    Variable(VariableId),
    /// One group of results of an op.
    Result(VariableId, usize),
    /// The attribute of a kind for a Rust value.
    Attribute(Def<'r>, Snippet),
    /// No value, or no attribute.
    Absent,
    /// The Rust that makes a type, and its constraint if it has one.
    Type(Snippet, Option<Def<'r>>),
    TypeOf(Box<Term<'r>>),
    /// The value of a range that is known to have one.
    Only(Box<Term<'r>>),
    /// Values and ranges, spliced into one range.
    List(Vec<Term<'r>>),
    /// What is left of a mistake. It fits everywhere, so that it causes no more messages.
    Invalid,
}

/// A term, and where it is written.
#[derive(Clone)]
pub(crate) struct Argument<'r> {
    pub term: Term<'r>,
    pub span: Span,
}

/// A number of values: so many, and those of some matched ranges.
#[derive(Default)]
pub(crate) struct Extent<'r> {
    pub fixed: usize,
    pub ranges: Vec<Term<'r>>,
}

/// What a term gives.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Sort {
    Value,
    Values,
    Attribute,
    OptionalAttribute,
    Type,
    Types,
    /// An op without results.
    Op,
    Absent,
    /// Only rustc can tell.
    Unknown,
}

impl Sort {
    fn of_members(members: &[Member]) -> Self {
        match members {
            [] => Self::Op,
            [only] if only.arity == Arity::One => Self::Value,
            _ => Self::Values,
        }
    }

    pub fn is_attribute(self) -> bool {
        matches!(self, Self::Attribute | Self::OptionalAttribute)
    }

    pub fn in_words(self) -> &'static str {
        match self {
            Self::Value => "a value",
            Self::Values => "a range of values",
            Self::Attribute | Self::OptionalAttribute => "an attribute",
            Self::Type => "a type",
            Self::Types => "a range of types",
            Self::Op => "an op without results",
            Self::Absent => "absent",
            Self::Unknown => "computed",
        }
    }
}

impl<'r> Variables<'r> {
    /// The kind of the op in a variable.
    pub fn op(&self, variable: VariableId) -> Option<&Rc<Op<'r>>> {
        if let Kind::Op(op) = &self[variable].kind { Some(op) } else { None }
    }

    /// The first of the variables that hold the same thing.
    pub fn canonical(&self, variable: VariableId) -> VariableId {
        std::iter::successors(Some(variable), |&variable| self[variable].same_as).last().unwrap_or(variable)
    }

    pub fn sort(&self, term: &Term) -> Sort {
        match *term {
            Term::Variable(variable) => match &self[variable].kind {
                Kind::Value => Sort::Value,
                Kind::Range(..) => Sort::Values,
                Kind::Attribute => Sort::Attribute,
                Kind::OptionalAttribute => Sort::OptionalAttribute,
                Kind::Op(op) => Sort::of_members(&op.results),
                Kind::Native => Sort::Unknown,
            },
            Term::Result(op, group) => {
                self.op(op).and_then(|op| op.results.get(group..=group)).map_or(Sort::Unknown, Sort::of_members)
            }
            Term::Attribute(..) => Sort::Attribute,
            Term::Absent => Sort::Absent,
            Term::Type(..) => Sort::Type,
            Term::TypeOf(ref inner) if self.sort(inner) == Sort::Values => Sort::Types,
            Term::TypeOf(_) => Sort::Type,
            Term::Only(_) => Sort::Value,
            Term::List(_) => Sort::Values,
            Term::Invalid => Sort::Unknown,
        }
    }

    /// How many values or types a term gives, if that is always the same.
    pub fn count(&self, term: &Term) -> Option<usize> {
        match (term, self.sort(term)) {
            (_, Sort::Value | Sort::Type) => Some(1),
            (_, Sort::Absent | Sort::Op) => Some(0),
            (Term::TypeOf(inner), _) => self.count(inner),
            (Term::List(items), _) => items.iter().map(|item| self.count(item)).sum(),
            (&Term::Variable(op), _) => {
                self.op(op)?.results.iter().map(|result| (result.arity == Arity::One).then_some(1)).sum()
            }
            _ => None,
        }
    }

    /// Whether a test can use the term.
    pub fn is_matched(&self, term: &Term) -> bool {
        !term.mentions(&|variable| self[variable].level.is_none())
    }
}

impl Term<'_> {
    pub fn mentions(&self, is_wanted: &dyn Fn(VariableId) -> bool) -> bool {
        match self {
            Self::Variable(variable) | Self::Result(variable, _) => is_wanted(*variable),
            Self::TypeOf(inner) | Self::Only(inner) => inner.mentions(is_wanted),
            Self::List(items) => items.iter().any(|item| item.mentions(is_wanted)),
            Self::Attribute(..) | Self::Absent | Self::Type(..) | Self::Invalid => false,
        }
    }
}

/// A step of matching.
pub(crate) struct Test<'r> {
    pub step: Step<'r>,
    /// `None` if it holds in every valid program.
    pub demand: Option<Demand>,
}

/// How an explanation shows a test that fails.
pub(crate) struct Demand {
    pub span: Span,
    pub subject: String,
    pub wants: String,
}

/// What a test does. Those with `into` define variables.
pub(crate) enum Step<'r> {
    Operand {
        into: VariableId,
        op: VariableId,
        group: usize,
    },
    /// The attribute in a slot, or its default.
    Attribute {
        into: VariableId,
        op: VariableId,
        slot: usize,
    },
    /// The range has as many values as there are variables.
    Unpack {
        into: Vec<VariableId>,
        range: VariableId,
    },
    /// All that follows is tried with each order of the values.
    Permute {
        into: Vec<VariableId>,
        values: Vec<VariableId>,
    },
    DefinedBy {
        into: VariableId,
        value: VariableId,
    },
    Constant {
        into: VariableId,
        value: VariableId,
    },
    Present {
        into: VariableId,
        optional: VariableId,
    },
    /// The attribute in a slot is absent or has its default.
    Omitted {
        op: VariableId,
        slot: usize,
    },
    Equal(Term<'r>, Term<'r>),
    SameOp(VariableId, VariableId),
    /// The term gives this many values.
    Count(Term<'r>, Extent<'r>),
    NotEmpty(Term<'r>),
    /// `subject` is the predicate's `$_self`. If that gives many types, each is tested.
    Holds {
        constraint: Def<'r>,
        predicate: Predicate,
        subject: Option<Term<'r>>,
        arguments: Vec<Term<'r>>,
    },
    /// Rust that gives an `Option`, or a `bool` if there are no variables. `value` is the operand that it matches.
    Compute {
        into: Vec<VariableId>,
        code: Snippet,
        value: Option<VariableId>,
        arguments: Vec<Term<'r>>,
    },
    /// Some op can make a constant of this attribute.
    PlanConstant {
        into: VariableId,
        value: Term<'r>,
        ty: Term<'r>,
    },
    /// A value that is to replace a result is not the root's own, as it may be in a graph region.
    NotFromRoot(Term<'r>),
}

pub(crate) enum Action<'r> {
    Create(VariableId, Creation<'r>),
    Constant { into: VariableId, plan: VariableId },
    Call { into: Vec<VariableId>, code: Snippet, arguments: Vec<Term<'r>> },
}

pub(crate) struct Creation<'r> {
    pub op: Rc<Op<'r>>,
    pub span: Span,
    /// One for each group.
    pub operands: Vec<Argument<'r>>,
    /// One for each slot, but for those at the end that are left out.
    pub attributes: Vec<Argument<'r>>,
    pub types: ResultTypes<'r>,
    pub location: Option<NewLocation<'r>>,
}

pub(crate) enum ResultTypes<'r> {
    Inferred,
    Given(Vec<Argument<'r>>),
    /// Those of the root's groups of results from this one on, unless the op infers its own.
    OfRoot(usize),
}

/// A `location` directive.
#[derive(Default)]
pub(crate) struct NewLocation<'r> {
    pub name: Option<&'r str>,
    /// Ops and values.
    pub parts: Vec<Term<'r>>,
}
