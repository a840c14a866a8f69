//! Turns files into tokens, following includes and obeying the preprocessor.
//!
//! Tokens are handed on one outermost statement at a time, so that they take next to no memory.

mod include;
mod preprocessor;
mod token;

use self::include::Includes;
pub use self::include::Loader;
use self::preprocessor::{Preprocessor, directive, has_line_break};
pub(crate) use self::token::{Keyword, Kind, Token};
use crate::diagnostic::Diagnostic;
use crate::limits;
use crate::sources::{FileId, Sources, Span};
use crate::store::heap::Heap;
use crate::store::records::Records;
use crate::store::value::Quotes;

/// The stages after the lexer.
pub(crate) trait Consumer {
    /// Where the files and the literals go. At the start nothing may have been interned there.
    fn records(&mut self) -> &mut Records;

    /// Takes the tokens of whole statements, of which the last is [`Kind::End`].
    fn consume(&mut self, tokens: &[Token]) -> Result<(), Diagnostic>;
}

pub(crate) fn tokenize(loader: &Loader, files: &[FileId], consumer: &mut impl Consumer) -> Result<(), Diagnostic> {
    Keyword::intern_all(&mut consumer.records().heap.strings);
    let mut lexer = Lexer {
        includes: Includes::new(loader),
        preprocessor: Preprocessor::new(&loader.macros),
        consumer,
        reading: Vec::new(),
        bytes_read: 0,
        tokens: Vec::new(),
        open_braces: 0,
    };
    files.iter().try_for_each(|&file| lexer.file(file))?;
    let last = lexer.tokens.last().map(|token| Span { start: token.span.end, ..token.span });
    lexer.hand_on(last.unwrap_or_default())
}

struct Lexer<'a, C> {
    includes: Includes<'a>,
    preprocessor: Preprocessor,
    consumer: &'a mut C,
    /// The files that are being read, outermost first.
    reading: Vec<FileId>,
    bytes_read: usize,
    /// Those that have not been handed on.
    tokens: Vec<Token>,
    open_braces: usize,
}

impl<C: Consumer> Lexer<'_, C> {
    fn sources(&mut self) -> &mut Sources {
        &mut self.consumer.records().sources
    }

    fn heap(&mut self) -> &mut Heap {
        &mut self.consumer.records().heap
    }

    fn file(&mut self, file: FileId) -> Result<(), Diagnostic> {
        let text = self.sources().shared_text(file);
        let (length, store) = (text.len(), self.heap().strings.share(text.clone()));
        let span =
            |from: &str, to: &str| Span { file, start: (length - from.len()) as u32, end: (length - to.len()) as u32 };
        let (mut rest, mut open) = (text.as_str(), Vec::new());
        self.reading.push(file);
        loop {
            let Some(start) = token::skip_trivia(rest) else {
                return Err(Diagnostic::error(span(rest, rest), "a comment after this does not end"));
            };
            if start.is_empty() {
                break;
            }
            if start.as_bytes()[0] == b'#'
                && let Some((after, directive)) = directive(start)
                && (rest.len() == length || has_line_break(rest, start))
            {
                let span = span(start, after);
                let (after, skipped) = (self.preprocessor.obey(directive, span, rest, after, &mut open))
                    .map_err(|problem| Diagnostic::error(span, format!("{} {problem}", self.sources().slice(span))))?;
                self.count(rest.len() - after.len() - skipped, span)?;
                rest = after;
                continue;
            }
            let place = span(start, start);
            let (after, kind) = token::token(start, token::Start { span: place, store }, self.heap())
                .map_err(|text| Diagnostic::error(place, text))?;
            let span = span(start, after);
            self.count(rest.len() - after.len(), span)?;
            self.push(kind, span)?;
            rest = after;
        }
        self.reading.pop();
        self.count(rest.len(), span(rest, rest))?;
        open.pop().map_or(Ok(()), |open| Err(Diagnostic::error(open.span, "this has no #endif")))
    }

    fn push(&mut self, kind: Kind, span: Span) -> Result<(), Diagnostic> {
        match (self.tokens.last().map(|last| last.kind), kind) {
            (_, Kind::Mark('{')) => self.open_braces += 1,
            (_, Kind::Mark('}')) => self.open_braces = self.open_braces.saturating_sub(1),
            (Some(Kind::Mark(';' | '}')), Kind::Keyword(word)) if self.open_braces == 0 && word.starts_statement() => {
                self.hand_on(span)?;
            }
            (Some(Kind::Keyword(Keyword::Include)), Kind::String(name, Quotes::Plain)) => {
                self.tokens.pop();
                let name = self.heap().strings[name].to_owned();
                return self.include(&name, span);
            }
            // Strings that follow each other are one, so each token holds the text up to its end.
            (Some(Kind::String(before, Quotes::Plain)), Kind::String(text, Quotes::Plain)) => {
                let kind = Kind::String(self.heap().strings.join(before, text), Quotes::Plain);
                self.tokens.push(Token { kind, span });
                return Ok(());
            }
            _ => {}
        }
        self.tokens.push(Token { kind, span });
        Ok(())
    }

    fn hand_on(&mut self, end: Span) -> Result<(), Diagnostic> {
        self.tokens.push(Token { kind: Kind::End, span: end });
        self.consumer.consume(&self.tokens)?;
        self.tokens.clear();
        Ok(())
    }

    fn count(&mut self, bytes: usize, span: Span) -> Result<(), Diagnostic> {
        self.bytes_read += bytes;
        if self.bytes_read > limits::TEXT_BYTES {
            let message = format!("with its includes, the text is over the limit of {} MiB", limits::TEXT_BYTES >> 20);
            return Err(Diagnostic::error(span, message));
        }
        Ok(())
    }

    fn include(&mut self, name: &str, span: Span) -> Result<(), Diagnostic> {
        let file = self.includes.find(name, span, &mut self.consumer.records().sources)?;
        // A file with a guard may well be included while it is read, but then it includes nothing.
        if self.reading.iter().filter(|&&open| open == file).count() > 2 {
            return Err(Diagnostic::error(span, format!("'{name}' includes itself; guard it with #ifndef")));
        }
        if self.reading.len() > limits::INCLUDE_DEPTH {
            let message = format!("includes nest deeper than the limit of {} files", limits::INCLUDE_DEPTH);
            return Err(Diagnostic::error(span, message));
        }
        self.file(file)
    }
}
