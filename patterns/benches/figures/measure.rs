//! Times closures and processes.

use std::io;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

/// Where inputs and outputs go.
pub fn scratch() -> &'static Path {
    Path::new(env!("CARGO_TARGET_TMPDIR"))
}

/// The median of five times.
pub fn median(mut measure: impl FnMut() -> io::Result<Duration>) -> io::Result<Duration> {
    let mut times = (0..5).map(|_| measure()).collect::<io::Result<Vec<_>>>()?;
    times.sort();
    Ok(times[2])
}

/// The median wall time of each of some processes. They take turns, so that a slow spell of the machine hits all alike.
pub fn in_turns(commands: &mut [Command]) -> io::Result<Vec<Duration>> {
    const TURNS: usize = 9;
    let mut times = vec![Vec::new(); commands.len()];
    for _ in 0..TURNS {
        for (command, times) in commands.iter_mut().zip(&mut times) {
            times.push(run(command)?.0);
        }
    }
    Ok(times.into_iter().map(|mut times| *times.select_nth_unstable(TURNS / 2).1).collect())
}

/// The wall time of a process that must succeed, and what it wrote to standard output.
pub fn run(command: &mut Command) -> io::Result<(Duration, String)> {
    let start = Instant::now();
    let output = command.stdin(Stdio::null()).output()?;
    let time = start.elapsed();
    if !output.status.success() {
        return Err(io::Error::other(format!("{command:?} failed: {}", String::from_utf8_lossy(&output.stderr))));
    }
    Ok((time, String::from_utf8_lossy(&output.stdout).into_owned()))
}

/// The peak resident size of a process in MiB, if GNU time is installed.
pub fn peak_memory(command: &Command) -> Option<f64> {
    let usage = scratch().join("usage");
    run(Command::new("time").arg("-f%M").arg("-o").arg(&usage).arg(command.get_program()).args(command.get_args()))
        .ok()?;
    Some(std::fs::read_to_string(usage).ok()?.trim().parse::<f64>().ok()? / 1024.0)
}

/// The name under which a tool of MLIR 22 is installed.
pub fn find_mlir_tool(name: &str) -> Option<String> {
    let is_22 =
        |name: &String| run(Command::new(name).arg("--version")).is_ok_and(|(_, text)| text.contains("version 22."));
    [format!("{name}-22"), name.into()].into_iter().find(is_22)
}

/// A time with three digits and a unit.
pub fn show(time: Duration) -> String {
    let units = [(1e0, "s"), (1e3, "ms"), (1e6, "µs"), (1e9, "ns")];
    let (scale, unit) = units.into_iter().find(|(scale, _)| time.as_secs_f64() * scale >= 1.0).unwrap_or(units[3]);
    let value = time.as_secs_f64() * scale;
    format!("{value:.*} {unit}", usize::from(value < 100.0) + usize::from(value < 10.0))
}
