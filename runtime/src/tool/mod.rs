//! The whole command line of `foldry-opt`, for a tool with dialects of its own.

mod dumps;
mod expectations;
mod files;
mod flags;
mod options;
mod rule_flags;
mod timing;

use std::io::{self, Write};
use std::process::ExitCode;

use self::expectations::Expectations;
use self::files::Destination;
pub use self::flags::{Flag, FlagValue, Next, answer};
use self::options::Options;
use self::timing::{Phase, Timing};
use crate::diagnostic::{Diagnostic, Place, Severity, Source};
use crate::ir::{Context, Ir, Reports};
use crate::passes::{Observer, RunOptions};
use crate::text::{self, Output, PrintOptions};
use crate::verify::verify;

/// The tables of the flags that every tool has, besides those in `options`.
const BUILTIN_FLAGS: &[&[Flag]] = &[flags::LISTINGS, rule_flags::FLAGS];

/// From this many bytes of input on, threads are started at once.
const LONG_INPUT: usize = 1 << 18;

/// Runs the tool on the arguments of the process, with the dialects, rules and passes of `context`.
/// The status is 0 on success and 1 if anything was refused.
pub fn run(context: Context) -> ExitCode {
    run_with_flags(context, &[])
}

/// As [`run`], with more flags.
pub fn run_with_flags(mut context: Context, flags: &[Flag]) -> ExitCode {
    context.set_extension(Reports::default());
    context.add_pass(dumps::VIEW_OP_GRAPH);
    let flags = [&BUILTIN_FLAGS.concat(), flags].concat();
    let options = match Options::read(&mut context, &flags, std::env::args_os()) {
        Ok(options) => options,
        Err(status) => return status,
    };
    let status = process_file(&context, &options).unwrap_or_else(refuse);
    options.finishers.iter().for_each(|finish| finish(&context));
    status
}

fn to_stderr(text: impl std::fmt::Display) {
    // If standard error is closed, the exit status is all that is left to say.
    _ = writeln!(io::stderr(), "{text}");
}

fn refuse(error: Diagnostic) -> ExitCode {
    to_stderr(error);
    ExitCode::FAILURE
}

fn process_file(context: &Context, options: &Options) -> Result<ExitCode, Diagnostic> {
    let mut timing = Timing::start();
    let source = files::read(&options.input)?;
    if context.threads_enabled() && source.text().len() > LONG_INPUT {
        // Handing work to a pool and waiting for it leaves a core idle at each turn. A tool may have its own pool.
        _ = rayon::ThreadPoolBuilder::new().use_current_thread().build_global();
    }
    let parts = if let Some(marker) = &options.split_marker { source.split(marker) } else { vec![source] };
    let (mut outputs, mut is_good, count) = (Vec::new(), true, parts.len());
    for part in parts {
        let expected = options.verify_diagnostics.map(|which| Expectations::read(&part, which)).transpose()?;
        let result = process_part(context, options, part, &mut timing, outputs.len() + 1 == count);
        let mut diagnostics = context.extension::<Reports>().map(Reports::take).unwrap_or_default();
        outputs.push(result.map_err(|error| diagnostics.push(error)).ok());
        if let Some(expected) = expected {
            diagnostics = expected.compare(&diagnostics);
        }
        is_good &= diagnostics.iter().all(|diagnostic| diagnostic.message().severity != Severity::Error);
        diagnostics.iter().for_each(to_stderr);
    }
    // A file is replaced only by a complete result. On standard output, the good parts are still of use.
    if is_good || options.output.is_none() {
        let likely_length = outputs.iter().flatten().map(Output::likely_length).sum();
        let destination = Destination { path: options.output.as_deref(), likely_length, input: Some(&options.input) };
        // As in `mlir-opt`, opening and closing the file count as the rest.
        destination.write(|out| timing.measure(Phase::Output, || write(out, &outputs, options)))?;
    }
    if options.timing {
        to_stderr(timing.report(&options.pipeline));
    }
    // The process is about to end, which frees everything at once.
    std::mem::forget(outputs);
    Ok(if is_good { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn write(out: &mut dyn Write, outputs: &[Option<Output>], options: &Options) -> io::Result<()> {
    for (index, output) in outputs.iter().enumerate() {
        if index > 0 {
            writeln!(out, "{}", options.output_marker)?;
        }
        if let Some(output) = output {
            output.write_to(out)?;
            out.write_all(if options.print.local_scope { b"" } else { b"\n" })?;
        }
    }
    out.flush()
}

fn process_part(
    context: &Context,
    options: &Options,
    source: Source,
    timing: &mut Timing,
    is_last: bool,
) -> Result<Output, Diagnostic> {
    let mut ir = timing.measure(Phase::Parser, || {
        let mut ir = text::parse_unverified(context, source)?;
        let root = ir.root();
        if options.verify_input { crate::verify::verify_and_remember(&mut ir, &[root]).map(|()| ir) } else { Ok(ir) }
    })?;
    if options.verify_roundtrip {
        check_roundtrip(&ir)?;
    }
    let observer = options.dumps.as_ref().map(|dumps| dumps as &dyn Observer);
    options.pipeline.run_with(&mut ir, RunOptions { verify_each: options.verify_each, observer })?;
    let output = timing.measure(Phase::Output, || {
        // Custom forms assume a valid program.
        let generic = options.print.generic || !(options.verify_input && options.verify_each) && verify(&ir).is_err();
        Output::over_source(&mut ir, PrintOptions { generic, ..options.print })
    });
    if is_last {
        std::mem::forget(ir);
    }
    Ok(output)
}

/// Fails unless the custom and the generic form both read back as the program.
fn check_roundtrip(ir: &Ir) -> Result<(), Diagnostic> {
    let print = |ir: &Ir, generic| text::print(ir, ir.root(), PrintOptions { generic, ..PrintOptions::default() });
    verify(ir)?;
    let expected = print(ir, true);
    for (form, text) in [("custom", print(ir, false)), ("generic", expected.clone())] {
        if print(&crate::parse(ir.context(), &format!("<{form} form>"), text)?, true) != expected {
            return Err(Diagnostic::error(
                Place::Unknown,
                format_args!("the {form} form reads back as another program"),
            ));
        }
    }
    Ok(())
}
