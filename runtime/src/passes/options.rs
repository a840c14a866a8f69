//! The options of one pass, as in `canonicalize{top-down=false}`.

use std::str::FromStr;

use crate::diagnostic::{Diagnostic, Place, suggestion};
use crate::ir::Context;

/// The options that were given for a pass.
pub struct PassOptions<'a> {
    /// The context in which it will run.
    pub context: &'a Context,
    /// The name of the pass.
    pub pass: &'static str,
    /// Each name with its value, which is empty if only the name was given.
    given: Vec<(&'a str, &'a str)>,
    asked: Vec<&'static str>,
}

/// A value without the quotes or braces around it.
fn unwrapped(value: &str) -> &str {
    let inside = |(open, close): (char, char)| value.strip_prefix(open)?.strip_suffix(close);
    [('"', '"'), ('\'', '\''), ('{', '}')].into_iter().find_map(inside).unwrap_or(value)
}

impl<'a> PassOptions<'a> {
    /// Splits `name=value name`. A value in quotes or braces may hold spaces.
    pub(super) fn new(context: &'a Context, pass: &'static str, text: &'a str) -> Self {
        let (mut nesting, mut quote) = (0, None);
        let ends_option = |letter: char| {
            match letter {
                '"' | '\'' if quote.is_none() => quote = Some(letter),
                _ if quote.is_some() => _ = quote.take_if(|quote| *quote == letter),
                '{' => nesting += 1,
                '}' => nesting -= 1,
                _ => return nesting == 0 && letter.is_whitespace(),
            }
            false
        };
        let split = |option: &'a str| option.split_once('=').unwrap_or((option, ""));
        let given = text.split(ends_option).filter(|option| !option.is_empty()).map(split);
        let given = given.map(|(name, value)| (name, unwrapped(value)));
        Self { context, pass, given: given.collect(), asked: Vec::new() }
    }

    /// An error about these options.
    pub fn error(&self, message: impl std::fmt::Display) -> Diagnostic {
        Diagnostic::error(Place::Unknown, format_args!("pass '{}': {message}", self.pass))
    }

    /// The text of an option, if it was given.
    pub fn text(&mut self, name: &'static str) -> Option<&'a str> {
        self.asked.push(name);
        self.given.iter().rfind(|given| given.0 == name).map(|given| given.1)
    }

    /// The value of an option, if it was given.
    pub fn value<T: FromStr>(&mut self, name: &'static str) -> Result<Option<T>, Diagnostic> {
        let text = self.text(name);
        text.map(|text| text.parse().map_err(|_| self.error(format_args!("'{text}' is no valid value for '{name}'"))))
            .transpose()
    }

    /// An option that is on or off.
    pub fn flag(&mut self, name: &'static str, default: bool) -> Result<bool, Diagnostic> {
        match self.text(name).map(str::to_ascii_lowercase).as_deref() {
            None => Ok(default),
            Some("" | "true" | "1") => Ok(true),
            Some("false" | "0") => Ok(false),
            Some(other) => Err(self.error(format_args!("'{name}' is true or false, not '{other}'"))),
        }
    }

    /// Fails if an option was given that the pass has not asked for.
    pub(super) fn finish(self) -> Result<(), Diagnostic> {
        match self.given.iter().find(|(name, _)| !self.asked.contains(name)) {
            Some((name, _)) => {
                Err(self.error(format_args!("no such option '{name}'{}", suggestion(name, self.asked.clone()))))
            }
            None => Ok(()),
        }
    }
}
