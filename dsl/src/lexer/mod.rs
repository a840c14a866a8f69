//! Turns files into one list of tokens, following includes and obeying the preprocessor.

mod token;

use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};

pub(crate) use self::token::{Kind, Token};
use crate::symbols::Symbols;
use crate::{Diagnostic, FileId, Loader, Sources, Span};

/// How deeply includes may nest. Only a cycle gets that far.
const MAX_INCLUDE_DEPTH: usize = 100;

pub(crate) fn tokenize(
    loader: &Loader,
    sources: &mut Sources,
    symbols: &mut Symbols,
    files: &[FileId],
) -> Result<Vec<Token>, Diagnostic> {
    let macros = loader.macros.iter().cloned().collect();
    let mut lexer = Lexer { loader, sources, symbols, macros, loaded: FxHashMap::default(), tokens: Vec::new() };
    files.iter().try_for_each(|&file| lexer.file(file, 0))?;
    let last = lexer.tokens.last().map(|token| Span { start: token.span.end, ..token.span });
    lexer.tokens.push(Token { kind: Kind::End, span: last.unwrap_or_default() });
    Ok(lexer.tokens)
}

struct Lexer<'a> {
    loader: &'a Loader,
    sources: &'a mut Sources,
    symbols: &'a mut Symbols,
    macros: FxHashSet<String>,
    loaded: FxHashMap<PathBuf, FileId>,
    tokens: Vec<Token>,
}

/// An `#ifdef` or `#ifndef` that is open.
struct Conditional {
    span: Span,
    is_taken: bool,
    has_else: bool,
}

impl Lexer<'_> {
    fn file(&mut self, file: FileId, depth: usize) -> Result<(), Diagnostic> {
        let text = self.sources.text(file).clone();
        let span = |from: &str, to: &str| Span {
            file,
            start: (text.len() - from.len()) as u32,
            end: (text.len() - to.len()) as u32,
        };
        let (mut rest, mut open) = (&*text, Vec::<Conditional>::new());
        loop {
            let start = token::skip_trivia(rest)
                .ok_or_else(|| Diagnostic::error(span(rest, rest), "a comment after this does not end"))?;
            if start.is_empty() {
                return open.pop().map_or(Ok(()), |open| Err(Diagnostic::error(open.span, "this has no #endif")));
            }
            let starts_line = rest.len() == text.len() || rest[..rest.len() - start.len()].contains('\n');
            let is_active = open.iter().all(|conditional| conditional.is_taken);
            if starts_line
                && let Some(Ok((after, name @ ("ifdef" | "ifndef" | "define" | "else" | "endif")))) =
                    start.strip_prefix('#').map(token::word)
            {
                rest = self.directive(name, span(start, after), after, &mut open, is_active)?;
            } else if !is_active {
                rest = &start[start.find('\n').unwrap_or(start.len())..];
            } else {
                let (after, kind) = token::token(start, self.symbols)
                    .map_err(|message| Diagnostic::error(span(start, start), message))?;
                match kind {
                    Kind::String(path)
                        if self.tokens.pop_if(|token| token.kind == Kind::Fixed("include")).is_some() =>
                    {
                        self.include(&path, span(start, after), depth)?;
                    }
                    _ => self.tokens.push(Token { kind, span: span(start, after) }),
                }
                rest = after;
            }
        }
    }

    fn directive<'t>(
        &mut self,
        name: &str,
        span: Span,
        rest: &'t str,
        open: &mut Vec<Conditional>,
        is_active: bool,
    ) -> Result<&'t str, Diagnostic> {
        match (name, open.last_mut()) {
            ("else", Some(conditional)) if !conditional.has_else => {
                (conditional.is_taken, conditional.has_else) = (!conditional.is_taken, true)
            }
            ("endif", Some(_)) => _ = open.pop(),
            ("else" | "endif", _) => return Err(Diagnostic::error(span, format!("#{name} without #ifdef or #ifndef"))),
            _ => {
                let (rest, word) = token::word(rest.trim_start_matches([' ', '\t']))
                    .map_err(|_| Diagnostic::error(span, format!("expected the name of a macro after #{name}")))?;
                if name != "define" {
                    open.push(Conditional {
                        span,
                        is_taken: self.macros.contains(word) == (name == "ifdef"),
                        has_else: false,
                    });
                } else if is_active {
                    self.macros.insert(word.into());
                }
                return Ok(rest);
            }
        }
        Ok(rest)
    }

    fn include(&mut self, name: &str, span: Span, depth: usize) -> Result<(), Diagnostic> {
        if depth >= MAX_INCLUDE_DEPTH {
            return Err(Diagnostic::error(span, format!("'{name}' includes itself; guard it with #ifndef")));
        }
        let beside = self.sources.path(span.file).parent().filter(|_| !self.sources.is_embedded(span.file));
        let directories = beside
            .into_iter()
            .chain(self.loader.include_directories.iter().map(PathBuf::as_path))
            .chain([Path::new("")]);
        let on_disk = directories.map(|directory| directory.join(name)).find(|path| path.is_file());
        let path = on_disk.clone().unwrap_or_else(|| name.into());
        if let Some(&file) = self.loaded.get(&path) {
            return self.file(file, depth + 1);
        }
        let embedded = self.loader.embedded_files;
        let file = match (&on_disk, embedded.iter().find(|&&(path, _)| path == name)) {
            (Some(path), _) => self
                .sources
                .read(path)
                .map_err(|error| Diagnostic::error(span, format!("cannot read '{name}': {error}")))?,
            (None, Some((_, text))) => self.sources.add(name, text),
            (None, None) => {
                let hint = crate::nearest(name, embedded.iter().map(|&(path, _)| path));
                return Err(Diagnostic::error(span, format!("could not find include file '{name}'{hint}")));
            }
        };
        self.sources.mark_included(file, span, on_disk.is_none());
        self.loaded.insert(path, file);
        self.file(file, depth + 1)
    }
}
