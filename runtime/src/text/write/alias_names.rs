//! Finds the types and attributes that get aliases, and numbers them as MLIR does.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::ir::{Component, Name};

/// A type or attribute that has an alias or holds one.
#[derive(Clone, Copy)]
pub(super) struct Alias {
    pub component: Component,
    pub stem: Option<&'static str>,
    /// How many aliases before it have its stem.
    pub number: u32,
    /// More than the depth of any alias inside it.
    depth: u16,
    may_come_late: bool,
}

/// The aliases of a file. With locations there is one for each op, so the table holds only positions.
pub(super) struct Aliases {
    found: Vec<Alias>,
    positions: HashTable<u32>,
    /// Those with a name, each after those inside it.
    order: Vec<u32>,
}

impl Aliases {
    /// Names the aliases that `uses` need, of which there are about `count`. Each use says whether its aliases may be
    /// defined after the ops.
    pub(super) fn new(uses: impl Iterator<Item = (Component, bool)>, count: usize) -> Self {
        let mut aliases = Self { found: Vec::new(), positions: HashTable::with_capacity(count), order: Vec::new() };
        uses.for_each(|(component, may_come_late)| _ = aliases.visit(component, None, may_come_late));
        let Self { found, order, .. } = &mut aliases;
        order.extend((0..).zip(&*found).filter_map(|(position, alias)| alias.stem.and(Some(position))));
        let rank = |alias: &Alias| (alias.depth, matches!(alias.component, Component::Attribute(_)), alias.stem);
        order.sort_by_key(|&position| rank(&found[position as usize]));
        let mut counts: FxHashMap<_, u32> = FxHashMap::default();
        for &position in &*order {
            let alias = &mut found[position as usize];
            let count = counts.entry(alias.stem).or_default();
            alias.number = std::mem::replace(count, *count + 1);
        }
        aliases
    }

    /// `last` is the position of the last one that was asked for. The text mostly needs them in the order of their finding.
    pub(super) fn get(&self, component: Component, last: &mut u32) -> Option<Alias> {
        let is_same = |&position: &u32| self.found.get(position as usize).is_some_and(|it| it.component == component);
        let next = Some(*last + 1).filter(is_same);
        let position = next.or_else(|| self.positions.find(FxBuildHasher.hash_one(component), is_same).copied())?;
        *last = position.max(*last);
        Some(self.found[position as usize]).filter(|alias| alias.stem.is_some())
    }

    /// Those that are defined after the ops, or those before.
    pub(super) fn definitions(&self, late: bool) -> impl Iterator<Item = Alias> {
        self.order.iter().map(|&position| self.found[position as usize]).filter(move |it| it.may_come_late == late)
    }

    /// Notes the aliases of `component` and of all inside it, and gives its depth. `written` is the alias that the
    /// text of an unknown dialect had for it.
    fn visit(&mut self, component: Component, written: Option<Name>, may_come_late: bool) -> u16 {
        if !component.extent().is_contextual && written.is_none() {
            return 0;
        }
        let at = |&position: &u32| self.found[position as usize].component;
        let hash = |component: Component| FxBuildHasher.hash_one(component);
        let entry = self.positions.entry(hash(component), |known| at(known) == component, |known| hash(at(known)));
        let is_new = matches!(entry, Entry::Vacant(_));
        let position = *entry.or_insert(self.found.len() as u32).get() as usize;
        if is_new {
            self.found.push(Alias { component, stem: component.alias(), number: 0, depth: 0, may_come_late });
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
