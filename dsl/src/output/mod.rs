//! The ways to read records: through views, as TableGen, and as JSON.
//!
//! Values have a limited depth, so recursion over them is safe.

mod json;
mod text;
mod views;

use std::fmt::{self, Write};

pub use self::views::{DagView, Def, View};

/// Writes items with a separator between them.
fn separated<W: Write, T>(
    out: &mut W,
    separator: &str,
    items: impl IntoIterator<Item = T>,
    mut write: impl FnMut(&mut W, T) -> fmt::Result,
) -> fmt::Result {
    items.into_iter().enumerate().try_for_each(|(position, item)| {
        out.write_str(if position > 0 { separator } else { "" })?;
        write(out, item)
    })
}
