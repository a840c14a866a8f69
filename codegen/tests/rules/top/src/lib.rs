//! A dialect with a rule that makes ops of both crates before it.

foldry::include_generated!("rules");

/// Registers this dialect and those that it builds on.
pub fn register_all(context: &mut foldry::Context) {
    foldry_test_middle::register_all(context);
    register(context);
}
