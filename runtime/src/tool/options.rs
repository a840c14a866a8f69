//! The flags, which are `mlir-opt`'s: with one dash or two, and with a flag for each pass.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::builder::{BoolishValueParser, NonEmptyStringValueParser};
use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};
use rustc_hash::FxHashSet;

use super::dumps::{Dumps, Selection};
use super::expectations::Checked;
use super::{Flag, FlagValue, Next, refuse};
use crate::diagnostic::{Diagnostic, Place, suggestion};
use crate::ir::Context;
use crate::passes::Pipeline;
use crate::text::PrintOptions;

pub(super) struct Options {
    pub input: PathBuf,
    /// `None` is standard output.
    pub output: Option<PathBuf>,
    pub pipeline: Pipeline,
    pub print: PrintOptions,
    pub dumps: Option<Dumps>,
    pub split_marker: Option<String>,
    pub output_marker: String,
    pub verify_diagnostics: Option<Checked>,
    pub verify_input: bool,
    pub verify_each: bool,
    pub verify_roundtrip: bool,
    pub timing: bool,
    /// What the given flags do at the end.
    pub finishers: Vec<fn(&Context)>,
}

const SPLIT_MARKER: &str = "// -----";

fn named(name: &'static str, help: &'static str) -> Arg {
    Arg::new(name).long(name).help(help)
}

/// A flag that means `default` without a value, and takes another only after `=`.
fn with_optional_value(name: &'static str, value: &'static str, default: &'static str, help: &'static str) -> Arg {
    named(name, help).value_name(value).num_args(0..=1).require_equals(true).default_missing_value(default)
}

fn switch(name: &'static str, help: &'static str) -> Arg {
    with_optional_value(name, "BOOL", "true", help).value_parser(BoolishValueParser::new()).hide_possible_values(true)
}

fn running() -> Vec<Arg> {
    let path = || value_parser!(PathBuf);
    vec![
        Arg::new("input").help("The file to read, or '-' for standard input").default_value("-").value_parser(path()),
        named("o", "The file to write, which a failed run leaves as it was")
            .short('o')
            .value_name("FILE")
            .value_parser(path()),
        named("pass-pipeline", "The passes to run, as in 'builtin.module(func.func(canonicalize))'")
            .short('p')
            .value_name("PIPELINE"),
        switch("allow-unregistered-dialect", "Keep ops, types and attributes that no dialect defines"),
        with_optional_value(
            "split-input-file",
            "MARKER",
            SPLIT_MARKER,
            "Process the parts between '// -----' lines one by one",
        )
        .value_parser(NonEmptyStringValueParser::new()),
        named("output-split-marker", "What to write between the parts")
            .value_name("MARKER")
            .default_value(SPLIT_MARKER),
        with_optional_value(
            "verify-diagnostics",
            "WHICH",
            "all",
            "Succeed if 'expected-…' comments name the diagnostics",
        )
        .value_parser(["all", "only-expected"]),
        switch("verify-each", "Verify the program after each pass, which is the default"),
        switch("verify-roundtrip", "Check that the input reads back from its custom and its generic form"),
        switch("mlir-very-unsafe-disable-verifier-on-parsing", "Print an invalid input, in generic form"),
        switch("mlir-disable-threading", "Use one thread"),
        switch("mlir-timing", "Report how long each phase takes"),
    ]
}

fn printing() -> Vec<Arg> {
    let passes = |name, help| named(name, help).value_name("PASSES").value_delimiter(',').action(ArgAction::Append);
    vec![
        switch("mlir-print-op-generic", "Print every op in generic form"),
        switch("mlir-print-debuginfo", "Print locations"),
        switch("mlir-print-local-scope", "Print no aliases"),
        named("mlir-elide-elementsattrs-if-larger", "Leave out the values of constants with more elements")
            .value_name("COUNT")
            .value_parser(value_parser!(usize)),
        named(
            "mlir-print-elementsattrs-with-hex-if-larger",
            "Print constants with more elements in hexadecimal; -1 for none",
        )
        .value_name("COUNT")
        .allow_negative_numbers(true)
        .value_parser(value_parser!(i64)),
        switch("mlir-print-ir-before-all", "Print the program to standard error before each pass"),
        switch("mlir-print-ir-after-all", "Print it after each pass"),
        passes("mlir-print-ir-before", "Print it before these passes"),
        passes("mlir-print-ir-after", "Print it after these passes"),
        switch("mlir-print-ir-after-change", "Print it after a pass only if it has changed"),
        switch("mlir-print-ir-after-failure", "Print it only after a pass that fails"),
        switch("mlir-print-ir-module-scope", "Print the whole program, and not only the op of the pass"),
    ]
}

