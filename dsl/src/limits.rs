//! The sizes past which input is refused. `docs/tablegen.md` states them for users.

/// How deeply includes may nest.
pub(crate) const INCLUDE_DEPTH: usize = 100;
/// How many bytes may be read in all, counting a file each time that its text is used.
pub(crate) const TEXT_BYTES: usize = 64 << 20;
/// How deeply statements, types and expressions may nest.
pub(crate) const SYNTAX_DEPTH: usize = 1_000;
/// How deeply lists and dags may nest.
pub(crate) const VALUE_DEPTH: u16 = 256;
/// How many values one list or dag may hold, with all that is inside them.
pub(crate) const VALUE_SIZE: usize = 1 << 22;
/// How many bytes of a string count as one value, and as one step.
pub(crate) const BYTES_PER_VALUE: usize = 32;
/// How many bytes all values may take, with those that were only steps to others.
pub(crate) const HEAP_BYTES: usize = 512 << 20;
/// How wide a `bits` type may be.
pub(crate) const BITS: i64 = 1 << 16;
/// How many records may be in the making at once.
pub(crate) const RECORD_DEPTH: usize = 2_000;
/// How many records there may be.
pub(crate) const RECORDS: usize = 1_000_000;
/// How many steps evaluation may take, however short the input.
pub(crate) const STEPS: usize = 30_000_000;
/// How many more steps each token of the input allows.
pub(crate) const STEPS_PER_TOKEN: usize = 100;
