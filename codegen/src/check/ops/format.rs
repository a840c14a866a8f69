//! Why text in an op's format could not be read back.

use foldry_dsl::Diagnostic;

use crate::model::{Arity, Element, ElementKind, Format, Group, Op, Place, Typed};

pub(super) fn check(op: &Op, format: &Format) -> Vec<Diagnostic> {
    let mut checker = Checker { op, mistakes: Vec::new() };
    let flat = format.flattened();
    checker.coverage(format, &flat);
    checker.references(&flat);
    checker.sequence(&format.elements, &[]);
    checker.absences(&format.elements);
    checker.mistakes
}

struct Checker<'a, 'r> {
    op: &'a Op<'r>,
    mistakes: Vec<Diagnostic>,
}

/// What may come next in the text: an element, and the elements after it in its own list.
type Next<'a, 'r> = &'a [Element<'r>];

impl Checker<'_, '_> {
    fn report(&mut self, element: &Element, message: impl Into<String>) {
        self.mistakes.push(Diagnostic::error(element.span, message));
    }

    /// Everything that the op is made of is in the text once, or follows from it.
    fn coverage(&mut self, format: &Format, flat: &[&Element]) {
        let op = self.op;
        let mut missing = Vec::new();
        let mut dictionaries = flat.iter().filter(|element| matches!(element.kind, ElementKind::Dictionary { .. }));
        missing.extend(dictionaries.next().is_none().then(|| "the format needs an 'attr-dict'".to_owned()));
        dictionaries.for_each(|second| self.report(second, "the format has 'attr-dict' twice"));
        for place in op.places() {
            let name = op.member(place).name;
            let mut shown = flat.iter().filter(|element| element.shows(place));
            let mut typed = flat.iter().filter(|element| element.shows_type(place));
            let is_inferred = format.inferred.iter().any(|rule| rule.target == place)
                || format.ranged.iter().any(|relation| relation.target == place);
            let what = if name.is_empty() { op.member(place).rust.to_string() } else { format!("${name}") };
            match (place, shown.next(), typed.next()) {
                (Place::Operand(_) | Place::Region(_) | Place::Successor(_), None, _) => {
                    missing.push(format!("the format leaves out '{what}'"))
                }
                (Place::Result(_), ..) if op.traits.computes_result_types() => {}
                (Place::Operand(_) | Place::Result(_), _, None) if !is_inferred => {
                    missing.push(format!("the type of '{what}' is not in the format, and follows from no trait"))
                }
                _ => {}
            }
            shown.for_each(|second| self.report(second, format!("the format shows '{what}' twice")));
            typed.for_each(|second| self.report(second, format!("the format shows the type of '{what}' twice")));
        }
        self.mistakes.extend(missing.into_iter().map(|message| Diagnostic::error(format.span, message)));
    }

    fn references(&mut self, flat: &[&Element]) {
        for (index, element) in flat.iter().enumerate() {
            let ElementKind::Custom(_, arguments) = &element.kind else { continue };
            for argument in arguments {
                let ElementKind::Reference(inner) = &argument.kind else { continue };
                let is_same = |earlier: &&Element| match inner.kind {
                    ElementKind::Member { .. } => {
                        matches!(earlier.kind, ElementKind::Member { place, .. } if inner.shows(place))
                    }
                    _ => inner.subject().is_some_and(|place| match earlier.kind {
                        ElementKind::Type { of, .. } => of == Typed::Member(place),
                        ElementKind::FunctionalType(inputs, results) => {
                            [inputs, results].contains(&Typed::Member(place))
                        }
                        _ => false,
                    }),
                };
                if !flat[..index].iter().any(is_same) {
                    self.report(inner, "'ref' needs something that the format has named before this directive");
                }
            }
        }
    }

