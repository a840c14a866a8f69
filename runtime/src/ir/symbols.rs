//! Symbols. Edits keep an index of them, so a look-up takes constant time and needs no cache of its own.

use super::{Attribute, Ir, Name, Op, Traits};

impl Ir {
    /// The name under which other ops refer to this one.
    pub fn symbol_name(&self, op: Op) -> Option<Name> {
        self.might_have_trait(op, Traits::SYMBOL).then(|| self.attribute(op, "sym_name")?.as_str().map(Name::new))?
    }

    /// The symbol of a name directly inside the op `table`.
    pub fn symbol_in(&self, table: Op, name: Name) -> Option<Op> {
        let block = self.entry_block(*self.regions(table).first()?)?;
        let slots = self.unit(block.unit).symbols.get(&(block.slot, name))?;
        Op::at(block.unit, *slots.first()?)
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

    pub(super) fn add_symbol(&mut self, op: Op) {
        if let Some(name) = self.symbol_name(op) {
            let key = (self.block_of(op).slot, name);
            self.unit_mut(op.unit).symbols.entry(key).or_default().push(op.slot);
        }
    }

    pub(super) fn remove_symbol(&mut self, op: Op) {
        if let Some(name) = self.symbol_name(op) {
            let key = (self.block_of(op).slot, name);
            self.unit_mut(op.unit).symbols.entry(key).or_default().retain(|slot| *slot != op.slot);
        }
    }
}
