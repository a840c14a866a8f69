//! Symbols. A long block gets an index of them when it is first searched, which edits then keep right. So a look-up
//! takes constant time and needs no cache of its own.

use std::collections::VecDeque;
use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::storage::Unit;
use super::{Attribute, Block, Ir, Name, Op, OpDefinition, OpView, Traits};

/// A block of at most so many ops is searched without an index.
const SHORT_BLOCK: usize = 8;

/// The slots of the symbols of a block, by their names.
#[derive(Clone, Default)]
pub(crate) struct Symbols {
    first: FxHashMap<&'static [u8], u32>,
    /// Those whose names were taken already, which only a program that does not verify has.
    later: FxHashMap<&'static [u8], VecDeque<u32>>,
}

impl Symbols {
    fn add(&mut self, name: &'static [u8], op: Op) {
        match self.first.entry(name) {
            Entry::Vacant(entry) => _ = entry.insert(op.slot),
            Entry::Occupied(_) => self.later.entry(name).or_default().push_back(op.slot),
        }
    }

    fn remove(&mut self, name: &'static [u8], op: Op) {
        let Entry::Occupied(mut later) = self.later.entry(name) else {
            self.first.remove(name);
            return;
        };
        // Ops are released from the end of their block.
        match later.get().iter().rposition(|&slot| slot == op.slot) {
            Some(position) => _ = later.get_mut().remove(position),
            None => self.first.extend(later.get_mut().pop_front().map(|next| (name, next))),
        }
        if later.get().is_empty() {
            later.remove();
        }
    }
}

impl Unit {
    /// Whether anything is remembered of the symbols in a block, which is not so while it is being read.
    #[inline(always)]
    pub(super) fn minds_symbols(&self, block: u32) -> bool {
        self.verified.has_same_symbols || self.blocks[block as usize].symbols.get().is_some()
    }
}

impl OpDefinition {
    #[inline]
    pub(super) fn may_be_symbol(&self) -> bool {
        self.traits.intersects(Traits::SYMBOL.union(Traits::UNKNOWN))
    }
}

impl OpView<'_> {
    fn symbol_bytes(self) -> Option<&'static [u8]> {
        self.definition().may_be_symbol().then(|| self.attribute("sym_name")?.as_bytes())?
    }
}

impl Ir {
    /// The name under which other ops refer to this one.
    pub fn symbol_name(&self, op: Op) -> Option<Name> {
        str::from_utf8(self.view(op).symbol_bytes()?).ok().map(Name::new)
    }

    /// The symbol of a name directly inside the op `table`.
    pub fn symbol_in(&self, table: Op, name: Name) -> Option<Op> {
        self.symbol_in_block(self.entry_block(*self.regions(table).first()?)?, name.as_str().as_bytes())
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

    /// A symbol of a block, and the first other one that has its name.
    pub(crate) fn repeated_symbol(&self, block: Block) -> Option<(Op, Op)> {
        if self.first_op(block) == self.last_op(block) || self.symbol_index(block).is_some_and(|it| it.later.is_empty())
        {
            return None;
        }
        self.symbols(block).find_map(|(name, op)| Some((self.symbol_in_block(block, name).filter(|&it| it != op)?, op)))
    }

    fn symbols(&self, block: Block) -> impl Iterator<Item = (&'static [u8], Op)> {
        self.views(block).filter_map(|view| Some((view.symbol_bytes()?, view.op())))
    }

    fn symbol_in_block(&self, block: Block, name: &[u8]) -> Option<Op> {
        match self.symbol_index(block) {
            Some(index) => Op::at(block.unit, *index.first.get(name)?),
            None => self.symbols(block).find(|&(other, _)| other == name).map(|(_, op)| op),
        }
    }

    fn symbol_index(&self, block: Block) -> Option<&Symbols> {
        let index = &self.block_data(block).symbols;
        let make = || {
            let mut index = Box::<Symbols>::default();
            self.symbols(block).for_each(|(name, op)| index.add(name, op));
            index
        };
        Some(index.get().or_else(|| self.ops(block).nth(SHORT_BLOCK).map(|_| index.get_or_init(make)))?)
    }

    /// Notes an op that has just come into its block, or got its attributes.
    #[inline]
    pub(super) fn index_symbol(&mut self, op: Op) {
        if self.definition(op).may_be_symbol() {
            self.note_symbol(op, Symbols::add);
        }
    }

    /// Notes an op that is about to leave its block, or to get other attributes.
    #[inline]
    pub(super) fn unindex_symbol(&mut self, op: Op) {
        if self.definition(op).may_be_symbol() {
            self.note_symbol(op, Symbols::remove);
        }
    }

    fn note_symbol(&mut self, op: Op, edit: fn(&mut Symbols, &'static [u8], Op)) {
        let (view, unit) = (self.view(op), self.unit(op.unit));
        let block = view.block().slot;
        if unit.minds_symbols(block)
            && let Some(name) = view.symbol_bytes()
        {
            let unit = self.unit_mut(op.unit);
            unit.verified.has_same_symbols = false;
            unit.blocks[block as usize].symbols.get_mut().into_iter().for_each(|index| edit(index, name, op));
        }
    }
}
