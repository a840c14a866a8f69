//! Rules, lowered to a plan: tests that change nothing, then actions that cannot fail.

mod result;
mod source;

use std::rc::Rc;

use foldry_dsl::{DagView, Def, Diagnostic, Span, View, nearest};
use proc_macro2::Ident;

use super::{Model, Modelled, Op, Predicate, Snippet, identifier, sift};

pub(crate) struct Rule<'r> {
    pub def: Def<'r>,
    pub rust: Ident,
    pub root: Rc<Op<'r>>,
    pub benefit: i32,
    /// How many ops deep the source goes.
    pub depth: usize,
    pub set: &'r str,
    /// The ways in which the root can match, each with a need for its first few operands.
    pub needs: Vec<Vec<Need<'r>>>,
    pub variables: Vec<Variable<'r>>,
    pub tests: Vec<Test<'r>>,
    /// The matched ops but the root, whose locations the new ops get too.
    pub matched: Vec<VariableId>,
    pub actions: Vec<Action<'r>>,
    /// The values that replace the root's results.
    pub replacement: Vec<Term<'r>>,
}

#[derive(Clone)]
pub(crate) enum Need<'r> {
    Any,
    Constant,
    Op(Rc<Op<'r>>),
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) struct VariableId(pub usize);

impl VariableId {
    pub const ROOT: Self = Self(0);
}

pub(crate) struct Variable<'r> {
    /// Its name in the rule, or a word for what it holds.
    pub hint: &'r str,
    pub kind: Kind<'r>,
}

/// What a variable holds.
#[derive(Clone)]
pub(crate) enum Kind<'r> {
    Value,
    /// A variadic or optional operand.
    Values,
    Attribute,
    OptionalAttribute,
    Op(Rc<Op<'r>>),
    /// Whatever some Rust gives.
    Native,
}

/// Something that a test or an action uses.
#[derive(Clone)]
pub(crate) enum Term<'r> {
    /// An op stands for its results.
    Variable(VariableId),
    /// One group of results of an op.
    Result(VariableId, usize),
    /// A `ConstantAttr`.
    Attribute(Def<'r>),
    /// A type that its constraint can make.
    Type(Snippet),
    TypeOf(Box<Term<'r>>),
    List(Vec<Term<'r>>),
}

/// A step of matching. Those with `into` define a variable.
pub(crate) enum Test<'r> {
    Operand {
        into: VariableId,
        op: VariableId,
        group: usize,
    },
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
    /// All that follows is tried with both orders.
    Either {
        into: [VariableId; 2],
        values: [VariableId; 2],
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
    /// `subject` is the predicate's `$_self`.
    Holds {
        predicate: Predicate,
        subject: Option<Term<'r>>,
        arguments: Vec<Term<'r>>,
    },
    Compute {
        into: VariableId,
        code: Snippet,
        arguments: Vec<Term<'r>>,
    },
    /// Some op can make a constant of this attribute.
    PlanConstant {
        into: VariableId,
        value: Term<'r>,
        ty: Option<Term<'r>>,
    },
    /// A value that is to replace a result is not the root's own, as it may be in a graph region.
    NotFromRoot(Term<'r>),
}

pub(crate) enum Action<'r> {
    /// There is an argument for each of the op's, but for omitted attributes at the end.
    Create {
        into: VariableId,
        op: Rc<Op<'r>>,
        arguments: Vec<Term<'r>>,
        types: ResultTypes<'r>,
    },
    Constant {
        into: VariableId,
        plan: VariableId,
    },
    Call {
        into: VariableId,
        code: Snippet,
        arguments: Vec<Term<'r>>,
    },
}

pub(crate) enum ResultTypes<'r> {
    Inferred,
    Given(Vec<Term<'r>>),
    /// Those of the root's results from this position on.
    OfRoot(usize),
}

type Label<'r> = Option<(&'r str, Span)>;

/// The state of lowering one rule.
struct Lowering<'a, 'r> {
    model: &'a Model<'r>,
    rule: Rule<'r>,
    names: Vec<(&'r str, Term<'r>)>,
}

pub(super) fn rules<'r>(
    model: &Model<'r>,
    defs: impl Iterator<Item = Def<'r>>,
    mistakes: &mut Vec<Diagnostic>,
) -> Vec<Rule<'r>> {
    let mut anonymous = 0..;
    let rule = |def: Def<'r>| match def.is_anonymous().then(|| anonymous.next()).flatten() {
        Some(number) => lower(model, def, &format!("GeneratedConvert{number}")),
        None => lower(model, def, def.name()),
    };
    sift(defs.map(rule), mistakes)
}

