//! The text of a pipeline: `builtin.module(cse, func.func(canonicalize{top-down=false}))`.

use std::sync::Arc;

use super::Pipeline;
use crate::diagnostic::{Diagnostic, Place, Source};
use crate::ir::Context;
use crate::ir::limits::{MAX_NESTING, TooDeep};

impl Pipeline {
    /// Reads a pipeline as `--pass-pipeline` takes it.
    pub fn parse(context: &Context, text: &str) -> Result<Self, Diagnostic> {
        let mut reader = Reader { context, text, rest: text };
        let anchor = reader.name();
        if !reader.eat('(') {
            return Err(reader
                .error("expected the pipeline to be wrapped in the op that it runs on, as in 'builtin.module(…)'"));
        }
        let pipeline = reader.steps(anchor, 0)?;
        if reader.rest.trim().is_empty() { Ok(pipeline) } else { Err(reader.error("expected the end of the pipeline")) }
    }
}

struct Reader<'a> {
    context: &'a Context,
    text: &'a str,
    rest: &'a str,
}

impl<'a> Reader<'a> {
    fn error(&self, message: impl std::fmt::Display) -> Diagnostic {
        let source = Arc::new(Source::new("<pipeline>", self.text));
        Diagnostic::error(Place::Source(source, self.text.len() - self.rest.len()), message)
    }

    fn eat(&mut self, token: char) -> bool {
        self.rest.trim_start().strip_prefix(token).map(|rest| self.rest = rest).is_some()
    }

    fn name(&mut self) -> &'a str {
        let (name, rest) = self.rest.split_at(self.rest.find(['(', ')', '{', ',']).unwrap_or(self.rest.len()));
        self.rest = rest;
        name.trim()
    }

    /// Reads up to the brace that closes the one just read.
    fn options(&mut self) -> Result<&'a str, Diagnostic> {
        let mut depth = 1;
        let end = self.rest.find(|letter| {
            depth += i32::from(letter == '{') - i32::from(letter == '}');
            depth == 0
        });
        let (options, rest) = self.rest.split_at(end.ok_or_else(|| self.error("expected '}' after the options"))?);
        self.rest = &rest[1..];
        Ok(options)
    }

    /// Reads up to the parenthesis that closes the one just read.
    fn steps(&mut self, anchor: &str, depth: usize) -> Result<Pipeline, Diagnostic> {
        let mut pipeline = Pipeline::on(anchor);
        if depth >= MAX_NESTING {
            return Err(self.error(TooDeep));
        }
        if self.eat(')') {
            return Ok(pipeline);
        }
        loop {
            let name = self.name();
            if self.eat('(') {
                pipeline.nest(self.steps(name, depth + 1)?);
            } else {
                let options = if self.eat('{') { self.options()? } else { "" };
                pipeline.add_named(self.context, name, options)?;
            }
            if self.eat(')') {
                return Ok(pipeline);
            }
            if !self.eat(',') {
                return Err(self.error("expected ',' or ')'"));
            }
        }
    }
}
