//! `#define`, and the directives that turn text on and off.

use memchr::memchr;
use rustc_hash::{FxHashMap, FxHashSet};

use super::token::{skip_trivia, word};
use crate::sources::Span;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Directive {
    IfDefined,
    IfNotDefined,
    Define,
    Else,
    EndIf,
}

/// The directive at the start of `text`, and what follows it.
pub(super) fn directive(text: &str) -> Option<(&str, Directive)> {
    let (rest, word) = word(text.strip_prefix('#')?).ok()?;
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

/// An `#ifdef` or `#ifndef` that is open.
pub(super) struct Conditional {
    pub span: Span,
    is_taken: bool,
    has_else: bool,
}

pub(super) struct Preprocessor {
    macros: FxHashSet<String>,
    /// For a directive, how many bytes of the file follow the text that it governs. So a file with a guard is not
    /// searched when it is included again.
    ends: FxHashMap<Span, usize>,
}

impl Preprocessor {
    pub fn new(macros: &[String]) -> Self {
        Self { macros: macros.iter().cloned().collect(), ends: FxHashMap::default() }
    }

    /// Obeys a directive in active text, or the one that ends inactive text, and gives where reading goes on and
    /// how many bytes are turned off. `before` starts on a line before the directive, and `rest` after its word.
    pub fn obey<'t>(
        &mut self,
        directive: Directive,
        span: Span,
        before: &str,
        mut rest: &'t str,
        open: &mut Vec<Conditional>,
    ) -> Result<(&'t str, usize), &'static str> {
        let mut is_active = true;
        match (directive, open.last_mut()) {
            (Directive::Else | Directive::EndIf, None) => return Err("without #ifdef or #ifndef"),
            (Directive::Else, Some(Conditional { has_else: true, .. })) => return Err("after another #else"),
            (Directive::Else, Some(conditional)) => {
                conditional.has_else = true;
                is_active = !conditional.is_taken;
            }
            (Directive::EndIf, Some(conditional)) => {
                if !conditional.has_else {
                    self.ends.insert(conditional.span, before.len());
                }
                open.pop();
            }
            _ => {
                let name;
                (rest, name) = word(rest.trim_start_matches([' ', '\t'])).map_err(|_| "needs the name of a macro")?;
                if directive == Directive::Define {
                    self.macros.insert(name.into());
                } else {
                    is_active = self.macros.contains(name) == (directive == Directive::IfDefined);
                    open.push(Conditional { span, is_taken: is_active, has_else: false });
                }
            }
        }
        if skip_trivia(rest).is_some_and(|next| !next.is_empty() && !has_line_break(rest, next)) {
            return Err("may only be followed by a comment on its line");
        }
        let left =
            if is_active { rest.len() } else { *self.ends.entry(span).or_insert_with(|| skip_inactive(rest).len()) };
        Ok((&rest[rest.len() - left..], rest.len() - left))
    }
}

/// Whether a line ends between two places in a text, each given as what is left of it.
pub(super) fn has_line_break(from: &str, to: &str) -> bool {
    from[..from.len() - to.len()].contains('\n')
}

/// Skips whole lines, up to the line break before the `#else` or `#endif` that ends them.
fn skip_inactive(mut rest: &str) -> &str {
    let mut depth = 0;
    while let Some(line) = memchr(b'\n', rest.as_bytes()).map(|end| &rest[end..]) {
        rest = skip_trivia(line).unwrap_or_default();
        match directive(rest) {
            Some((_, Directive::Else | Directive::EndIf)) if depth == 0 => return line,
            Some((_, Directive::IfDefined | Directive::IfNotDefined)) => depth += 1,
            Some((_, Directive::EndIf)) => depth -= 1,
            _ => {}
        }
    }
    ""
}
