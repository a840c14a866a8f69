//! The example, with one wrong rule more.

foldry::include_generated!("fixed");

/// The bundled dialects and this one.
pub fn context() -> foldry::Context {
    let mut context = foldry::Context::new();
    foldry_patterns::register(&mut context);
    register(&mut context);
    context
}
