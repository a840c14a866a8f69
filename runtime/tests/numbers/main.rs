//! `Int` and `Float` against computations that share no code with them.

mod floats;
mod integers;

use proptest::test_runner::{Config, RngSeed};

fn seeded() -> Config {
    Config { cases: 1000, rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..Config::default() }
}
