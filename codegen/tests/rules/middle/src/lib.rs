//! A dialect with a rule that makes an op of the crate before it.

foldry::include_generated!("middle");

/// Registers this dialect and the one that it builds on.
pub fn register_all(context: &mut foldry::Context) {
    foldry_test_base::register(context);
    register(context);
}
