//! Keeps each function tight in memory, and fetches it ahead of a walk. None of this changes what is stored.

use super::handles::UnitId;
use super::storage::Unit;
use super::{Ir, Op, Region};

/// Functions of fewer ops than this are fetched in groups of so many.
const SMALL_UNIT: usize = 32;
pub(super) const GROUP: usize = 16;

/// From this many ops, values and uses on, a unit is not copied to save room.
const LARGE_UNIT: usize = 1 << 14;

impl Ir {
    /// Prepares for a walk over all of a function, and for walks over those next to it.
    pub(crate) fn prefetch_body(&self, function: Op) {
        self.prefetch_neighbours(function);
        self.own_unit(function).into_iter().for_each(|body| self.unit(body).prefetch());
    }

    /// Prepares for a look at the small functions next to one, in either direction.
    pub(crate) fn prefetch_neighbours(&self, function: Op) {
        if let Some(UnitId(id)) = self.own_unit(function)
            && [0, GROUP - 1].contains(&(id as usize % GROUP))
        {
            Unit::prefetch_group(self.units.get(id as usize / GROUP * GROUP..).unwrap_or_default());
        }
    }

    /// Gives back spare memory once the body of a function is complete.
    pub(crate) fn finish_body(&mut self, region: Region) {
        self.spare = self.unit_mut(region.unit).settle();
    }
}

impl Unit {
    /// Brings a unit into the cache. Following its lists would wait for each line in turn, but these loads overlap.
    #[inline]
    fn touch(&self) {
        #[inline(always)]
        fn touch<T>(pool: &[T], field: impl Fn(&T) -> u32) -> u32 {
            pool.iter().step_by((64 / size_of::<T>()).max(1)).fold(0, |all, item| all | field(item))
        }
        std::hint::black_box(
            touch(&self.regions, |region| region.first)
                | touch(&self.blocks, |block| block.first)
                | touch(&self.ops, |op| op.block)
                | touch(&self.values, |value| value.owner)
                | touch(&self.uses, |data| data.op)
                | touch(&self.attributes, |slot| slot.is_some().into())
                | touch(&self.extras, |extra| extra.discardable.is_some().into()),
        );
    }

    /// Prepares for a walk over all of a function. One that is small has come [with its group](Unit::prefetch_group).
    #[inline]
    pub(super) fn prefetch(&self) {
        if (SMALL_UNIT..LARGE_UNIT).contains(&self.ops.len()) {
            self.touch();
        }
    }

    /// Prepares for walks over the small functions of a group, whose loads overlap only if they are made together.
    pub(super) fn prefetch_group(units: &[Self]) {
        let is_small = |unit: &&Self| unit.ops.len().max(unit.uses.len()).max(unit.values.len()) < 4 * SMALL_UNIT;
        units.iter().take(GROUP).filter(|unit| unit.ops.len() < SMALL_UNIT).filter(is_small).for_each(Self::touch);
    }

    /// Gives back the spare capacity of the large pools, where that is worth a call to the allocator.
    pub(super) fn shrink(&mut self) {
        fn shrink<T>(pool: &mut Vec<T>) {
            if size_of::<T>() * (pool.capacity() - pool.len()) > 256 {
                pool.shrink_to_fit();
            }
        }
        shrink(&mut self.ops);
        shrink(&mut self.values);
        shrink(&mut self.uses);
        shrink(&mut self.attributes);
        shrink(&mut self.extras);
        shrink(&mut self.blocks);
    }

    /// Moves a small unit into pools of just its size, which the allocator lays side by side, and returns the emptied
    /// ones for the next unit to grow in. A large unit stays where it is, since a copy would double it for a while.
    fn settle(&mut self) -> Self {
        fn settle<T>(pool: &mut Vec<T>) -> Vec<T> {
            let mut exact = Vec::with_capacity(pool.len());
            exact.append(pool);
            std::mem::replace(pool, exact)
        }
        if self.ops.len() + self.values.len() + self.uses.len() > LARGE_UNIT {
            self.shrink();
            return Self::default();
        }
        Self {
            regions: settle(&mut self.regions),
            blocks: settle(&mut self.blocks),
            arguments: settle(&mut self.arguments),
            ops: settle(&mut self.ops),
            values: settle(&mut self.values),
            uses: settle(&mut self.uses),
            attributes: settle(&mut self.attributes),
            extras: settle(&mut self.extras),
            ..Self::default()
        }
    }
}
