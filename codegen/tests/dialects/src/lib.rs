//! Small dialects that use each feature of op definitions, built as a user's crate builds its own.

pub mod constraints;
pub mod control;
pub mod formats;
pub mod interfaces;
pub mod names;
pub mod properties;
pub mod text;
pub mod types;

/// A context with all these dialects, which also takes ops of unknown ones.
pub fn context() -> foldry::Context {
    let mut context = foldry::Context::new();
    context.allow_unregistered(true);
    for register in [
        constraints::register,
        control::register,
        formats::register,
        interfaces::register,
        names::register,
        properties::register,
        types::register,
    ] {
        register(&mut context);
    }
    context
}