    /// What always follows a part that may be absent must not look like the start of that part.
    fn absences(&mut self, elements: &[Element]) {
        let is_visible = |element: &&Element| !matches!(element.kind, ElementKind::Blank(_));
        let is_certain = |element: &&Element| match element.kind {
            ElementKind::Optional(ref group) => [&group.then, &group.otherwise]
                .iter()
                .all(|part| part.iter().any(|element| matches!(element.kind, ElementKind::Literal(_)))),
            ElementKind::Blank(_) | ElementKind::Clauses(_) => false,
            ElementKind::Dictionary { .. } | ElementKind::Properties => false,
            _ => element.subject().is_none_or(|place| self.op.member(place).arity == Arity::One),
        };
        let mut mistaken = Vec::new();
        for (index, element) in elements.iter().enumerate() {
            let start = match &element.kind {
                ElementKind::Optional(group) if group.otherwise.is_empty() => group.then.iter().find(is_visible),
                ElementKind::Optional(_) => None,
                _ => Some(element).filter(|element| !is_certain(element)),
            };
            let Some((start, next)) = start.zip(elements[index + 1..].iter().find(is_certain)) else { continue };
            let is_alike = match (&start.kind, &next.kind) {
                (ElementKind::Literal(left), ElementKind::Literal(right)) => left == right,
                (
                    ElementKind::Member { place: Place::Operand(_), .. },
                    ElementKind::Member { place: Place::Operand(_), .. },
                )
                | (ElementKind::Type { .. }, ElementKind::Type { .. }) => true,
                _ => false,
            };
            mistaken.extend(is_alike.then_some(next));
        }
        for next in mistaken {
            self.report(next, "this would be read as the optional part before it, where that is absent");
        }
    }

