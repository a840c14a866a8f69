//! Seeded choices, for the tests that write whole programs.

/// A linear congruential generator, with the constants of Knuth's MMIX.
#[derive(Default)]
pub struct Random(pub u64);

impl Random {
    pub fn below(&mut self, limit: usize) -> usize {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.0 >> 33) as usize % limit
    }

    pub fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())].clone()
    }
}

/// The seeds from `first` on: `count` of them, or as many as `PROPTEST_CASES` says.
pub fn seeds(first: u64, count: u64) -> std::ops::Range<u64> {
    first..first + std::env::var("PROPTEST_CASES").map_or(count, |count| count.parse().unwrap())
}
