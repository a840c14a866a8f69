//! Aliases. Their names depend on all that a file holds, so the printer leaves a gap for each type or attribute that
//! may show one, and notes it. Once the ops are written, the aliases are named and the gaps are filled.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Writer;
use super::alias_names::{Alias, Aliases};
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
    pub aliases: Option<Arc<Aliases>>,
    pub last_alias: u32,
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
        form != Form::SpelledLocation && component.alias().is_some() && self.alias_of(component)
    }

    /// Writes the alias of a type or attribute if it has one, and says whether it did.
    pub(super) fn alias_of(&mut self, component: Component) -> bool {
        let alias = self.scope.aliases.as_ref().and_then(|aliases| aliases.get(component, &mut self.scope.last_alias));
        alias.map(|alias| self.alias_name(alias)).is_some()
    }

    fn alias_name(&mut self, Alias { component, stem, number, .. }: Alias) -> &mut Self {
        self.text(if matches!(component, Component::Type(_)) { "!" } else { "#" }).text(stem.unwrap_or_default());
        if number > 0 { self.integer(number) } else { self }
    }

    pub(super) fn component(&mut self, component: Component, form: Form) -> &mut Self {
        match (component, form) {
            (Component::Type(ty), _) => self.ty(ty),
            (Component::Attribute(attribute), Form::Full) => self.attribute(attribute),
            (Component::Attribute(attribute), Form::WithoutType) => self.attribute_without_type(attribute),
            (Component::Attribute(attribute), _) => self.location(attribute, form),
        }
    }

    /// Writes the line that defines an alias.
    pub(super) fn alias_definition(&mut self, alias: Alias) -> &mut Self {
        self.alias_name(alias).text(" = ");
        match alias.component {
            Component::Type(ty) => self.type_data(ty.data()),
            Component::Attribute(attribute) => self.spelled_attribute(attribute).attribute_type(attribute),
        }
        .text("\n")
    }
}
