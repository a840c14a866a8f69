//! Constant ops: choosing one for a value, and keeping one of each at the start of its region.

use rustc_hash::FxHashMap;

use crate::ir::{
    Attribute, Block, ByAddress, Ir, Location, Op, OpDefinition, OpState, Origin, ResultTypes, Traits, Type,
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
    pub(super) fn new(scope: Op) -> Self {
        Self { scope, known: FxHashMap::default() }
    }

    /// The entry block of the nearest region around `block` that a value may not be able to enter from outside.
    fn home(&self, ir: &Ir, mut block: Block) -> Block {
        while let Some(parent) = ir.block_parent(block)
            && parent != self.scope
            && !ir.might_have_trait(parent, Traits::ISOLATED_FROM_ABOVE)
        {
            block = ir.block_of(parent);
        }
        ir.entry_block(ir.region_of(block)).unwrap_or(block)
    }

    fn is_current(ir: &Ir, op: Op, (home, constant): &(Block, Constant)) -> bool {
        !ir.is_erased(op) && ir.block_of(op) == *home && ir.constant_value(op) == Some(constant.value)
    }

    pub(super) fn get_or_create(&mut self, ir: &mut Ir, near: Block, constant: Constant, location: Location) -> Op {
        let key = (self.home(ir, near), constant);
        if let Some(&op) = self.known.get(&key).filter(|&&op| Self::is_current(ir, op, &key)) {
            return op;
        }
        let op = ir.create(ir.start_of(key.0), &mut key.1.state(location));
        self.known.insert(key, op);
        op
    }

    /// Replaces a constant op with the equal one that is known, or makes it the known one and moves it home.
    pub(super) fn adopt(&mut self, ir: &mut Ir, op: Op) {
        let (Some(value), Some(result)) = (ir.constant_value(op), ir.results(op).next()) else { return };
        let constant = Constant { op: ByAddress(ir.definition(op)), value, ty: ir.type_of(result) };
        let home = self.home(ir, ir.block_of(op));
        let key = (home, constant);
        match self.known.get(&key).copied().filter(|&known| Self::is_current(ir, known, &key)) {
            Some(known) if known != op => {
                // The one constant now stands for several places.
                ir.set_location(known, Location::Unknown);
                return ir.replace(op, &[ir.result(known, 0)]);
            }
            Some(_) => {}
            None => _ = self.known.insert(key, op),
        }
        let follows_constants = ir.previous_op(op).is_none_or(|previous| ir.has_trait(previous, Traits::CONSTANT_LIKE));
        if ir.block_of(op) != home {
            ir.set_location(op, Location::Unknown);
        }
        if ir.block_of(op) != home || !follows_constants {
            ir.move_op(op, ir.start_of(home));
        }
    }

    /// Forgets a constant that is about to be erased, so that the table stays as small as the program.
    pub(super) fn forget(&mut self, ir: &Ir, op: Op) {
        if let (Some(value), Some(result)) = (ir.constant_value(op), ir.results(op).next()) {
            let key = (ir.block_of(op), Constant { op: ByAddress(ir.definition(op)), value, ty: ir.type_of(result) });
            if self.known.get(&key) == Some(&op) {
                self.known.remove(&key);
            }
        }
    }
}
