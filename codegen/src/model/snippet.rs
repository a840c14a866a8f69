//! Rust that is written in a `.td` file, with `$` placeholders.

use std::ops::Range;

use foldry_dsl::{Diagnostic, Span, View};

#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub(crate) struct Snippet {
    pub text: String,
    pub span: Span,
}

/// What a stretch of a snippet is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Piece {
    Code,
    /// A string, a character or a comment, in which nothing stands for anything else.
    Quoted,
    /// `$name`
    Placeholder,
}

/// What only C++ has.
const CPP: &[&str] = &["::mlir::", "::llvm::", "llvm::isa", "llvm::cast", "llvm::dyn_cast", "nullptr", "std::nullopt"];

/// What is more likely C++ than Rust, in a snippet that is not Rust.
const LIKELY_CPP: &[&str] = &[
    "mlir::",
    "llvm::",
    "$_ctxt",
    "isa<",
    "cast<",
    "auto ",
    "const ",
    "void ",
    "static ",
    "using ",
    "unsigned ",
    "[&]",
];

fn is_word(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || letter == '_'
}

/// The length of the string, character or comment that `text` starts with.
fn quoted_length(text: &str) -> Option<usize> {
    let through = |from: usize, end: &str| text[from..].find(end).map_or(text.len(), |at| from + at + end.len());
    let hashes = text.strip_prefix('r').map(|rest| rest.len() - rest.trim_start_matches('#').len());
    let mut letters = text.chars();
    match (letters.next()?, letters.next()?) {
        ('/', '/') => Some(through(2, "\n")),
        ('/', '*') => Some(through(2, "*/")),
        ('r', _) => {
            let hashes = hashes.filter(|hashes| text[1 + hashes..].starts_with('"'))?;
            Some(through(hashes + 2, &format!("\"{}", "#".repeat(hashes))))
        }
        ('"', _) => {
            let mut is_escaped = false;
            let end = text[1..].find(|letter| {
                let was_escaped = is_escaped;
                is_escaped = !was_escaped && letter == '\\';
                !was_escaped && letter == '"'
            });
            Some(end.map_or(text.len(), |end| end + 2))
        }
        ('\'', '\\') => Some(through(2 + letters.next()?.len_utf8(), "'")),
        ('\'', letter) => (letters.next()? == '\'').then(|| 2 + letter.len_utf8()),
        _ => None,
    }
}

/// Where `code` calls a method as MLIR names them: `.getType(`, `->hasOneUse(`.
fn camel_case_call(code: &str) -> Option<Range<usize>> {
    code.match_indices(['.', '>']).find_map(|(at, _)| {
        let rest = &code[at + 1..];
        let name = &rest[..rest.find(|letter| !is_word(letter))?];
        let tail = ["get", "is", "has", "create"].iter().find_map(|verb| name.strip_prefix(verb))?;
        let is_call =
            tail.starts_with(|first: char| first.is_ascii_uppercase()) && rest[name.len()..].starts_with(['(', '<']);
        is_call.then(|| at + 1..at + 1 + name.len())
    })
}

impl Snippet {
    pub fn new(value: View) -> Self {
        Self { text: value.text().into(), span: value.span() }
    }

    /// Where a part of the text stands. Text that was pasted together has no place for each of its parts.
    pub fn span_of(&self, part: Range<usize>) -> Span {
        let Span { start, end, .. } = self.span;
        match (end - start) as usize == self.text.len() {
            true => Span { start: start + part.start as u32, end: start + part.end as u32, ..self.span },
            false => self.span,
        }
    }

    /// The text, cut into pieces.
    pub fn pieces(&self) -> impl Iterator<Item = (Range<usize>, Piece)> {
        let mut end = 0;
        std::iter::from_fn(move || {
            let (start, rest) = (end, &self.text[end..]);
            let word = |from: usize| rest[from..].find(|letter| !is_word(letter)).map_or(rest.len(), |end| from + end);
            let (length, piece) = match rest.chars().next()? {
                '$' => (word(1), Piece::Placeholder),
                _ if let Some(length) = quoted_length(rest) => (length, Piece::Quoted),
                _ => {
                    let stops = |&(at, letter): &(usize, char)| {
                        letter == '$' || "/r\"'".contains(letter) && quoted_length(&rest[at..]).is_some()
                    };
                    (rest.char_indices().skip(1).find(stops).map_or(rest.len(), |(at, _)| at), Piece::Code)
                }
            };
            end += length;
            Some((start..end, piece))
        })
    }

    /// The error for the first sign of C++. Once the snippet `is_refused` as Rust, weaker signs count too.
    pub fn find_cpp(&self, is_refused: bool) -> Option<Diagnostic> {
        let signs = CPP.iter().chain(LIKELY_CPP.iter().filter(|_| is_refused));
        let found = self.pieces().filter(|(_, piece)| *piece != Piece::Quoted).find_map(|(range, _)| {
            let code = &self.text[range.clone()];
            let places = signs.clone().filter_map(|sign| code.find(sign).map(|at| at..at + sign.trim_end().len()));
            let first = places.chain(camel_case_call(code)).min_by_key(|place| place.start)?;
            Some(range.start + first.start..range.start + first.end)
        })?;
        let message = format!("Rust is expected in this snippet, but '{}' looks like C++", &self.text[found.clone()]);
        Some(Diagnostic::error(self.span_of(found), message))
    }

    /// Replaces text, but not in strings and comments if it is a placeholder.
    pub(super) fn substitute(&mut self, pattern: &str, replacement: &str) {
        let is_placeholder = pattern.strip_prefix('$').is_some_and(|name| name.chars().all(is_word));
        let replace = |(range, piece): (Range<usize>, Piece)| match &self.text[range] {
            text if piece == Piece::Placeholder && text == pattern => replacement,
            text => text,
        };
        self.text =
            if is_placeholder { self.pieces().map(replace).collect() } else { self.text.replace(pattern, replacement) };
    }

    /// `None` if the value is unset or blank.
    pub fn optional(value: View) -> Option<Self> {
        (!value.text().trim().is_empty()).then(|| Self::new(value))
    }
}