fn command(context: &Context, flags: &[Flag]) -> Command {
    let flags = flags.iter().map(|&Flag { name, help, value, .. }| match value {
        FlagValue::None => named(name, help).num_args(0).default_missing_value(""),
        FlagValue::Optional(value) => with_optional_value(name, value, "", help),
        FlagValue::Required(value) => named(name, help).value_name(value),
    });
    let passes = context.passes().iter().map(|pass| with_optional_value(pass.name, "OPTIONS", "", pass.summary));
    Command::new("foldry-opt")
        .about("Reads an MLIR program, runs passes on it and prints it")
        .version(env!("CARGO_PKG_VERSION"))
        .args_override_self(true)
        .args(running())
        .args(flags.map(|flag| flag.action(ArgAction::Append)))
        .next_help_heading("Printing")
        .args(printing())
        .next_help_heading("Passes, run in the order given")
        .args(passes.map(|pass| pass.action(ArgAction::Append)))
}

/// Passes, rule sets and added flags get their names from users, and each becomes a flag.
fn check_names(command: &Command) -> Result<(), Diagnostic> {
    let mut names = FxHashSet::from_iter(["help", "version"]);
    match command.get_arguments().map(|flag| flag.get_id().as_str()).find(|name| !names.insert(name)) {
        Some(name) => {
            let message = format!("two flags of this tool are named '{name}'; rename the pass, rule set or flag");
            Err(Diagnostic::error(Place::Unknown, message))
        }
        None => Ok(()),
    }
}

/// Gives a long flag its second dash.
fn with_two_dashes(argument: OsString) -> OsString {
    let is_long = |flag: &str| flag.starts_with(char::is_alphabetic) && flag.find('=').unwrap_or(flag.len()) > 1;
    match argument.to_str().and_then(|text| text.strip_prefix('-')) {
        Some(flag) if is_long(flag) => format!("--{flag}").into(),
        _ => argument,
    }
}

/// Each use of one of `items` as a flag, with its value, in the order of the command line.
fn in_order<'a, T>(matches: &'a ArgMatches, items: &'a [T], name: fn(&T) -> &str) -> Vec<(&'a T, &'a str)> {
    let mut uses = Vec::new();
    for item in items {
        let values = matches.get_many::<String>(name(item)).into_iter().flatten();
        uses.extend(matches.indices_of(name(item)).into_iter().flatten().zip(values.map(|value| (item, &**value))));
    }
    uses.sort_by_key(|&(position, _)| position);
    uses.into_iter().map(|(_, given)| given).collect()
}

fn is_on(matches: &ArgMatches, name: &str) -> bool {
    matches.get_one(name) == Some(&true)
}

impl Options {
    /// Reads the arguments and sets up the context. If that ends the run, it has said why and gives the status.
    pub(super) fn read(
        context: &mut Context,
        flags: &[Flag],
        arguments: impl Iterator<Item = OsString>,
    ) -> Result<Self, ExitCode> {
        let command = command(context, flags);
        check_names(&command).map_err(refuse)?;
        let matches = &command.try_get_matches_from(arguments.map(with_two_dashes)).map_err(|error| {
            _ = error.print();
            if error.use_stderr() { ExitCode::FAILURE } else { ExitCode::SUCCESS }
        })?;
        if is_on(matches, "allow-unregistered-dialect") {
            context.allow_unregistered(true);
        }
        if is_on(matches, "mlir-disable-threading") {
            context.enable_threads(false);
        }
        for (flag, value) in in_order(matches, flags, |flag| flag.name) {
            if let Next::Exit(status) = (flag.start)(context, value).map_err(refuse)? {
                return Err(status);
            }
        }
        let (print, text) = (print_options(matches), |name| matches.get_one::<String>(name));
        Ok(Self {
            input: matches.get_one::<PathBuf>("input").cloned().unwrap_or_default(),
            output: matches.get_one::<PathBuf>("o").filter(|path| path.as_os_str() != "-").cloned(),
            pipeline: pipeline(context, matches).map_err(refuse)?,
            print,
            dumps: dumps(context, matches, print).map_err(refuse)?,
            split_marker: text("split-input-file").cloned(),
            output_marker: text("output-split-marker").cloned().unwrap_or_default(),
            verify_diagnostics: text("verify-diagnostics")
                .map(|which| if which == "all" { Checked::All } else { Checked::OnlyExpected }),
            verify_input: !is_on(matches, "mlir-very-unsafe-disable-verifier-on-parsing"),
            verify_each: matches.get_one("verify-each") != Some(&false),
            verify_roundtrip: is_on(matches, "verify-roundtrip"),
            timing: is_on(matches, "mlir-timing"),
            finishers: flags.iter().filter(|it| matches.contains_id(it.name)).filter_map(|it| it.finish).collect(),
        })
    }
}

