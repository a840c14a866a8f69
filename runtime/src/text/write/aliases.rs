//! Aliases. Their names depend on all that a file holds, so the printer leaves a gap for each type or attribute that
//! may show one, and notes it. Once the ops are written, the aliases are named and the gaps are filled.

use rustc_hash::FxHashMap;

use super::Writer;
use crate::ir::{Attribute, Component, Name};

/// Where MLIR makes no aliases, we make them all the same once they save more bytes than this at each use.
const MOST_REPEATED: u32 = 1 << 16;

/// How a type or attribute is to be written.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Form {
    Full,
    WithoutType,
    /// What stands inside `loc(…)`.
    Location,
    /// The same, but never as an alias.
    SpelledLocation,
}

/// A place in the text where something is still to be written.
#[derive(Clone, Copy)]
pub(super) struct Gap {
    pub offset: usize,
    pub component: Component,
    pub form: Form,
}

/// What a [`Writer`] knows of the file around its text.
#[derive(Default)]
pub(super) struct Scope {
    /// Whether to leave gaps.
    pub defers: bool,
    /// Whether what goes into gaps is left out of `uses`.
    pub is_quiet: bool,
    pub gaps: Vec<Gap>,
    /// What may need aliases, in the order that numbers them, and whether those may come after the ops.
    pub uses: Vec<(Component, bool)>,
    pub aliases: FxHashMap<Component, String>,
    /// The aliases that only the text of unknown dialects uses.
    pub opaque_aliases: FxHashMap<Component, String>,
    pub distinct_numbers: FxHashMap<Attribute, usize>,
    /// The resources that were named, with repeats.
    pub resources: Vec<Name>,
}

impl Writer {
    /// Notes a use that counts for the order of aliases.
    #[inline]
    pub(super) fn note_use(&mut self, component: impl Into<Component>, may_come_late: bool) {
        let component = component.into();
        if component.extent().is_contextual {
            self.scope.uses.push((component, may_come_late));
        }
    }

    /// Runs `write`, whose types and attributes get no aliases on its account.
    #[inline]
    pub(super) fn quietly(&mut self, write: impl FnOnce(&mut Self)) {
        let was_quiet = std::mem::replace(&mut self.scope.is_quiet, true);
        write(self);
        self.scope.is_quiet = was_quiet;
    }

    /// Leaves a gap or writes an alias if either is called for, and says whether it did.
    #[inline]
    pub(super) fn stand_in(&mut self, component: impl Into<Component>, form: Form) -> bool {
        let component = component.into();
        if !component.extent().is_contextual {
            return false;
        }
        if self.scope.defers {
            self.scope.gaps.push(Gap { offset: self.out.len(), component, form });
            if !self.scope.is_quiet || component.extent().saved > MOST_REPEATED {
                self.scope.uses.push((component, false));
            }
            return true;
        }
        let alias = self.scope.aliases.get(&component).filter(|_| form != Form::SpelledLocation);
        alias.map(|alias| self.out.push_str(alias)).is_some()
    }

    pub(super) fn component(&mut self, component: Component, form: Form) -> &mut Self {
        match (component, form) {
            (Component::Type(ty), _) => self.ty(ty),
            (Component::Attribute(attribute), Form::Full) => self.attribute(attribute),
            (Component::Attribute(attribute), Form::WithoutType) => self.attribute_without_type(attribute),
            (Component::Attribute(attribute), _) => self.location(attribute, form),
        }
    }

    /// Writes the definitions of aliases, a line each.
    pub(super) fn alias_definitions(&mut self, aliases: &[Alias], late: bool) {
        for alias in aliases.iter().filter(|alias| alias.may_come_late == late) {
            let name = self.scope.aliases.get(&alias.component).or(self.scope.opaque_aliases.get(&alias.component));
            self.out.push_str(name.map_or("", |name| name));
            self.text(" = ");
            match alias.component {
                Component::Type(ty) => self.type_data(ty.data()),
                Component::Attribute(attribute) => self.spelled_attribute(attribute).attribute_type(attribute),
            }
            .text("\n");
        }
    }

    /// Names the aliases that `uses` need, and gives them in an order in which each comes after those inside it.
    pub(super) fn name_aliases(&mut self, uses: impl Iterator<Item = (Component, bool)>) -> Vec<Alias> {
        let mut finder = Finder::default();
        uses.for_each(|(component, may_come_late)| _ = finder.visit(component, None, may_come_late));
        let mut aliases = finder.found;
        aliases.retain(|alias| alias.stem.is_some());
        aliases.sort_by_key(|alias| (alias.depth, matches!(alias.component, Component::Attribute(_)), alias.stem));
        let mut counts: FxHashMap<&str, usize> = FxHashMap::default();
        for Alias { component, stem, .. } in &aliases {
            let (sign, stem) =
                (if matches!(component, Component::Type(_)) { "!" } else { "#" }, stem.unwrap_or_default());
            let count = counts.entry(stem).or_default();
            let name = if *count == 0 { format!("{sign}{stem}") } else { format!("{sign}{stem}{count}") };
            *count += 1;
            let names =
                if component.alias().is_some() { &mut self.scope.aliases } else { &mut self.scope.opaque_aliases };
            names.insert(*component, name);
        }
        aliases
    }
}

/// A type or attribute that has an alias or holds one.
pub(super) struct Alias {
    component: Component,
    stem: Option<&'static str>,
    /// More than the depth of any alias inside it.
    depth: u32,
    may_come_late: bool,
}

#[derive(Default)]
struct Finder {
    found: Vec<Alias>,
    positions: FxHashMap<Component, usize>,
}

impl Finder {
    /// Notes the aliases of `component` and of all inside it, and gives its depth. `written` is the alias that the
    /// text of an unknown dialect had for it.
    fn visit(&mut self, component: Component, written: Option<Name>, may_come_late: bool) -> u32 {
        if !component.extent().is_contextual && written.is_none() {
            return 0;
        }
        let position = *self.positions.entry(component).or_insert(self.found.len());
        let is_new = position == self.found.len();
        if is_new {
            self.found.push(Alias { component, stem: component.alias(), depth: 0, may_come_late });
        }
        let alias = &mut self.found[position];
        alias.stem = alias.stem.or(written.map(Name::as_str));
        alias.depth = alias.depth.max(alias.stem.is_some().into());
        if is_new || alias.may_come_late && !may_come_late {
            alias.may_come_late = may_come_late;
            let mut references = component.as_opaque().into_iter().flat_map(|opaque| &opaque.references);
            let mut deepest = 0;
            component.for_each_inner(&mut |inner| {
                let written = references.next().and_then(|reference| reference.alias);
                deepest = deepest.max(self.visit(inner, written, may_come_late));
            });
            if deepest > 0 {
                self.found[position].depth = deepest + 1;
            }
        }
        self.found[position].depth
    }
}
