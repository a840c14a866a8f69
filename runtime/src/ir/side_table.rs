//! [`SideTable`]: what a pass notes about ops, values, blocks or regions.

use rustc_hash::FxHashMap;

use super::Handle;
use super::handles::{NONE, UnitId};

/// A value for each handle, in flat vectors. It is fastest while the handles come from one function.
#[derive(Clone, Debug)]
pub struct SideTable<K, V> {
    unit: u32,
    current: Vec<V>,
    others: FxHashMap<u32, Vec<V>>,
    /// All modules share the outer unit, and a job on one of them must not cost the size of all. So in that unit, or in
    /// another that is named here, the slots far past the end of the vector are kept apart until there are enough.
    sparse_unit: u32,
    far: FxHashMap<usize, V>,
    key: std::marker::PhantomData<K>,
}

impl<K, V> Default for SideTable<K, V> {
    fn default() -> Self {
        Self::for_part_of(UnitId::OUTER)
    }
}

impl<K, V> SideTable<K, V> {
    /// A table that costs little if its handles are few of those in a unit.
    pub(super) fn for_part_of(unit: UnitId) -> Self {
        let (current, others, far, key) = Default::default();
        Self { unit: NONE, current, others, sparse_unit: unit.0, far, key }
    }
}

impl<K: Handle, V: Copy + Default> SideTable<K, V> {
    /// The value for `handle`, which is the default until it is set.
    #[inline]
    pub fn get(&self, handle: K) -> V {
        let (unit, slot) = handle.key();
        let values = if unit == self.unit { Some(&self.current) } else { self.others.get(&unit) };
        let far = || self.far.get(&slot).filter(|_| unit == self.sparse_unit);
        values.and_then(|values| values.get(slot)).or_else(far).copied().unwrap_or_default()
    }

    /// The place of the value for `handle`.
    #[inline]
    pub fn entry(&mut self, handle: K) -> &mut V {
        let (unit, slot) = handle.key();
        if unit == self.unit && slot < self.current.len() {
            &mut self.current[slot]
        } else {
            self.make_room(unit, slot)
        }
    }

    #[cold]
    fn make_room(&mut self, unit: u32, slot: usize) -> &mut V {
        if unit != self.unit {
            let previous = std::mem::replace(&mut self.current, self.others.remove(&unit).unwrap_or_default());
            if !previous.is_empty() {
                self.others.insert(self.unit, previous);
            }
            self.unit = unit;
        }
        let is_sparse = unit == self.sparse_unit;
        if is_sparse && slot > self.current.len() + 16 * (self.far.len() + 16) {
            return self.far.entry(slot).or_default();
        }
        if slot >= self.current.len() {
            self.current.resize(slot + slot / 8 + 8, V::default());
            if is_sparse {
                self.far.retain(|&slot, far| self.current.get_mut(slot).map(|near| *near = *far).is_none());
            }
        }
        &mut self.current[slot]
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::ir::Op;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 32, ..ProptestConfig::default() })]

        #[test]
        fn agrees_with_a_map(keys in prop::collection::vec((0..3u32, 0..3000u32), 0..600)) {
            let (mut table, mut map) = (SideTable::<Op, u32>::default(), FxHashMap::<Op, u32>::default());
            for (unit, slot) in keys {
                let op = Op { unit: UnitId(unit), slot };
                prop_assert_eq!(table.get(op), map.get(&op).copied().unwrap_or_default());
                *table.entry(op) += slot + 1;
                *map.entry(op).or_default() += slot + 1;
            }
            prop_assert!(map.iter().all(|(&op, &value)| table.get(op) == value));
        }
    }
}
