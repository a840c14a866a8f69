//! Turns files into one list of tokens, following includes and obeying the preprocessor.

mod include;
mod token;

use rustc_hash::{FxHashMap, FxHashSet};

use self::include::Includes;
pub(crate) use self::token::{Kind, Token};
use crate::symbols::Symbols;
use crate::{Diagnostic, FileId, Loader, Sources, Span, limits};

pub(crate) fn tokenize(
    loader: &Loader,
    sources: &mut Sources,
    symbols: &mut Symbols,
    files: &[FileId],
) -> Result<Vec<Token>, Diagnostic> {
    let mut lexer = Lexer {
        includes: Includes::new(loader),
        sources,
        symbols,
        macros: loader.macros.iter().cloned().collect(),
        reading: Vec::new(),
        skipped: FxHashMap::default(),
        bytes_read: 0,
        tokens: Vec::new(),
    };
    files.iter().try_for_each(|&file| lexer.file(file))?;
    let last = lexer.tokens.last().map(|token| Span { start: token.span.end, ..token.span });
    lexer.tokens.push(Token { kind: Kind::End, span: last.unwrap_or_default() });
    Ok(lexer.tokens)
}

struct Lexer<'a> {
    includes: Includes<'a>,
    sources: &'a mut Sources,
    symbols: &'a mut Symbols,
    macros: FxHashSet<String>,
    /// The files that are being read, outermost first.
    reading: Vec<FileId>,
    /// How many bytes follow the text that a directive turns off, so that a guarded file is only searched once.
    skipped: FxHashMap<Span, usize>,
    bytes_read: usize,
    tokens: Vec<Token>,
}

/// An `#ifdef` or `#ifndef` that is open.
struct Conditional {
    span: Span,
    is_taken: bool,
    has_else: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Directive {
    IfDefined,
    IfNotDefined,
    Define,
    Else,
    EndIf,
}

fn directive(text: &str) -> Option<(&str, Directive)> {
    let (rest, word) = token::word(text.strip_prefix('#')?).ok()?;
    let directive = match word {
        "ifdef" => Directive::IfDefined,
        "ifndef" => Directive::IfNotDefined,
        "define" => Directive::Define,
        "else" => Directive::Else,
        "endif" => Directive::EndIf,
        _ => return None,
    };
    Some((rest, directive))
}

/// Skips whole lines, up to the line break before the `#else` or `#endif` that ends them.
fn skip_inactive(mut rest: &str) -> &str {
    let mut depth = 0;
    while let Some(line) = rest.find('\n').map(|end| &rest[end..]) {
        rest = token::skip_trivia(line).unwrap_or_default();
        match directive(rest) {
            Some((_, Directive::Else | Directive::EndIf)) if depth == 0 => return line,
            Some((_, Directive::IfDefined | Directive::IfNotDefined)) => depth += 1,
            Some((_, Directive::EndIf)) => depth -= 1,
            _ => {}
        }
    }
    ""
}

impl Lexer<'_> {
    fn file(&mut self, file: FileId) -> Result<(), Diagnostic> {
        let text = self.sources.text(file).clone();
        let offset = |rest: &str| (text.len() - rest.len()) as u32;
        let span = |from: &str, to: &str| Span { file, start: offset(from), end: offset(to) };
        let (mut rest, mut open) = (&*text, Vec::<Conditional>::new());
        self.reading.push(file);
        loop {
            let start = token::skip_trivia(rest)
                .ok_or_else(|| Diagnostic::error(span(rest, rest), "a comment after this does not end"))?;
            if start.is_empty() {
                self.reading.pop();
                self.count(rest.len(), span(rest, rest))?;
                return open.pop().map_or(Ok(()), |open| Err(Diagnostic::error(open.span, "this has no #endif")));
            }
            if let Some((after, directive)) = directive(start)
                && (rest.len() == text.len() || rest[..rest.len() - start.len()].contains('\n'))
            {
                let (span, is_active) = (span(start, after), &mut true);
                let after = self.directive(directive, span, after, &mut open, is_active)?;
                self.count(rest.len() - after.len(), span)?;
                rest = after;
                if !*is_active {
                    rest = &text[text.len() - *self.skipped.entry(span).or_insert_with(|| skip_inactive(rest).len())..];
                }
                continue;
            }
            let (after, kind) =
                token::token(start, self.symbols).map_err(|message| Diagnostic::error(span(start, start), message))?;
            let span = span(start, after);
            self.count(rest.len() - after.len(), span)?;
            match kind {
                Kind::String(path) if self.tokens.pop_if(|token| token.kind == Kind::Fixed("include")).is_some() => {
                    self.include(&path, span)?;
                }
                _ => self.tokens.push(Token { kind, span }),
            }
            rest = after;
        }
    }

    fn count(&mut self, bytes: usize, span: Span) -> Result<(), Diagnostic> {
        self.bytes_read += bytes;
        if self.bytes_read > limits::TEXT_BYTES {
            let message = format!("with its includes, the text is over the limit of {} MiB", limits::TEXT_BYTES >> 20);
            return Err(Diagnostic::error(span, message));
        }
        Ok(())
    }

    /// Obeys a directive in active text, or the one that ends inactive text.
    fn directive<'t>(
        &mut self,
        directive: Directive,
        span: Span,
        mut rest: &'t str,
        open: &mut Vec<Conditional>,
        is_active: &mut bool,
    ) -> Result<&'t str, Diagnostic> {
        let error = |problem| Diagnostic::error(span, format!("{} {problem}", self.sources.slice(span)));
        match (directive, open.last_mut()) {
            (Directive::Else | Directive::EndIf, None) => return Err(error("without #ifdef or #ifndef")),
            (Directive::Else, Some(Conditional { has_else: true, .. })) => return Err(error("after another #else")),
            (Directive::Else, Some(conditional)) => {
                conditional.has_else = true;
                *is_active = !conditional.is_taken;
            }
            (Directive::EndIf, Some(_)) => _ = open.pop(),
            _ => {
                let name;
                (rest, name) = token::word(rest.trim_start_matches([' ', '\t']))
                    .map_err(|_| error("needs the name of a macro"))?;
                if directive == Directive::Define {
                    self.macros.insert(name.into());
                } else {
                    *is_active = self.macros.contains(name) == (directive == Directive::IfDefined);
                    open.push(Conditional { span, is_taken: *is_active, has_else: false });
                }
            }
        }
        match token::skip_trivia(rest) {
            Some(next) if !next.is_empty() && !rest[..rest.len() - next.len()].contains('\n') => {
                Err(error("may only be followed by a comment on its line"))
            }
            _ => Ok(rest),
        }
    }

    fn include(&mut self, name: &str, span: Span) -> Result<(), Diagnostic> {
        let file = self.includes.find(name, span, self.sources)?;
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
