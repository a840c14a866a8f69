//! Predicates and constraints.

use foldry_dsl::{Def, Diagnostic, View};

use super::{Modelled, Snippet};

#[derive(Clone, Debug)]
pub(crate) enum Predicate {
    Leaf(Snippet),
    All(Vec<Predicate>),
    Any(Vec<Predicate>),
    Not(Box<Predicate>),
}

impl Predicate {
    pub fn new(value: View) -> Modelled<Self> {
        let def = value.as_def().ok_or_else(|| Diagnostic::error(value.span(), "expected a predicate"))?;
        if def.is_a("CPred") {
            return Ok(Self::Leaf(Snippet::new(def.field("predExpr"))));
        }
        let children = def.field("children").items().map(Self::new).collect::<Modelled<Vec<_>>>()?;
        if def.is_a("Or") {
            return Ok(Self::Any(children));
        }
        let mut all = Self::All(children);
        if def.is_a("SubstLeaves") {
            all.substitute(def.field("pattern").text(), def.field("replacement").text());
        }
        Ok(if def.is_a("Neg") { Self::Not(all.into()) } else { all })
    }

    /// The predicate of a constraint or a trait.
    pub fn of(def: Def) -> Modelled<Self> {
        Self::new(def.field("predicate"))
    }

    fn substitute(&mut self, pattern: &str, replacement: &str) {
        match self {
            Self::Leaf(snippet) => snippet.text = snippet.text.replace(pattern, replacement),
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
