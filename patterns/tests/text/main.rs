//! Reading and printing, as a library and through `foldry-opt`.

#[cfg(feature = "tool")]
mod command_line;
mod library;
mod limits;
mod round_trip;
mod samples;
mod spellings;

use foldry::prelude::*;
use foldry::text::PrintOptions;

fn context() -> Context {
    let mut context = Context::new();
    foldry_patterns::register(&mut context);
    context.allow_unregistered(true);
    context
}

fn parse(text: &str) -> Ir {
    foldry::parse(&context(), "input.mlir", text).unwrap()
}

fn print(ir: &Ir, options: PrintOptions) -> String {
    foldry::text::print(ir, ir.root(), options)
}

/// The line, the column and the text of the error that `text` gives.
fn refusal(text: &str) -> String {
    let error = foldry::parse(&context(), "input.mlir", text).map(drop).unwrap_err();
    let (_, [line, column]) = error.message().place.position().unwrap();
    format!("{line}:{column}: {}", error.message().text)
}
