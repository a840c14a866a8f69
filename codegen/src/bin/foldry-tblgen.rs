//! `foldry-tblgen`: checks `.td` files and writes what they give: Rust, records or documents.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Arg, ArgAction, ArgGroup, ArgMatches, Command, value_parser};
use foldry_codegen::{Builder, Compilation, Error};

type Action = fn(&Compilation, Output) -> Result<(), Error>;

/// The first is the default.
const ACTIONS: &[(&str, &str, Action)] = &[
    ("check", "Report every mistake in the definitions and rules (the default)", |compilation, _| {
        compilation.check().map(report)
    }),
    ("gen-rust", "Write the Rust that a build script would generate", |compilation, output| {
        let (rust, warnings) = compilation.rust()?;
        report(warnings);
        output.write(rust)
    }),
    ("gen-dialect-doc", "Write a Markdown reference of the dialects", |compilation, output| {
        output.write(compilation.dialect_doc()?)
    }),
    ("gen-rule-graph", "Write which rule can lead to which, in DOT", |compilation, output| {
        output.write(compilation.rule_graph()?)
    }),
    ("dump-json", "Write all records as JSON, as llvm-tblgen does", |compilation, output| {
        output.write(compilation.records().json())
    }),
    ("null-backend", "Only evaluate the TableGen", |_, _| Ok(())),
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
                .help("The file to write, which is only replaced on success")
                .value_parser(value_parser!(PathBuf)),
        )
        .arg(repeated("include", "DIR", "Look for includes here").short('I').value_parser(value_parser!(PathBuf)))
        .arg(repeated("define", "MACRO", "Define a macro").short('D'))
        .arg(repeated("extern", "DIR=MODULE", "The records under DIR are generated in this Rust module").long("extern"))
        .args(ACTIONS.iter().map(|&(name, help, _)| Arg::new(name).long(name).help(help).action(ArgAction::SetTrue)))
        .group(ArgGroup::new("action").args(ACTIONS.iter().map(|&(name, ..)| name)))
}

fn builder(matches: &ArgMatches) -> Result<Builder, Error> {
    let input = matches.get_one::<PathBuf>("input").cloned().unwrap_or_default();
    let mut builder = match input.to_str() {
        Some("-") => {
            Builder::new().text("<stdin>", io::read_to_string(io::stdin()).map_err(|error| Error::File(input, error))?)
        }
        _ => Builder::new().file(input),
    };
    builder = matches.get_many::<PathBuf>("include").into_iter().flatten().fold(builder, Builder::include);
    builder = matches.get_many::<String>("define").into_iter().flatten().fold(builder, Builder::define);
    matches.get_many::<String>("extern").into_iter().flatten().try_fold(builder, |builder, pair| {
        let (directory, module) = pair.rsplit_once('=').ok_or_else(|| Error::ModulePath(pair.clone()))?;
        Ok(builder.external(directory, module))
    })
}

/// A file, or standard output.
struct Output<'a>(Option<&'a Path>);

impl Output<'_> {
    fn write(self, text: impl Display) -> Result<(), Error> {
        let write_to = |out: &mut dyn Write| {
            let mut out = BufWriter::with_capacity(1 << 16, out);
            write!(out, "{text}").and_then(|()| out.flush())
        };
        match self.0.map_or_else(|| write_to(&mut io::stdout().lock()), |path| replace(path, write_to)) {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
                Err(Error::File(self.0.unwrap_or(Path::new("<stdout>")).into(), error))
            }
            _ => Ok(()),
        }
    }
}

/// A regular file is replaced in one step, behind any symlink. Anything else is written to as it is.
fn replace(path: &Path, write_to: impl Fn(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    if !path.is_file() {
        let is_new = fs::symlink_metadata(path).is_err();
        return write_to(&mut File::create(path)?).inspect_err(|_| _ = is_new.then(|| fs::remove_file(path)));
    }
    // Opening it fails if the user has protected it, which renaming would not.
    let permissions = File::options().write(true).open(path)?.metadata()?.permissions();
    let target = fs::canonicalize(path)?;
    let mut file = tempfile::NamedTempFile::new_in(target.parent().unwrap_or(Path::new(".")))?;
    write_to(&mut file)?;
    file.as_file().set_permissions(permissions)?;
    file.persist(target).map(drop).map_err(|error| error.error)
}

fn report(message: String) {
    if !message.is_empty() {
        // There is nowhere left to say that this failed.
        _ = writeln!(io::stderr(), "{}", message.trim_end());
    }
}

fn run(matches: &ArgMatches) -> Result<(), Error> {
    // Freeing the records one by one would only delay the exit.
    let compilation = std::mem::ManuallyDrop::new(builder(matches)?.load()?);
    compilation.records().dumps().for_each(report);
    let (.., action) = ACTIONS.iter().find(|(name, ..)| matches.get_flag(name)).unwrap_or(&ACTIONS[0]);
    let output = matches.get_one::<PathBuf>("output").map(PathBuf::as_path);
    action(&compilation, Output(output.filter(|&path| path != Path::new("-"))))
}

fn main() -> ExitCode {
    match command().try_get_matches().map(|matches| run(&matches)) {
        Ok(Ok(())) => return ExitCode::SUCCESS,
        Ok(Err(error)) => report(error.to_string()),
        Err(error) if error.use_stderr() => report(error.to_string()),
        Err(help) => help.exit(),
    }
    ExitCode::FAILURE
}
