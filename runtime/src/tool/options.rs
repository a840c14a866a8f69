//! The flags, which are `mlir-opt`'s: with one dash or two, and with a flag for each pass.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};

use crate::diagnostic::{Diagnostic, Place};
use crate::ir::Context;
use crate::passes::Pipeline;
use crate::text::PrintOptions;

pub(super) struct Options {
    pub input: PathBuf,
    /// `None` is standard output.
    pub output: Option<PathBuf>,
    pub pipeline: Pipeline,
    pub print: PrintOptions,
    pub split_input: bool,
    pub verify_diagnostics: bool,
    pub timing: bool,
}

const SWITCHES: &[(&str, &str)] = &[
    ("allow-unregistered-dialect", "Keep ops, types and attributes that no dialect defines"),
    ("mlir-print-op-generic", "Print every op in generic form"),
    ("mlir-print-debuginfo", "Print locations"),
    ("mlir-print-local-scope", "Print no aliases"),
    ("split-input-file", "Process each part between '// -----' lines on its own"),
    ("verify-diagnostics", "Succeed if the diagnostics are those that 'expected-…' comments name"),
    ("mlir-disable-threading", "Use one thread"),
    ("mlir-timing", "Report how long each phase takes"),
];

fn command(context: &Context) -> Command {
    let with_optional_value = |name: &'static str, help: &'static str| {
        Arg::new(name).long(name).help(help).num_args(0..=1).require_equals(true)
    };
    let switches = SWITCHES.iter().map(|&(name, help)| {
        let parser = clap::builder::BoolishValueParser::new();
        with_optional_value(name, help)
            .value_name("BOOL")
            .default_missing_value("true")
            .value_parser(parser)
            .hide_possible_values(true)
    });
    let passes = context.passes().iter().map(|pass| {
        let argument = with_optional_value(pass.name, pass.summary).value_name("OPTIONS");
        argument.default_missing_value("").action(ArgAction::Append).help_heading("Passes, run in the order given")
    });
    Command::new("foldry-opt")
        .about("Reads an MLIR program, runs passes on it and prints it")
        .version(env!("CARGO_PKG_VERSION"))
        .args_override_self(true)
        .arg(
            Arg::new("input")
                .help("The file to read, or '-' for standard input")
                .default_value("-")
                .value_parser(value_parser!(PathBuf)),
        )
        .arg(
            Arg::new("output")
                .short('o')
                .long("o")
                .value_name("FILE")
                .help("The file to write")
                .value_parser(value_parser!(PathBuf)),
        )
        .arg(
            Arg::new("pass-pipeline")
                .short('p')
                .long("pass-pipeline")
                .value_name("PIPELINE")
                .help("The passes to run, as in 'builtin.module(func.func(canonicalize))'"),
        )
        .args(switches)
        .args(passes)
}

/// Gives a long flag its second dash.
fn with_two_dashes(argument: OsString) -> OsString {
    match argument.to_str().and_then(|text| text.strip_prefix('-')) {
        Some(flag) if !flag.starts_with('-') && flag.split('=').next().is_some_and(|name| name.len() > 1) => {
            format!("--{flag}").into()
        }
        _ => argument,
    }
}

impl Options {
    /// Reads the arguments and sets up the context. If that ends the run, it has said why and gives the status.
    pub(super) fn read(context: &mut Context, arguments: impl Iterator<Item = OsString>) -> Result<Self, ExitCode> {
        let matches = command(context).try_get_matches_from(arguments.map(with_two_dashes)).map_err(|error| {
            _ = error.print();
            if error.use_stderr() { ExitCode::FAILURE } else { ExitCode::SUCCESS }
        })?;
        let is_on = |name| matches.get_one::<bool>(name) == Some(&true);
        if is_on("allow-unregistered-dialect") {
            context.allow_unregistered(true);
        }
        if is_on("mlir-disable-threading") {
            context.enable_threads(false);
        }
        let pipeline = pipeline(context, &matches).map_err(|error| {
            super::report(&error);
            ExitCode::FAILURE
        })?;
        Ok(Self {
            input: matches.get_one::<PathBuf>("input").cloned().unwrap_or_default(),
            output: matches.get_one::<PathBuf>("output").filter(|path| path.as_os_str() != "-").cloned(),
            pipeline,
            print: PrintOptions {
                generic: is_on("mlir-print-op-generic"),
                locations: is_on("mlir-print-debuginfo"),
                local_scope: is_on("mlir-print-local-scope"),
            },
            split_input: is_on("split-input-file"),
            verify_diagnostics: is_on("verify-diagnostics"),
            timing: is_on("mlir-timing"),
        })
    }
}

fn pipeline(context: &Context, matches: &ArgMatches) -> Result<Pipeline, Diagnostic> {
    let mut flags: Vec<(usize, &str, &String)> = Vec::new();
    for pass in context.passes() {
        let given =
            matches.indices_of(pass.name).into_iter().flatten().zip(matches.get_many(pass.name).into_iter().flatten());
        flags.extend(given.map(|(position, options)| (position, pass.name, options)));
    }
    flags.sort_unstable();
    match matches.get_one::<String>("pass-pipeline") {
        Some(_) if !flags.is_empty() => {
            Err(Diagnostic::error(Place::Unknown, "'--pass-pipeline' cannot be used with the flags of single passes"))
        }
        Some(text) => Pipeline::parse(context, text),
        None => {
            let mut pipeline = Pipeline::on("any");
            flags
                .into_iter()
                .try_for_each(|(_, name, options)| pipeline.add_named(context, name, options).map(drop))?;
            Ok(pipeline)
        }
    }
}
