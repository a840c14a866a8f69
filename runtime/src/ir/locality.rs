//! Keeps each function tight in memory, and fetches it ahead of a walk. None of this changes what is stored.

use std::slice::from_ref;

use prefetch_index::prefetch_index;

use super::storage::Unit;
use super::{Ir, Region};

/// A function of fewer ops than this is fetched so many functions ahead of its turn, and a larger one at its turn.
const SMALL_UNIT: usize = 32;
const UNITS_AHEAD: usize = 3;

/// From this many ops, values and uses on, a unit is not copied to save room.
const LARGE_UNIT: usize = 1 << 14;

/// The order in which functions are walked.
#[derive(Clone, Copy)]
pub(crate) enum Direction {
    Forward,
    Backward,
}

impl Ir {
    /// Prepares for a walk over all of the function with this body, and for walks over the next ones.
    #[inline]
    pub(crate) fn prefetch_body(&self, body: Region, direction: Direction) {
        self.prefetch_next(body, direction);
        self.unit(body.unit).prefetch();
    }

    /// Prepares for a look at the small functions that come after the one with this body.
    #[inline]
    pub(crate) fn prefetch_next(&self, body: Region, direction: Direction) {
        Unit::prefetch_ahead(&self.units, body.unit.0 as usize, direction);
    }

    /// Gives back spare memory once the body of a function is complete.
    pub(crate) fn finish_body(&mut self, region: Region) {
        self.spare = self.unit_mut(region.unit).settle();
    }
}

/// How memory is brought into the cache.
#[derive(Clone, Copy)]
enum Manner {
    /// Does not wait, but the processor drops such hints when many come at once.
    Hint,
    /// Waits, but for many lines at a time.
    Load,
}

impl Manner {
    #[inline(always)]
    fn fetch<T>(self, pool: &[T], field: impl Fn(&T) -> u32) {
        let (mut index, mut all) = (0, 0);
        while let Some(item) = pool.get(index) {
            match self {
                Self::Hint => prefetch_index(pool, index),
                Self::Load => all |= field(item),
            }
            index += (64 / size_of::<T>()).max(1);
        }
        if let Self::Load = self {
            std::hint::black_box(all);
        }
    }
}

impl Unit {
    /// Reaches for each line of the pools, since following their lists would wait for each line in turn.
    #[inline(always)]
    fn fetch(&self, manner: Manner) {
        manner.fetch(&self.regions, |region| region.first);
        manner.fetch(&self.blocks, |block| block.first);
        manner.fetch(&self.arguments, |argument| argument.block);
        manner.fetch(&self.ops, |op| op.block);
        manner.fetch(&self.values, |value| value.owner);
        manner.fetch(&self.uses, |data| data.op);
        manner.fetch(&self.attributes, |slot| slot.is_some().into());
        manner.fetch(&self.extras, |extra| extra.discardable.is_some().into());
    }

    /// Asks for the unit itself, which spans several lines.
    #[inline(always)]
    fn fetch_header(&self) {
        prefetch_index(from_ref(&self.ops), 0);
        prefetch_index(from_ref(&self.uses), 0);
        prefetch_index(from_ref(&self.extras), 0);
        prefetch_index(from_ref(&self.arguments), 0);
        prefetch_index(from_ref(&self.verified), 0);
    }

    /// Prepares for a walk over all of a function. One that is small has been [fetched ahead](Unit::prefetch_ahead).
    #[inline]
    pub(super) fn prefetch(&self) {
        if (SMALL_UNIT..LARGE_UNIT).contains(&self.ops.len()) {
            self.fetch(Manner::Load);
        }
    }

    /// Fetches a small unit that is soon to follow the one at `position`, and the header of a later one.
    pub(super) fn prefetch_ahead(units: &[Self], position: usize, direction: Direction) {
        let ahead = |distance| match direction {
            Direction::Forward => units.get(position + distance),
            Direction::Backward => units.get(position.wrapping_sub(distance)),
        };
        ahead(2 * UNITS_AHEAD).into_iter().for_each(Self::fetch_header);
        let is_small =
            |unit: &&Self| unit.ops.len() < SMALL_UNIT && unit.uses.len() + unit.values.len() < 8 * SMALL_UNIT;
        ahead(UNITS_AHEAD).into_iter().filter(is_small).for_each(|soon| soon.fetch(Manner::Hint));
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
