//! `--mlir-timing`, in the rows that `mlir-opt` prints.

use std::time::{Duration, Instant};

use crate::passes::Pipeline;

#[derive(Clone, Copy)]
pub(super) enum Phase {
    Parser,
    Output,
}

pub(super) struct Timing {
    start: Instant,
    phases: [Duration; 2],
}

impl Timing {
    pub(super) fn start() -> Self {
        Self { start: Instant::now(), phases: [Duration::ZERO; 2] }
    }

    pub(super) fn measure<T>(&mut self, phase: Phase, work: impl FnOnce() -> T) -> T {
        let start = Instant::now();
        let result = work();
        self.phases[phase as usize] += start.elapsed();
        result
    }

    pub(super) fn report(&self, pipeline: &Pipeline) -> String {
        let (total, [parser, output], steps) = (self.start.elapsed(), self.phases, pipeline.times());
        let passes: Duration = steps.iter().filter(|step| step.depth == 0).map(|step| step.duration).sum();
        let rule = format!("==={}===", "-".repeat(73));
        let mut text = format!("{rule}\n{:25}... Execution time report ...\n{rule}\n", "");
        text += &format!("  Total Execution Time: {:.4} seconds\n\n", total.as_secs_f64());
        text += "  ----Wall Time----  ----Name----";
        let mut row = |name: &str, depth: usize, time: Duration| {
            let share = 100.0 * time.div_duration_f64(total);
            text += &format!("\n  {:8.4} ({share:5.1}%)  {}{name}", time.as_secs_f64(), "  ".repeat(depth));
        };
        row("Parser", 0, parser);
        steps.iter().for_each(|step| row(&step.title, step.depth, step.duration));
        row("Output", 0, output);
        row("Rest", 0, total.saturating_sub(parser + passes + output));
        row("Total", 0, total);
        text
    }
}
