//! `foldry-opt` as a whole process, beside `mlir-opt` if that is installed.

use std::io;
use std::path::Path;
use std::process::Command;

use crate::measure::{find_mlir_tool, in_turns, peak_memory, run, scratch, show};
use crate::programs::{self, Kind};

const FOLDRY_OPT: &str = env!("CARGO_BIN_EXE_foldry-opt");

struct Workload {
    name: &'static str,
    program: fn() -> String,
    /// How `foldry-opt` prints the program before it is timed, if it does.
    spelling: Option<&'static str>,
    flags: &'static [&'static str],
}

const fn workload(name: &'static str, program: fn() -> String, flags: &'static [&'static str]) -> Workload {
    Workload { name, program, spelling: None, flags }
}

fn integers() -> String {
    programs::functions(Kind::Integer, 1000, 200)
}

fn control() -> String {
    programs::functions(Kind::Control, 1000, 200)
}

const CLEAN_UP: &[&str] = &["--canonicalize", "--cse"];

const WORKLOADS: &[Workload] = &[
    workload("integers: canonicalize", integers, &["--canonicalize"]),
    workload("floats: canonicalize, cse", || programs::functions(Kind::Float, 1000, 200), CLEAN_UP),
    workload("one function: canonicalize, cse", || programs::functions(Kind::Integer, 1, 200_000), CLEAN_UP),
    workload("100,000 tiny functions: canonicalize, cse", || programs::functions(Kind::Integer, 100_000, 2), CLEAN_UP),
    workload("control flow: canonicalize", control, &["--canonicalize"]),
    workload("control flow: cse", control, &["--cse"]),
    workload("control flow: sinking", control, &["--control-flow-sink"]),
    workload("control flow: loop-invariant code motion", control, &["--loop-invariant-code-motion"]),
    workload(
        "tensors: bufferization",
        || programs::tensors(1000, 40),
        &["--one-shot-bufferize=bufferize-function-boundaries"],
    ),
    workload("dense constants: canonicalize", || programs::dense_constants(10, 100_000), &["--canonicalize"]),
    Workload {
        spelling: Some("--mlir-print-op-generic"),
        ..workload("generic form: read, print", control, &["--mlir-print-op-generic"])
    },
    Workload {
        spelling: Some("--mlir-print-debuginfo"),
        ..workload("debug locations: read, print", control, &["--mlir-print-debuginfo"])
    },
    workload("start-up: 20 ops, canonicalize", || programs::functions(Kind::Integer, 1, 20), &["--canonicalize"]),
];

fn command(tool: &str, input: &Path, flags: &[&str]) -> Command {
    let mut command = Command::new(tool);
    command.arg(input).args(flags).arg("-o").arg(scratch().join("output.mlir"));
    command
}

pub fn report() -> io::Result<()> {
    let (mlir_opt, input) = (find_mlir_tool("mlir-opt"), scratch().join("input.mlir"));
    println!("| Workload | foldry-opt | mlir-opt | Times faster | foldry-opt, MiB | mlir-opt, MiB | With threads |");
    println!("|---|--:|--:|--:|--:|--:|--:|");
    let mut ratios = Vec::new();
    for Workload { name, program, spelling, flags } in WORKLOADS {
        std::fs::write(&input, program())?;
        if let Some(spelling) = spelling {
            std::fs::write(&input, run(Command::new(FOLDRY_OPT).arg(&input).arg(spelling))?.1)?;
        }
        let alone = [flags, &["--mlir-disable-threading"][..]].concat();
        let mut commands = vec![command(FOLDRY_OPT, &input, flags), command(FOLDRY_OPT, &input, &alone)];
        commands.extend(mlir_opt.as_deref().map(|tool| command(tool, &input, &alone)));
        let times = in_turns(&mut commands)?;
        let memory = |command| peak_memory(command).map(|size| format!("{size:.0}")).unwrap_or_default();
        let theirs = commands.get(2).map(|command| (times[2], memory(command)));
        let (threaded, time, memory) = (show(times[0]), times[1], memory(&commands[1]));
        let Some((their_time, their_memory)) = theirs else {
            println!("| {name} | {} | | | {memory} | | {threaded} |", show(time));
            continue;
        };
        let ratio = their_time.div_duration_f64(time);
        println!(
            "| {name} | {} | {} | {ratio:.1} | {memory} | {their_memory} | {threaded} |",
            show(time),
            show(their_time)
        );
        ratios.push((*name, ratio));
    }
    if !ratios.is_empty() {
        let mean = (ratios.iter().map(|(_, ratio)| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp();
        let chart = scratch().join("performance.svg");
        std::fs::write(&chart, crate::chart::bars(&ratios))?;
        println!("\nThe geometric mean is {mean:.1}. The chart is in {}.\n", chart.display());
    }
    Ok(())
}
