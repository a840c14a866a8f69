//! Takes each outermost statement through all stages before the next is read, while it is still in the cache.

use typed_arena::Arena;

use crate::ast::Statement;
use crate::diagnostic::Diagnostic;
use crate::evaluate::Evaluator;
use crate::lexer::{self, Consumer, Loader, Token};
use crate::parser;
use crate::resolve::Resolver;
use crate::sources::{FileId, Sources};
use crate::store::records::Records;

struct Pipeline<'a> {
    /// Classes and multiclasses are evaluated from their syntax, so that stays to the end.
    syntax: &'a Arena<Statement>,
    resolver: Resolver<'a>,
}

impl Consumer for Pipeline<'_> {
    fn records(&mut self) -> &mut Records {
        &mut self.resolver.evaluator.records
    }

    fn consume(&mut self, tokens: &[Token]) -> Result<(), Diagnostic> {
        self.resolver.evaluator.allow_for(tokens.len());
        parser::parse(tokens, |statement| self.resolver.run(self.syntax.alloc(statement)))
    }
}

/// The records or the error, and the sources with all that was included.
pub(crate) fn run(loader: &Loader, sources: Sources, files: &[FileId]) -> (Result<Records, Diagnostic>, Sources) {
    let syntax = Arena::new();
    let mut pipeline = Pipeline { syntax: &syntax, resolver: Resolver::new(Evaluator::new(sources)) };
    let outcome = lexer::tokenize(loader, files, &mut pipeline);
    let mut records = { pipeline }.resolver.evaluator.records;
    let sources = records.sources.clone();
    records.spent = Some(Box::new(syntax));
    (outcome.map(|()| records), sources)
}