fn dag(value: View<'_>) -> Modelled<DagView<'_>> {
    value.as_dag().ok_or_else(|| Diagnostic::error(value.span(), "expected a dag"))
}

/// The record that is the operator of a dag.
fn operator(dag: DagView<'_>) -> Modelled<Def<'_>> {
    let (operator, _) = dag.operator();
    operator.as_def().ok_or_else(|| Diagnostic::error(operator.span(), "expected an op or a directive"))
}

/// The value as a dag, if its operator is the directive of this name.
fn directive<'r>(value: View<'r>, name: &str) -> Option<DagView<'r>> {
    value.as_dag().filter(|&dag| operator(dag).is_ok_and(|def| def.name() == name))
}

fn find_op<'r>(model: &Model<'r>, dag: DagView<'r>) -> Modelled<Rc<Op<'r>>> {
    let def = operator(dag)?;
    let problem = if def.is_a("Op") { "has a mistake in its definition" } else { "is not an op" };
    model
        .ops_by_record
        .get(&def.id())
        .cloned()
        .ok_or_else(|| Diagnostic::error(dag.operator().0.span(), format!("'{}' {problem}", def.name())))
}

/// Fails unless an op is given its arguments, but for attributes at the end that may be omitted.
fn check_argument_count(op: &Op, given: usize, span: Span) -> Modelled<()> {
    let may_omit =
        |place: &super::Place| matches!(place, super::Place::Attribute(_)) && op.member(*place).may_be_omitted();
    if op.arguments.get(given..).is_some_and(|rest| rest.iter().all(may_omit)) {
        return Ok(());
    }
    Err(Diagnostic::error(span, format!("'{}' takes {} arguments, but {given} are given", op.name, op.arguments.len())))
}

fn lower<'r>(model: &Model<'r>, def: Def<'r>, name: &str) -> Modelled<Rule<'r>> {
    let source = dag(def.field("sourcePattern"))?;
    let root = find_op(model, source)?;
    let delta =
        dag(def.field("benefitDelta"))?.arguments().next().and_then(|(delta, _)| i32::try_from(delta.as_int()?).ok());
    let rule = Rule {
        def,
        rust: identifier(name, def.span())?,
        benefit: delta
            .ok_or_else(|| Diagnostic::error(def.field("benefitDelta").span(), "expected '(addBenefit N)'"))?,
        depth: 0,
        set: def.field("ruleSet").text(),
        needs: Vec::new(),
        variables: vec![Variable { hint: "root", kind: Kind::Op(root.clone()) }],
        root,
        tests: Vec::new(),
        matched: Vec::new(),
        actions: Vec::new(),
        replacement: Vec::new(),
    };
    let mut lowering = Lowering { model, rule, names: Vec::new() };
    lowering.rule.needs = lowering.source_op(source, VariableId::ROOT, 1)?;
    def.field("constraints").items().try_for_each(|constraint| lowering.constraint(dag(constraint)?))?;
    lowering.results(def.field("resultPatterns"))?;
    Ok(lowering.rule)
}

impl<'r> Lowering<'_, 'r> {
    fn variable(&mut self, label: Label<'r>, hint: &'r str, kind: Kind<'r>) -> VariableId {
        let hint = label.map(|(name, _)| name).filter(|&name| name != "_").unwrap_or(hint);
        self.rule.variables.push(Variable { hint, kind });
        VariableId(self.rule.variables.len() - 1)
    }

    fn kind(&self, variable: VariableId) -> &Kind<'r> {
        &self.rule.variables[variable.0].kind
    }

    /// Gives a term a name. A name that is repeated asks for equal things.
    fn bind(&mut self, label: Label<'r>, term: Term<'r>) {
        let Some((name, _)) = label.filter(|&(name, _)| name != "_") else { return };
        match self.names.iter().find(|(known, _)| *known == name) {
            Some((_, earlier)) => self.rule.tests.push(Test::Equal(earlier.clone(), term)),
            None => self.names.push((name, term)),
        }
    }

    /// What `$name` or `$name__N` stands for.
    fn lookup(&self, (name, span): (&str, Span)) -> Modelled<Term<'r>> {
        let find = |name: &str| self.names.iter().find(|(known, _)| *known == name).map(|(_, term)| term.clone());
        if let Some((stem, index)) = name.rsplit_once("__")
            && let (Some(Term::Variable(variable)), Ok(index)) = (find(stem), index.parse())
            && let Kind::Op(op) = self.kind(variable)
        {
            let missing = || Diagnostic::error(span, format!("'{}' has no result {index}", op.name));
            return (index < op.results.len()).then_some(Term::Result(variable, index)).ok_or_else(missing);
        }
        find(name).ok_or_else(|| {
            let hint = nearest(name, self.names.iter().map(|&(known, _)| known));
            Diagnostic::error(span, format!("'${name}' is not bound{hint}"))
        })
    }
}
