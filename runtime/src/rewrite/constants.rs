//! Constant ops: choosing one for a value, and keeping one of each at the start of its region.

use std::collections::hash_map::Entry;

use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::ir::{
    Attribute, Block, ByAddress, Ir, Location, Op, OpDefinition, OpState, OpView, Origin, ResultTypes, Traits, Type,
};

/// A constant that an op is known to be able to make. [`Rewriter::constant`](super::Rewriter::constant) makes it.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Constant {
    op: ByAddress<OpDefinition>,
    value: Attribute,
    ty: Type,
}

impl Constant {
    pub(super) fn plan(op: &'static OpDefinition, value: Attribute, ty: Type) -> Option<Self> {
        let ([attribute, ..], [result]) = (op.attributes, op.results.groups) else { return None };
        let has_type_of_value =
            matches!(op.result_types, ResultTypes::Derived([only]) if matches!(only.origin, Origin::Attribute(_)));
        let fits = (!has_type_of_value || value.ty() == Some(ty))
            && (attribute.constraint.holds)(value)
            && (result.constraint.holds)(ty);
        fits.then_some(Self { op: ByAddress(op), value, ty })
    }

    #[inline(always)]
    fn of(view: OpView) -> Option<Self> {
        Some(Self { op: ByAddress(view.definition()), value: view.constant_value()?, ty: view.result_types().next()? })
    }

    pub(super) fn state(&self, location: Location) -> OpState {
        let mut state = OpState { location, ..OpState::new(self.op.0) };
        state.attributes[0] = Some(self.value);
        state.result_types.push(self.ty);
        state
    }
}

/// The constants of one run of the driver, by the block at whose start they stand.
pub(super) struct ConstantPool {
    /// Constants never leave this op.
    scope: Op,
    known: FxHashMap<(Block, Constant), Op>,
}

impl ConstantPool {
    /// `count` is how many constants are about to be adopted.
    pub(super) fn new(scope: Op, count: usize) -> Self {
        Self { scope, known: FxHashMap::with_capacity_and_hasher(count, FxBuildHasher) }
    }

    /// The entry block of the nearest region around `block` that a value may not be able to enter from outside.
    #[inline]
    fn home(&self, ir: &Ir, block: Block) -> Block {
        let mut region = ir.region_of(block);
        while let Some(parent) = ir.region_parent(region)
            && parent != self.scope
            && !ir.might_have_trait(parent, Traits::ISOLATED_FROM_ABOVE)
        {
            region = ir.region_of(ir.block_of(parent));
        }
        ir.entry_block(region).unwrap_or(block)
    }

    #[inline(always)]
    fn is_current(ir: &Ir, op: Op, (home, constant): &(Block, Constant)) -> bool {
        let view = (!ir.is_erased(op)).then(|| ir.view(op));
        view.is_some_and(|view| view.block() == *home && view.constant_value() == Some(constant.value))
    }

    pub(super) fn get_or_create(&mut self, ir: &mut Ir, near: Block, constant: Constant, location: Location) -> Op {
        match self.known.entry((self.home(ir, near), constant)) {
            Entry::Occupied(entry) if Self::is_current(ir, *entry.get(), entry.key()) => *entry.get(),
            entry => {
                let (home, constant) = entry.key();
                let op = ir.create(ir.start_of(*home), &mut constant.state(location));
                *entry.insert_entry(op).get()
            }
        }
    }

    /// Replaces a constant op with the equal one that is known, or makes it the known one and moves it home.
    /// Says whether that has changed the program.
    pub(super) fn adopt(&mut self, ir: &mut Ir, op: Op) -> bool {
        let view = ir.view(op);
        let (Some(constant), block) = (Constant::of(view), view.block()) else { return false };
        let home = self.home(ir, block);
        match self.known.entry((home, constant)) {
            Entry::Occupied(entry) if *entry.get() != op && Self::is_current(ir, *entry.get(), entry.key()) => {
                // The one constant now stands for several places.
                ir.set_location(*entry.get(), Location::Unknown);
                ir.replace(op, &[ir.result(*entry.get(), 0)]);
                return true;
            }
            entry => _ = entry.insert_entry(op),
        }
        if block != home {
            ir.set_location(op, Location::Unknown);
        } else if ir.previous_op(op).is_none_or(|previous| ir.has_trait(previous, Traits::CONSTANT_LIKE)) {
            return false;
        }
        ir.move_op(op, ir.start_of(home));
        true
    }

    /// Forgets a constant that is about to be erased, so that the table stays as small as the program.
    #[inline]
    pub(super) fn forget(&mut self, view: OpView) {
        if let Some(constant) = Constant::of(view)
            && let Entry::Occupied(entry) = self.known.entry((view.block(), constant))
            && *entry.get() == view.op()
        {
            entry.remove();
        }
    }
}
