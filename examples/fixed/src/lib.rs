//! Fixed-point numbers of 64 bits, 16 of which follow the point.

foldry::include_generated!("fixed");

/// The bundled dialects and this one.
pub fn context() -> foldry::Context {
    let mut context = foldry::Context::new();
    foldry_patterns::register(&mut context);
    register(&mut context);
    context
}
