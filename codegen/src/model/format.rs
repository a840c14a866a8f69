//! The `assemblyFormat` of an op, with its names resolved.

use foldry_dsl::{Span, nearest};

use super::format_text::{Node, Term, read_format};
use super::{Blank, Group, Modelled, Op, Place, Relation, Snippet, TypeRule, ranged_relations, resolve};

const DIRECTIVES: &[&str] = &[
    "attr-dict",
    "attr-dict-with-keyword",
    "custom",
    "functional-type",
    "oilist",
    "operands",
    "prop-dict",
    "qualified",
    "regions",
    "successors",
    "type",
];

pub(crate) struct Format<'r> {
    pub span: Span,
    pub elements: Vec<Element<'r>>,
    /// The types that the text leaves out.
    pub inferred: Vec<TypeRule>,
    /// The lists of types that the text leaves out.
    pub ranged: Vec<Relation>,
}

pub(crate) struct Element<'r> {
    pub span: Span,
    pub kind: ElementKind<'r>,
}

pub(crate) enum ElementKind<'r> {
    Literal(&'r str),
    Blank(Blank),
    Member {
        place: Place,
        is_qualified: bool,
    },
    Operands,
    Regions,
    Successors,
    Type {
        of: Typed,
        is_qualified: bool,
    },
    FunctionalType(Typed, Typed),
    Dictionary {
        keyword: bool,
    },
    Properties,
    Optional(Group<Element<'r>>),
    Clauses(Vec<Vec<Element<'r>>>),
    Custom(&'r str, Vec<Element<'r>>),
    /// Only among the arguments of a custom directive.
    Reference(Box<Element<'r>>),
    /// Only among the arguments of a custom directive.
    Rust(Snippet),
}

/// What a type directive is about.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Typed {
    Member(Place),
    Operands,
    Results,
}

impl Typed {
    fn covers(self, place: Place) -> bool {
        matches!((self, place), (Self::Operands, Place::Operand(_)) | (Self::Results, Place::Result(_)))
            || self == Self::Member(place)
    }
}

impl<'r> Element<'r> {
    /// It and what is inside it, in the order of the text. What a reference refers to is not inside it.
    pub fn flattened(&self) -> Vec<&Self> {
        let inner: Vec<&Self> = match &self.kind {
            ElementKind::Optional(group) => group.then.iter().chain(&group.otherwise).collect(),
            ElementKind::Clauses(clauses) => clauses.iter().flatten().collect(),
            ElementKind::Custom(_, arguments) => arguments.iter().collect(),
            _ => Vec::new(),
        };
        [self].into_iter().chain(inner.into_iter().flat_map(Self::flattened)).collect()
    }

    /// The one member that it, or its type, stands for.
    pub fn subject(&self) -> Option<Place> {
        match self.kind {
            ElementKind::Member { place, .. } | ElementKind::Type { of: Typed::Member(place), .. } => Some(place),
            _ => None,
        }
    }

    pub fn shows(&self, member: Place) -> bool {
        match (&self.kind, member) {
            (ElementKind::Member { place, .. }, _) => *place == member,
            (ElementKind::Operands, Place::Operand(_))
            | (ElementKind::Regions, Place::Region(_))
            | (ElementKind::Successors, Place::Successor(_)) => true,
            _ => false,
        }
    }

    pub fn shows_type(&self, place: Place) -> bool {
        match self.kind {
            ElementKind::Type { of, .. } => of.covers(place),
            ElementKind::FunctionalType(inputs, results) => inputs.covers(place) || results.covers(place),
            _ => false,
        }
    }
}

impl<'r> Format<'r> {
    pub(super) fn new(op: &Op<'r>) -> Modelled<Self> {
        let text = op.def.field("assemblyFormat");
        let elements = elements(op, &read_format(text)?)?;
        let flat: Vec<&Element> = elements.iter().flat_map(Element::flattened).collect();
        let is_shown = |place| flat.iter().any(|element| element.shows_type(place));
        let mut ranged = ranged_relations(op)?;
        ranged.retain(|relation| !is_shown(relation.target));
        let mut inferred = resolve(op, is_shown);
        inferred.retain(|rule| ranged.iter().all(|relation| relation.target != rule.target));
        ranged.retain(|Relation { source, .. }| {
            matches!(source, Place::Attribute(_))
                || is_shown(*source)
                || inferred.iter().any(|rule| rule.target == *source)
        });
        ranged.sort_by_key(|relation| op.places().position(|place| place == relation.target));
        ranged.dedup_by_key(|relation| relation.target);
        Ok(Self { span: text.span(), elements, inferred, ranged })
    }

    /// Every element at any depth, in the order of the text.
    pub fn flattened(&self) -> Vec<&Element<'r>> {
        self.elements.iter().flat_map(Element::flattened).collect()
    }
}

fn elements<'r>(op: &Op, nodes: &[Node<'r>]) -> Modelled<Vec<Element<'r>>> {
    nodes.iter().map(|node| element(op, node)).collect()
}

