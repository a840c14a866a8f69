//! Which types of an op follow from which.

use foldry_dsl::Def;

use super::{Arity, Modelled, Op, Place, Snippet};

/// The type of `target` is that of `source`, after `transform` if there is one.
pub(crate) struct Relation {
    pub source: Place,
    pub target: Place,
    pub transform: Option<Snippet>,
}

/// How to get the type of `target` from what is known at the start.
#[derive(Clone)]
pub(crate) struct TypeRule {
    pub target: Place,
    pub origin: TypeOrigin,
    /// Applied in order.
    pub transforms: Vec<Snippet>,
}

#[derive(Clone)]
pub(crate) enum TypeOrigin {
    Place(Place),
    Fixed(Snippet),
}

pub(super) fn relations(op: &Op) -> Modelled<Vec<Relation>> {
    let mut relations = Vec::new();
    for def in op.traits.iter() {
        let equal: Vec<Place> = match def.name() {
            "SameOperandsAndResultType" => {
                op.places().filter(|place| matches!(place, Place::Operand(_) | Place::Result(_))).collect()
            }
            "SameTypeOperands" => (0..op.operands.len()).map(Place::Operand).collect(),
            _ if def.is_a("AllTypesMatch") && matched_lists(op, def).is_none() => named_members(op, def)?,
            _ => Vec::new(),
        };
        relations.extend(equalities(&equal));
        if def.is_a("TypesMatchWith") && !def.is_a("RangedTypesMatchWith") {
            relations.push(transformed(op, def)?);
        }
        if def.name() == "FirstAttrDerivedResultType" && !op.attributes.is_empty() {
            let from_first =
                |index| Relation { source: Place::Attribute(0), target: Place::Result(index), transform: None };
            relations.extend((0..op.results.len()).map(from_first));
        }
    }
    // A member that may be empty tells a type only when it is not, so the others are tried first.
    relations.sort_by_key(|relation| op.member(relation.source).arity != Arity::One);
    Ok(relations)
}

fn named_members(op: &Op, def: Def) -> Modelled<Vec<Place>> {
    def.field("values").items().map(|name| op.find(name.text(), name.span())).collect()
}

fn equalities(places: &[Place]) -> impl Iterator<Item = Relation> {
    let pairs = places.iter().flat_map(|&source| places.iter().map(move |&target| (source, target)));
    pairs.filter(|(source, target)| source != target).map(|(source, target)| Relation {
        source,
        target,
        transform: None,
    })
}

/// The members of an `AllTypesMatch` that names several, all variadic. Their types then match position by position.
pub(crate) fn matched_lists(op: &Op, def: Def) -> Option<Vec<Place>> {
    let places = def.is_a("AllTypesMatch").then(|| named_members(op, def))?.ok()?;
    (places.len() > 1 && places.iter().all(|&place| op.member(place).arity == Arity::Variadic)).then_some(places)
}

fn transformed(op: &Op, def: Def) -> Modelled<Relation> {
    let find = |field| op.find(def.field(field).text(), def.field(field).span());
    Ok(Relation { source: find("lhs")?, target: find("rhs")?, transform: Some(Snippet::new(def.field("transformer"))) })
}

/// The relations that give all the types of their targets: by a transform, or as those of their sources.
pub(super) fn ranged_relations(op: &Op) -> Modelled<Vec<Relation>> {
    let is_ranged = |def: &Def| def.is_a("RangedTypesMatchWith") || def.is_a("ShapedTypeMatchesElementCountAndTypes");
    let mut relations =
        op.traits.iter().filter(is_ranged).map(|def| transformed(op, def)).collect::<Modelled<Vec<_>>>()?;
    op.traits.iter().filter_map(|def| matched_lists(op, def)).for_each(|lists| relations.extend(equalities(&lists)));
    Ok(relations)
}

/// A rule for each operand and result whose type follows from the attributes and the `known` members.
pub(super) fn resolve(op: &Op, known: impl Fn(Place) -> bool) -> Vec<TypeRule> {
    let is_known = |place| matches!(place, Place::Attribute(_)) || known(place);
    let is_open = |place| match place {
        Place::Operand(_) => !known(place),
        Place::Result(_) => !known(place) && op.member(place).arity == Arity::One,
        _ => false,
    };
    let fixed = |target| {
        let builder = Snippet::optional(op.member(target).constraint.field("builderCall"))?;
        Some(TypeRule { target, origin: TypeOrigin::Fixed(builder), transforms: Vec::new() })
    };
    let mut rules: Vec<TypeRule> = op.places().filter(|&place| is_open(place)).filter_map(fixed).collect();
    let extend = |rules: &[TypeRule], Relation { source, target, transform }: &Relation| {
        let rule_of = |place| rules.iter().find(|rule| rule.target == place);
        if !is_open(*target) || rule_of(*target).is_some() {
            return None;
        }
        let direct = TypeRule { target: *target, origin: TypeOrigin::Place(*source), transforms: Vec::new() };
        let mut rule =
            if is_known(*source) { direct } else { TypeRule { target: *target, ..rule_of(*source)?.clone() } };
        rule.transforms.extend(transform.clone());
        Some(rule)
    };
    while let Some(rule) = op.relations.iter().find_map(|relation| extend(&rules, relation)) {
        rules.push(rule);
    }
    rules
}

pub(super) fn derive_results(op: &Op) -> Option<Vec<TypeRule>> {
    let rules = resolve(op, |place| matches!(place, Place::Operand(_)));
    (0..op.results.len()).map(|index| rules.iter().find(|rule| rule.target == Place::Result(index)).cloned()).collect()
}
