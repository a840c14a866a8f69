//! `foldry-tblgen`: checks `.td` files and shows the Rust that they give.

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Arg, ArgAction, ArgGroup, ArgMatches, Command, value_parser};
use foldry_codegen::{Builder, Error};

const ACTIONS: &[(&str, &str)] = &[
    ("check", "Report every mistake in the definitions and rules (the default)"),
    ("gen-rust", "Write the Rust that a build script would generate"),
    ("null-backend", "Only evaluate the TableGen"),
];

fn command() -> Command {
    let repeated = |name: &'static str, value: &'static str, help: &'static str| {
        Arg::new(name).value_name(value).help(help).action(ArgAction::Append)
    };
    Command::new("foldry-tblgen")
        .about("Checks op definitions and rewrite rules in TableGen, and generates Rust from them")
        .version(env!("CARGO_PKG_VERSION"))
        .arg(
            Arg::new("input")
                .help("The .td file, or '-' for standard input")
                .default_value("-")
                .value_parser(value_parser!(PathBuf)),
        )
        .arg(
            Arg::new("output")
                .short('o')
                .value_name("FILE")
                .help("The file to write")
                .value_parser(value_parser!(PathBuf)),
        )
        .arg(repeated("include", "DIR", "Look for includes here").short('I').value_parser(value_parser!(PathBuf)))
        .arg(repeated("define", "MACRO", "Define a macro").short('D'))
        .arg(repeated("extern", "DIR=MODULE", "The records under DIR are generated in this Rust module").long("extern"))
        .args(ACTIONS.iter().map(|&(name, help)| Arg::new(name).long(name).help(help).action(ArgAction::SetTrue)))
        .group(ArgGroup::new("action").args(ACTIONS.iter().map(|&(name, _)| name)))
}

fn builder(matches: &ArgMatches) -> Result<Builder, Error> {
    let input = matches.get_one::<PathBuf>("input").cloned().unwrap_or_default();
    let mut builder = match input.to_str() {
        Some("-") => Builder::new()
            .text("<stdin>", std::io::read_to_string(std::io::stdin()).map_err(|error| Error::File(input, error))?),
        _ => Builder::new().file(input),
    };
    builder = matches.get_many::<PathBuf>("include").into_iter().flatten().fold(builder, Builder::include);
    builder = matches.get_many::<String>("define").into_iter().flatten().fold(builder, Builder::define);
    matches.get_many::<String>("extern").into_iter().flatten().try_fold(builder, |builder, pair| {
        let (directory, module) = pair.rsplit_once('=').ok_or_else(|| Error::ModulePath(pair.clone()))?;
        Ok(builder.external(directory, module))
    })
}

fn run(matches: &ArgMatches) -> Result<(), Error> {
    let compilation = builder(matches)?.load()?;
    if matches.get_flag("null-backend") {
        return Ok(());
    }
    let (rust, warnings) = compilation.rust()?;
    if !warnings.is_empty() {
        eprintln!("{warnings}");
    }
    match matches.get_one::<PathBuf>("output") {
        _ if !matches.get_flag("gen-rust") => Ok(()),
        Some(path) => std::fs::write(path, rust).map_err(|error| Error::File(path.clone(), error)),
        None => std::io::stdout().write_all(rust.as_bytes()).map_err(|error| Error::File("<stdout>".into(), error)),
    }
}

fn main() -> ExitCode {
    match command().try_get_matches().map(|matches| run(&matches)) {
        Ok(Ok(())) => return ExitCode::SUCCESS,
        Ok(Err(error)) => eprintln!("{error}"),
        Err(error) if error.use_stderr() => eprint!("{error}"),
        Err(help) => help.exit(),
    }
    ExitCode::FAILURE
}
