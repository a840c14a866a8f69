//! Runs one case, and proves what every result must satisfy.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use foldry::diagnostic::Source;
use foldry::prelude::*;
use foldry::rewrite::observe::RuleStatistics;
use foldry::text::{PrintOptions, parse_unverified, print};

use crate::{RuleKey, key};

const SPLIT_MARKER: &str = "// -----";

pub(crate) struct Runner {
    context: Context,
    statistics: Arc<RuleStatistics>,
    /// The rules that have fired in the cases so far.
    pub fired: BTreeSet<RuleKey>,
}

impl Runner {
    pub fn new(context: &Context) -> Self {
        let (mut context, statistics) = (context.clone(), Arc::new(RuleStatistics::default()));
        context.add_listener(statistics.clone());
        Self { context, statistics, fired: BTreeSet::new() }
    }

    /// The text of the case's snapshot, or what is wrong with its result.
    pub fn outcome(&mut self, case: &Path) -> Result<String, String> {
        let name = case.file_name().unwrap_or_default().to_string_lossy();
        let file = Source::new(&name, std::fs::read_to_string(case).map_err(|error| error.to_string())?);
        let mut comments = file.text().split(['\n', '\r']).filter_map(|line| line.trim_start().strip_prefix("//"));
        let passes = comments.find_map(|comment| comment.trim_start().strip_prefix("passes:")).unwrap_or_default();
        let pipeline = Pipeline::parse(&self.context, &format!("builtin.module({passes})"));
        let mut outcomes = Vec::new();
        for part in file.split(SPLIT_MARKER) {
            let [first_line, _] = part.line_and_column(0);
            let outcome =
                pipeline.as_ref().map_or_else(|error| Ok(format!("{error}\n")), |pipeline| self.part(part, pipeline));
            outcomes
                .push(outcome.map_err(|problem| format!("the result of the part from line {first_line} {problem}"))?);
        }
        Ok(outcomes.join(&format!("{SPLIT_MARKER}\n")))
    }

    fn part(&mut self, source: Source, pipeline: &Pipeline) -> Result<String, String> {
        self.statistics.clear();
        let run = |mut ir: Ir| foldry::verify::verify(&ir).and_then(|()| pipeline.run(&mut ir)).map(|()| ir);
        let ir = match parse_unverified(&self.context, source).and_then(run) {
            Ok(ir) => ir,
            Err(diagnostic) => return Ok(format!("{diagnostic}\n")),
        };
        let mut fired = String::new();
        for count in self.statistics.counts().into_iter().filter(|count| count.hits > 0) {
            self.fired.insert(key(count.info));
            let times = if count.hits > 1 { format!(", {} times", count.hits) } else { String::new() };
            fired += &format!("// fired: {}{times}\n", count.info.name);
        }
        self.prove(&ir, pipeline).map(|output| output + &fired)
    }

    /// The text of a result that verifies, reads back the same in both forms, and is a fixed point.
    fn prove(&self, ir: &Ir, pipeline: &Pipeline) -> Result<String, String> {
        foldry::verify::verify(ir).map_err(|error| format!("does not verify:\n{error}"))?;
        let generic = PrintOptions { generic: true, ..PrintOptions::default() };
        let output = ir.to_string();
        let expect_output = |again: &Ir, problem: &str| match again.to_string() {
            same if same == output => Ok(()),
            other => Err(format!("{problem}:\n{output}becomes\n{other}")),
        };
        for text in [print(ir, ir.root(), generic), output.clone()] {
            let again = foldry::parse(&self.context, "result", text)
                .map_err(|error| format!("does not read back:\n{error}"))?;
            expect_output(&again, "does not read back the same")?;
        }
        let mut again = ir.clone();
        pipeline.run(&mut again).map_err(|error| format!("is refused by a second run of the passes:\n{error}"))?;
        expect_output(&again, "is no fixed point").map(|()| output.clone())
    }
}
