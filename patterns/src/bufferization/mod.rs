//! `bufferization`: the ops at the border between tensors and buffers, and `--one-shot-bufferize`.
//!
//! The pass takes one function at a time, callees first. An analysis decides which operands get a new buffer, and a
//! rewrite then replaces the ops in program order. An op takes part by implementing [`Bufferizable`].

mod alloc_tensor;
mod analysis;
mod behavior;
mod models;
mod options;
mod pass;
mod rewrite;

use foldry::prelude::*;

pub use self::behavior::{Access, Facts, Flow, Source};
pub use self::options::{BoundaryLayout, Options};
pub use self::pass::bufferize;
pub use self::rewrite::BufferRewriter;

foldry::include_generated!("bufferization");

/// Registers the dialect and the pass, and makes the ops of the other bundled dialects bufferizable.
pub fn register(context: &mut Context) {
    generated::register(context);
    models::attach(context);
    context.add_pass(PassDefinition {
        name: "one-shot-bufferize",
        title: "OneShotBufferizePass",
        summary: "Turn tensors into buffers, in place where that is safe",
        build: |given| {
            let options = Options::parse(given)?;
            Ok(Box::new(move |ir: &mut Ir, op: Op| bufferize(ir, op, options).map(|()| Progress::Changed)))
        },
    });
}

/// An attribute of the argument of a function at a position.
fn argument_attribute(ir: &Ir, function: Op, argument: usize, name: &str) -> Option<Attribute> {
    let entries = ir.attribute(function, "arg_attrs")?.as_array()?.get(argument)?.as_dictionary()?;
    entries.iter().find(|entry| entry.0.as_str() == name).map(|entry| entry.1)
}