    /// Checks each of `elements` against what may follow it. `after` may follow the last.
    fn sequence<'a, 'r>(&mut self, elements: &'a [Element<'r>], after: &[Next<'a, 'r>]) {
        for (index, element) in elements.iter().enumerate() {
            let mut next = self.starts(&elements[index + 1..], after);
            match &element.kind {
                ElementKind::Optional(group) => {
                    self.group(element, group);
                    self.sequence(&group.then, &next);
                    self.sequence(&group.otherwise, &next);
                }
                ElementKind::Clauses(clauses) => {
                    for (index, clause) in clauses.iter().enumerate() {
                        self.clause(clause, &clauses[..index]);
                    }
                    next.extend(clauses.iter().map(Vec::as_slice));
                    clauses.iter().for_each(|clause| self.sequence(clause, &next));
                }
                _ => next.iter().for_each(|next| self.neighbours(element, next)),
            }
        }
    }

    /// Where the text may go on, if `elements` and then `after` are left.
    fn starts<'a, 'r>(&self, elements: &'a [Element<'r>], after: &[Next<'a, 'r>]) -> Vec<Next<'a, 'r>> {
        let mut starts = Vec::new();
        for (index, element) in elements.iter().enumerate() {
            match &element.kind {
                ElementKind::Blank(_) => {}
                ElementKind::Optional(group) => {
                    starts.extend([&group.then, &group.otherwise].into_iter().flat_map(|part| self.starts(part, &[])));
                    if !group.otherwise.is_empty() {
                        return starts;
                    }
                }
                ElementKind::Clauses(clauses) => starts.extend(clauses.iter().map(Vec::as_slice)),
                ElementKind::Dictionary { .. } | ElementKind::Properties => starts.push(&elements[index..]),
                _ => {
                    starts.push(&elements[index..]);
                    return starts;
                }
            }
        }
        starts.extend(after);
        starts
    }

    fn neighbours(&mut self, element: &Element, next: Next) {
        let is_operand =
            |element: &Element| matches!(element.kind, ElementKind::Member { place: Place::Operand(_), .. });
        let mut visible = next.iter().filter(|element| !matches!(element.kind, ElementKind::Blank(_)));
        let (Some(first), second) = (visible.next(), visible.next()) else { return };
        match (&element.kind, &first.kind) {
            (
                ElementKind::Dictionary { keyword: false },
                ElementKind::Member { place: Place::Region(_), .. } | ElementKind::Regions | ElementKind::Literal("{"),
            ) => self.report(first, "this would be read as the 'attr-dict' before it; use 'attr-dict-with-keyword'"),
            (&ElementKind::Member { place: place @ Place::Attribute(_), .. }, ElementKind::Literal(":"))
                if self.op.member(place).may_end_in_type() =>
            {
                let name = self.op.member(place).name;
                self.report(first, format!("this ':' would be read as the start of the type of '${name}'"))
            }
            (&ElementKind::Member { place: place @ Place::Operand(_), .. }, _) => {
                let member = self.op.member(place);
                let is_listed = matches!(first.kind, ElementKind::Literal(",")) && second.is_some_and(is_operand);
                if is_listed && member.arity == Arity::Variadic && member.nested_sizes().is_none() {
                    self.report(first, format!("the operand after this would be read as part of '${}'", member.name))
                }
            }
            _ => {}
        }
    }

    fn group(&mut self, element: &Element, group: &Group<Element>) {
        let anchor = group.anchor();
        let can_be_absent = |part: &&Element| part.subject().is_some_and(|place| self.can_be_absent(place));
        let is_anchor = match anchor.kind {
            ElementKind::Custom(..) => anchor.flattened().iter().any(can_be_absent),
            ElementKind::Type { of: Typed::Results, .. } | ElementKind::FunctionalType(..) => true,
            ElementKind::Operands | ElementKind::Regions | ElementKind::Successors => true,
            _ => can_be_absent(&anchor),
        };
        if !is_anchor {
            return self.report(anchor, "an anchor must be something that the op can do without");
        }
        match group.then.iter().find(|first| !matches!(first.kind, ElementKind::Blank(_))) {
            Some(Element { kind: ElementKind::Optional(_) | ElementKind::Clauses(_), .. }) | None => self.report(
                element,
                "an optional group must start with a literal, a variable, a type or a custom directive",
            ),
            Some(&Element { kind: ElementKind::Literal(text), .. }) => {
                let other = group.otherwise.iter().find(|first| !matches!(first.kind, ElementKind::Blank(_)));
                if let Some(same) = other.filter(|other| matches!(other.kind, ElementKind::Literal(it) if it == text)) {
                    self.report(same, "this would be read as the start of the first part of its group");
                }
            }
            Some(_) => {}
        }
        group.then.iter().chain(&group.otherwise).for_each(|inner| self.optional_part(inner));
    }

    fn clause(&mut self, clause: &[Element], earlier: &[Vec<Element>]) {
        let keyword = |clause: &[Element<'_>]| match clause[0].kind {
            ElementKind::Literal(text) => Some(text.to_owned()),
            _ => None,
        };
        match keyword(clause) {
            None => self.report(&clause[0], "a clause must start with a literal"),
            same if earlier.iter().any(|other| keyword(other) == same) => {
                self.report(&clause[0], "an earlier clause starts with this too")
            }
            Some(_) => clause.iter().for_each(|inner| self.optional_part(inner)),
        }
    }

    fn can_be_absent(&self, place: Place) -> bool {
        let member = self.op.member(place);
        matches!(place, Place::Region(_)) || member.arity != Arity::One || member.may_be_omitted()
    }

    /// What the text may leave out must be something that the op may lack.
    fn optional_part(&mut self, element: &Element) {
        if matches!(element.kind, ElementKind::Optional(_) | ElementKind::Clauses(_)) {
            return;
        }
        for inner in element.flattened() {
            if let Some(place) = inner.subject().filter(|&place| !self.can_be_absent(place)) {
                let name = self.op.member(place).name;
                self.report(inner, format!("the op always has '${name}', so it cannot stand in an optional part"));
            } else if matches!(inner.kind, ElementKind::Dictionary { .. } | ElementKind::Properties) {
                self.report(inner, "a dictionary cannot stand in an optional part");
            }
        }
    }
}
