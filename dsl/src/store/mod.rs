//! What the stages share: names, types, values and records.
//!
//! Reading a file makes very many small things, and allocating them one by one would be most of the work. So each is
//! `Copy`, and refers by number to a few vectors that only grow.

pub(crate) mod heap;
pub(crate) mod pool;
pub(crate) mod records;
pub(crate) mod strings;
pub(crate) mod table;
pub(crate) mod types;
pub(crate) mod value;
