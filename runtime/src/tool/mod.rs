//! The whole command line of `foldry-opt`, for a tool with dialects of its own.

mod expectations;
mod files;
mod options;
mod timing;

use std::process::ExitCode;

use self::options::Options;
use self::timing::Timing;
use crate::diagnostic::{Diagnostic, Source};
use crate::ir::Context;
use crate::text;

/// What `--split-input-file` splits at.
const SPLIT_MARKER: &str = "// -----";

/// Runs the tool on the arguments of the process, with the dialects, rules and passes of `context`.
/// The status is 0 on success and 1 if anything was refused.
pub fn run(mut context: Context) -> ExitCode {
    let result = match Options::read(&mut context, std::env::args_os()) {
        Ok(options) => process_file(&context, &options),
        Err(status) => return status,
    };
    result.unwrap_or_else(|error| {
        report(&error);
        ExitCode::FAILURE
    })
}

fn report(diagnostic: &Diagnostic) {
    use std::io::Write;
    // If standard error is closed, the exit status is all that is left to say.
    _ = writeln!(std::io::stderr(), "{diagnostic}");
}

fn process_file(context: &Context, options: &Options) -> Result<ExitCode, Diagnostic> {
    let mut timing = Timing::start();
    let source = files::read(&options.input)?;
    let parts = if options.split_input { split(&source) } else { vec![source] };
    let (mut output, mut is_good, count) = (Vec::new(), true, parts.len());
    for (index, part) in parts.into_iter().enumerate() {
        if index > 0 {
            output.push(format!("{SPLIT_MARKER}\n"));
        }
        let expected = options.verify_diagnostics.then(|| expectations::Expectations::read(&part)).transpose()?;
        let result = process_part(context, options, part, &mut timing, index + 1 == count);
        let diagnostic = result.map(|text| output.push(text)).err();
        let problems = match expected {
            Some(expected) => expected.compare(diagnostic.as_slice()),
            None => diagnostic.into_iter().collect(),
        };
        problems.iter().for_each(report);
        is_good &= problems.is_empty();
    }
    // A file is replaced only by a complete result. On standard output, the good parts are still of use.
    if is_good || options.output.is_none() {
        timing.measure(timing::Phase::Output, || files::write(options.output.as_deref(), &output))?;
    }
    if options.timing {
        timing.report(&options.pipeline);
    }
    Ok(if is_good { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn process_part(
    context: &Context,
    options: &Options,
    source: Source,
    timing: &mut Timing,
    is_last: bool,
) -> Result<String, Diagnostic> {
    let mut ir = timing.measure(timing::Phase::Parser, || {
        let ir = text::parse_unverified(context, source)?;
        crate::verify::verify(&ir).map(|()| ir)
    })?;
    options.pipeline.run(&mut ir)?;
    let mut output = timing.measure(timing::Phase::Output, || text::print(&ir, ir.root(), options.print));
    output.push('\n');
    if is_last {
        // The process is about to end, which frees everything at once.
        std::mem::forget(ir);
    }
    Ok(output)
}

fn split(source: &Source) -> Vec<Source> {
    let mut first_line = 1;
    let part = |text: &str| {
        let part = Source::new(source.name(), text).starting_at_line(first_line);
        first_line += text.matches('\n').count() as u32;
        part
    };
    let (text, mut start, mut texts) = (source.text(), 0, Vec::new());
    for (at, _) in text.match_indices(SPLIT_MARKER) {
        // A longer row of dashes is only a comment.
        if !text[at + SPLIT_MARKER.len()..].starts_with('-') {
            texts.push(&text[start..at]);
            start = at;
        }
    }
    texts.push(&text[start..]);
    texts.into_iter().map(part).collect()
}