fn element<'r>(op: &Op, node: &Node<'r>) -> Modelled<Element<'r>> {
    let kind = match &node.term {
        &Term::Literal(text) => ElementKind::Literal(text),
        &Term::Blank(blank) => ElementKind::Blank(blank),
        Term::Variable(name) => match op.find(name, node.span)? {
            Place::Result(_) => return node.error("a result can only stand in a type directive"),
            place => ElementKind::Member { place, is_qualified: false },
        },
        Term::Directive(word, arguments) => directive(op, node, word, arguments)?,
        Term::Custom(name, arguments) => {
            ElementKind::Custom(name, arguments.iter().map(|node| argument(op, node)).collect::<Modelled<_>>()?)
        }
        Term::Group(group) => ElementKind::Optional(group.try_map(|node| element(op, node))?),
        Term::Clauses(clauses) => {
            ElementKind::Clauses(clauses.iter().map(|clause| elements(op, clause)).collect::<Modelled<_>>()?)
        }
        Term::Rust(_) => return node.error("a string can only be an argument of a custom directive"),
    };
    Ok(Element { span: node.span, kind })
}

fn directive<'r>(op: &Op, node: &Node, word: &str, arguments: &[Node<'r>]) -> Modelled<ElementKind<'r>> {
    Ok(match (word, arguments) {
        ("operands", _) => ElementKind::Operands,
        ("regions", _) => ElementKind::Regions,
        ("successors", _) => ElementKind::Successors,
        ("attr-dict", _) => ElementKind::Dictionary { keyword: false },
        ("attr-dict-with-keyword", _) => ElementKind::Dictionary { keyword: true },
        ("prop-dict", _) => ElementKind::Properties,
        ("type", [of]) => ElementKind::Type { of: typed(op, of)?, is_qualified: false },
        ("functional-type", [inputs, results]) => ElementKind::FunctionalType(typed(op, inputs)?, typed(op, results)?),
        ("qualified", [inner]) => match element(op, inner)?.kind {
            ElementKind::Type { of, .. } => ElementKind::Type { of, is_qualified: true },
            ElementKind::Member { place: place @ Place::Attribute(_), .. } => {
                ElementKind::Member { place, is_qualified: true }
            }
            _ => return inner.error("only a type or an attribute can be qualified"),
        },
        ("type" | "qualified", _) => return node.error(format!("'{word}' takes one argument")),
        ("functional-type", _) => return node.error("'functional-type' takes two arguments"),
        ("results", _) => return node.error("'results' can only stand in a type directive"),
        ("ref", _) => return node.error("'ref' can only be an argument of a custom directive"),
        _ => return node.error(format!("there is no directive '{word}'{}", nearest(word, DIRECTIVES.iter().copied()))),
    })
}

fn typed(op: &Op, node: &Node) -> Modelled<Typed> {
    match node.term {
        Term::Directive("operands", _) => Ok(Typed::Operands),
        Term::Directive("results", _) => Ok(Typed::Results),
        Term::Variable(name) if let place @ (Place::Operand(_) | Place::Result(_)) = op.find(name, node.span)? => {
            Ok(Typed::Member(place))
        }
        _ => node.error("expected an operand or a result"),
    }
}

fn argument<'r>(op: &Op, node: &Node<'r>) -> Modelled<Element<'r>> {
    let plain = |node| match element(op, node)? {
        element if element.subject().is_some() => Ok(element),
        _ => node.error("expected a variable, or the type of one"),
    };
    let kind = match &node.term {
        Term::Rust(code) => ElementKind::Rust(code.clone()),
        Term::Directive("ref", inner) if let [inner] = &inner[..] => ElementKind::Reference(plain(inner)?.into()),
        Term::Directive("attr-dict", _) => ElementKind::Dictionary { keyword: false },
        _ => return plain(node),
    };
    Ok(Element { span: node.span, kind })
}