fn print_options(matches: &ArgMatches) -> PrintOptions {
    let hex_above = matches.get_one::<i64>("mlir-print-elementsattrs-with-hex-if-larger");
    PrintOptions {
        generic: is_on(matches, "mlir-print-op-generic"),
        locations: is_on(matches, "mlir-print-debuginfo"),
        local_scope: is_on(matches, "mlir-print-local-scope"),
        elide_above: matches.get_one("mlir-elide-elementsattrs-if-larger").copied(),
        hex_above: hex_above.map(|&count| count.try_into().unwrap_or(usize::MAX)),
    }
}

fn dumps(context: &Context, matches: &ArgMatches, print: PrintOptions) -> Result<Option<Dumps>, Diagnostic> {
    let select = |all: &str, some: &str| {
        let (names, known) =
            (matches.get_many::<String>(some).unwrap_or_default(), context.passes().iter().map(|it| it.name));
        if let Some(name) = names.clone().find(|name| !known.clone().any(|known| known == *name)) {
            let message = format!("'{name}' does not refer to a registered pass{}", suggestion(name, known));
            return Err(Diagnostic::error(Place::Unknown, message));
        }
        Ok(if is_on(matches, all) { Selection::All } else { Selection::Named(names.cloned().collect()) })
    };
    let dumps = Dumps {
        before: select("mlir-print-ir-before-all", "mlir-print-ir-before")?,
        after: select("mlir-print-ir-after-all", "mlir-print-ir-after")?,
        only_after_change: is_on(matches, "mlir-print-ir-after-change"),
        only_after_failure: is_on(matches, "mlir-print-ir-after-failure"),
        whole_module: is_on(matches, "mlir-print-ir-module-scope"),
        print,
        earlier: Default::default(),
    };
    let is_empty = |selection: &Selection| matches!(selection, Selection::Named(names) if names.is_empty());
    Ok((dumps.only_after_failure || !is_empty(&dumps.before) || !is_empty(&dumps.after)).then_some(dumps))
}

fn pipeline(context: &Context, matches: &ArgMatches) -> Result<Pipeline, Diagnostic> {
    let passes = in_order(matches, context.passes(), |pass| pass.name);
    let refusal = match matches.get_one::<String>("pass-pipeline") {
        Some(_) if !passes.is_empty() => "'--pass-pipeline' cannot be used with the flags of single passes",
        text if is_on(matches, "mlir-very-unsafe-disable-verifier-on-parsing")
            && (text.is_some() || !passes.is_empty()) =>
        {
            "passes need a verified input, so '--mlir-very-unsafe-disable-verifier-on-parsing' allows none"
        }
        Some(text) if !text.trim().is_empty() => return Pipeline::parse(context, text),
        _ => {
            let mut pipeline = Pipeline::on("any");
            passes
                .into_iter()
                .try_for_each(|(pass, options)| pipeline.add_named(context, pass.name, options).map(drop))?;
            return Ok(pipeline);
        }
    };
    Err(Diagnostic::error(Place::Unknown, refusal))
}

#[test]
fn a_rule_set_cannot_take_the_name_of_a_flag() {
    let mut context = Context::new();
    context.add_patterns("verify-each", &[]);
    let error = check_names(&command(&context, &[])).unwrap_err();
    assert_eq!(
        error.message().text,
        "two flags of this tool are named 'verify-each'; rename the pass, rule set or flag"
    );
}
