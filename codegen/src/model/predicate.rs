//! Predicates and constraints.

use foldry_dsl::{Def, Diagnostic, Span, View};

use super::{Modelled, Snippet};

#[derive(Clone, Debug)]
pub(crate) enum Predicate {
    Leaf(Snippet),
    All(Vec<Predicate>),
    Any(Vec<Predicate>),
    Not(Box<Predicate>),
}

/// How deeply predicates may nest, and how long the Rust of one may be. Both can double with each definition.
const MAX_DEPTH: usize = 128;
const MAX_LENGTH: usize = 1 << 20;

fn too_long(span: Span) -> Diagnostic {
    Diagnostic::error(
        span,
        format!("this predicate is longer than {MAX_LENGTH} bytes or deeper than {MAX_DEPTH} levels"),
    )
}

impl Predicate {
    pub fn new(value: View) -> Modelled<Self> {
        Self::read(value, value.span(), 0, &mut { MAX_LENGTH })
    }

    /// Each part takes its length from `budget`.
    fn read(value: View, root: Span, depth: usize, budget: &mut usize) -> Modelled<Self> {
        let def = value.as_def().ok_or_else(|| Diagnostic::error(value.span(), "expected a predicate"))?;
        let length: usize = ["predExpr", "prefix", "suffix"].iter().map(|field| def.field(field).text().len()).sum();
        *budget = budget.checked_sub(length + 16).filter(|_| depth <= MAX_DEPTH).ok_or_else(|| too_long(root))?;
        if def.is_a("CPred") {
            return Ok(Self::Leaf(Snippet::new(def.field("predExpr"))));
        }
        let children = def.field("children").items().map(|child| Self::read(child, root, depth + 1, budget));
        let children = children.collect::<Modelled<Vec<_>>>()?;
        if def.is_a("Or") {
            return Ok(Self::Any(children));
        }
        let mut all = Self::All(children);
        if def.is_a("SubstLeaves") {
            let (pattern, replacement) = (def.field("pattern").text(), def.field("replacement").text());
            let growth = all.text().matches(pattern).count().saturating_mul(replacement.len());
            *budget = budget.checked_sub(growth).ok_or_else(|| too_long(root))?;
            all.substitute(pattern, replacement);
        }
        if def.is_a("Concat") {
            let text = format!("{}{}{}", def.field("prefix").text(), all.text(), def.field("suffix").text());
            // A mistake is likelier in what is wrapped than in the wrapping.
            return Ok(Self::Leaf(Snippet { text, span: all.last_span().unwrap_or(value.span()) }));
        }
        Ok(if def.is_a("Neg") { Self::Not(all.into()) } else { all })
    }

    /// The whole as one expression.
    fn text(&self) -> String {
        let joined = |children: &[Self], operator, neutral: &str| match children {
            [] => neutral.to_owned(),
            [only] => only.text(),
            _ => format!("({})", children.iter().map(Self::text).collect::<Vec<_>>().join(operator)),
        };
        match self {
            Self::Leaf(snippet) if snippet.text.contains("//") => format!("({{{}\n}})", snippet.text),
            Self::Leaf(snippet) if snippet.text.contains(';') => format!("({{{}}})", snippet.text),
            Self::Leaf(snippet) => format!("({})", snippet.text),
            Self::All(children) => joined(children, " && ", "true"),
            Self::Any(children) => joined(children, " || ", "false"),
            Self::Not(child) => format!("!{}", child.text()),
        }
    }

    /// Whether it holds of an attribute that is not there, by way of `IsNullAttr`.
    pub fn admits_absence(&self) -> bool {
        match self {
            Self::Leaf(snippet) => snippet.text == "false /* unless it is absent */",
            Self::All(children) => !children.is_empty() && children.iter().all(Self::admits_absence),
            Self::Any(children) => children.iter().any(Self::admits_absence),
            Self::Not(_) => false,
        }
    }

    /// The same, of a `$_self` that is an `Option`. It holds of `None`.
    pub fn or_absent(mut self, span: Span) -> Self {
        self.substitute("$_self", "present");
        Self::Leaf(Snippet { text: format!("$_self.is_none_or(|present| {})", self.text()), span })
    }

    fn last_span(&self) -> Option<Span> {
        match self {
            Self::Leaf(snippet) => Some(snippet.span),
            Self::All(children) | Self::Any(children) => children.last()?.last_span(),
            Self::Not(child) => child.last_span(),
        }
    }

    /// The predicate of a constraint or a trait.
    pub fn of(def: Def) -> Modelled<Self> {
        Self::new(def.field("predicate"))
    }

    fn substitute(&mut self, pattern: &str, replacement: &str) {
        match self {
            Self::Leaf(snippet) => snippet.substitute(pattern, replacement),
            Self::All(children) | Self::Any(children) => {
                children.iter_mut().for_each(|child| child.substitute(pattern, replacement))
            }
            Self::Not(child) => child.substitute(pattern, replacement),
        }
    }
}

/// What a constraint asks for, in words.
pub(crate) fn summary(constraint: Def<'_>) -> &str {
    Some(constraint.field("summary").text()).filter(|text| !text.is_empty()).unwrap_or(constraint.name())
}
