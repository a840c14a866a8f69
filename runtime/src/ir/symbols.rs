//! Symbols. Edits keep an index of them, so a look-up takes constant time and needs no cache of its own.

use std::collections::VecDeque;
use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::{Attribute, Ir, Name, Op, Traits};

/// The slot of a block, and the name of a symbol in it.
type Key = (u32, &'static [u8]);

/// The slots of the symbols of a unit.
#[derive(Clone, Default)]
pub(crate) struct Symbols {
    first: FxHashMap<Key, u32>,
    /// Those whose names were taken already, which only a program that does not verify has.
    later: FxHashMap<Key, VecDeque<u32>>,
}

impl Ir {
    /// The name under which other ops refer to this one.
    pub fn symbol_name(&self, op: Op) -> Option<Name> {
        str::from_utf8(self.symbol_bytes(op)?).ok().map(Name::new)
    }

    pub(crate) fn symbol_bytes(&self, op: Op) -> Option<&'static [u8]> {
        let view = self.view(op);
        if !view.definition().traits.contains(Traits::UNKNOWN) {
            return self.has_trait(op, Traits::SYMBOL).then(|| self.attribute(op, "sym_name")?.as_bytes())?;
        }
        // Each unknown op is asked, and comparing addresses spares fetching the text of all its names.
        let (name, properties) = (crate::cached!(Name, Name::new("sym_name")), view.attribute_slots()[0]);
        let properties = properties.and_then(Attribute::as_dictionary).unwrap_or_default();
        properties.iter().chain(view.discardable_attributes()).find(|entry| entry.0 == name)?.1.as_bytes()
    }

    /// The symbol of a name directly inside the op `table`.
    pub fn symbol_in(&self, table: Op, name: Name) -> Option<Op> {
        let block = self.entry_block(*self.regions(table).first()?)?;
        let slot = self.unit(block.unit).symbols.as_ref()?.first.get(&(block.slot, name.as_str().as_bytes()))?;
        Op::at(block.unit, *slot)
    }

    /// The op that a symbol reference on `user` names, looking in the nearest symbol table around it.
    /// An unknown op counts as a table if it holds the symbol.
    pub fn lookup_symbol(&self, user: Op, reference: Attribute) -> Option<Op> {
        let (&first, rest) = reference.as_symbol_path()?.split_first()?;
        let table = self.ancestors(user).find(|&op| {
            self.has_trait(op, Traits::SYMBOL_TABLE)
                || self.has_trait(op, Traits::UNKNOWN) && self.symbol_in(op, first).is_some()
        })?;
        rest.iter().try_fold(self.symbol_in(table, first)?, |table, &name| self.symbol_in(table, name))
    }

    /// Whether two symbols of one block may have one name, anywhere in the storage of the regions of `table`.
    pub(crate) fn may_repeat_symbols(&self, table: Op) -> bool {
        let symbols = self.regions(table).first().and_then(|body| self.unit(body.unit).symbols.as_ref());
        symbols.is_some_and(|symbols| !symbols.later.is_empty())
    }

    fn symbols_mut(&mut self, near: Op) -> &mut Symbols {
        let unit = self.unit_mut(near.unit);
        unit.verified.has_same_symbols = false;
        unit.symbols.get_or_insert_default()
    }

    pub(super) fn add_symbol(&mut self, op: Op) {
        let Some(name) = self.symbol_bytes(op) else { return };
        let key = (self.block_of(op).slot, name);
        let symbols = self.symbols_mut(op);
        match symbols.first.entry(key) {
            Entry::Vacant(entry) => _ = entry.insert(op.slot),
            Entry::Occupied(_) => symbols.later.entry(key).or_default().push_back(op.slot),
        }
    }

    pub(super) fn remove_symbol(&mut self, op: Op) {
        let Some(name) = self.symbol_bytes(op) else { return };
        let key = (self.block_of(op).slot, name);
        let symbols = self.symbols_mut(op);
        let Entry::Occupied(mut later) = symbols.later.entry(key) else {
            symbols.first.remove(&key);
            return;
        };
        // Ops are released from the end of their block.
        match later.get().iter().rposition(|&slot| slot == op.slot) {
            Some(position) => _ = later.get_mut().remove(position),
            None => symbols.first.extend(later.get_mut().pop_front().map(|next| (key, next))),
        }
        if later.get().is_empty() {
            later.remove();
        }
    }
}
