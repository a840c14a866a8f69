//! [`Flag`]: how a part of Foldry, or a user's tool, adds to the command line.

use std::process::ExitCode;

use crate::diagnostic::Diagnostic;
use crate::ir::Context;

/// A flag of your own, for [`run_with_flags`](super::run_with_flags).
///
/// ```no_run
/// use foldry::tool::{Flag, FlagValue, Next};
///
/// /// Passes find this with `Context::extension`.
/// struct Target(String);
///
/// const TARGET: Flag = Flag {
///     name: "target",
///     value: FlagValue::Required("NAME"),
///     help: "The machine to compile for",
///     start: |context, name| {
///         context.set_extension(Target(name.into()));
///         Ok(Next::Continue)
///     },
///     finish: None,
/// };
///
/// fn main() -> std::process::ExitCode {
///     foldry::tool::run_with_flags(foldry::Context::new(), &[TARGET])
/// }
/// ```
#[derive(Clone, Copy)]
pub struct Flag {
    /// Its name, without dashes.
    pub name: &'static str,
    /// Whether it takes a value.
    pub value: FlagValue,
    /// What it does, in a few words.
    pub help: &'static str,
    /// Runs each time that the flag is given, with its value or an empty text, before passes are built and the
    /// input is read.
    pub start: fn(&mut Context, &str) -> Result<Next, Diagnostic>,
    /// Runs once after the input is processed, even if it was refused, provided that the flag was given.
    pub finish: Option<fn(&Context)>,
}

/// What follows the name of a [`Flag`]. The text is what `--help` calls the value.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum FlagValue {
    /// Nothing.
    None,
    /// Nothing, or `=VALUE`.
    Optional(&'static str),
    /// `=VALUE`, or the next argument.
    Required(&'static str),
}

/// What the tool does after a [`Flag`] has started.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Next {
    /// It goes on.
    Continue,
    /// It ends with this status, and reads no input.
    Exit(ExitCode),
}

/// Writes a text to standard output, as a flag that ends the run does.
pub fn answer(text: &str) -> Result<Next, Diagnostic> {
    super::files::Destination::STANDARD_OUTPUT
        .write(|out| out.write_all(text.as_bytes()))
        .map(|()| Next::Exit(ExitCode::SUCCESS))
}

/// The flags that say what a tool knows.
pub(super) const LISTINGS: &[Flag] = &[
    Flag {
        name: "show-dialects",
        value: FlagValue::None,
        help: "List the dialects",
        start: |context, _| {
            let names: std::collections::BTreeSet<_> = context.dialects().iter().map(|dialect| dialect.name).collect();
            answer(&format!("Available Dialects: {}\n", Vec::from_iter(names).join(",")))
        },
        finish: None,
    },
    Flag {
        name: "list-passes",
        value: FlagValue::None,
        help: "List the passes",
        start: |context, _| {
            let mut lines: Vec<_> =
                context.passes().iter().map(|pass| format!("  --{:40} {}\n", pass.name, pass.summary)).collect();
            lines.sort();
            answer(&lines.concat())
        },
        finish: None,
    },
];
