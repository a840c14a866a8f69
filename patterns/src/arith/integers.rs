//! The parts of the integer ops' meanings and rules that are too long for a snippet.

use foldry::prelude::*;
use foldry::rewrite::vocabulary::is_int;

use super::IntegerOverflowFlags;

impl IntegerOverflowFlags {
    /// Whether an op that wraps in these ways breaks one of the promises.
    pub fn are_broken(self, wraps_signed: bool, wraps_unsigned: bool) -> bool {
        self.contains(Self::nsw) && wraps_signed || self.contains(Self::nuw) && wraps_unsigned
    }
}

/// Whether a shift to the right by `amount` brings in exactly the bits that a truncation to `kept` drops.
pub(super) fn shifts_in_dropped_bits(amount: Attribute, kept: Type) -> bool {
    let kept = kept.element().width().unwrap_or_default();
    is_int(amount, |amount| amount.shift_amount() == Some(amount.width() - kept))
}
