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

impl<'a> PassOptions<'a> {
    /// Splits `name=value name`.
    pub(super) fn new(context: &'a Context, pass: &'static str, text: &'a str) -> Self {
        let split = |option: &'a str| option.split_once('=').unwrap_or((option, ""));
        let given =
            text.split_whitespace().map(split).map(|(name, value)| (name, value.trim_matches(['"', '\'', '{', '}'])));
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
