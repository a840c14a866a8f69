//! Snapshot suites for dialects and rules: folders of `.mlir` files, each with an insta snapshot beside it.
//!
//! ```no_run
//! let context = foldry::Context::new(); // with your dialects registered
//! foldry_snapshots::Suite::new(context).covering_set("canonicalize").run("tests/cases");
//! ```
//!
//! A case names its passes in a comment, as in `// passes: canonicalize, cse`, and `// -----` lines split it into
//! parts. The snapshot holds the result of each part and the rules that fired, or its diagnostic. Review changes
//! with `cargo insta review`.

mod case;

use std::collections::BTreeSet;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};

use foldry::Context;
use foldry::rewrite::PatternInfo;

use self::case::Runner;

/// A rule, told apart from others of its name by where it is written.
type RuleKey = (&'static str, u32, &'static str);

fn key(rule: &PatternInfo) -> RuleKey {
    (rule.position.file, rule.position.line, rule.name)
}

/// How to run some cases.
pub struct Suite {
    context: Context,
    must_fire: BTreeSet<RuleKey>,
}

impl Suite {
    /// Runs cases with the dialects, rules and passes of `context`. Unregistered ops are allowed.
    pub fn new(mut context: Context) -> Self {
        context.allow_unregistered(true);
        Self { context, must_fire: BTreeSet::new() }
    }

    /// Demands that each rule of a set fires in some case.
    ///
    /// # Panics
    /// If there is no set of that name.
    pub fn covering_set(mut self, name: &str) -> Self {
        let set = self.context.rule_set(name).unwrap_or_else(|| panic!("there is no rule set '{name}'"));
        self.must_fire.extend(set.patterns().iter().map(|pattern| key(pattern.info())));
        self
    }

    /// Demands that each rule that `is_wanted` accepts, of any set, fires in some case.
    pub fn covering(mut self, is_wanted: impl Fn(&PatternInfo) -> bool) -> Self {
        let sets = self.context.rule_set_names().filter_map(|name| self.context.rule_set(name));
        let rules = sets.flat_map(|set| set.patterns()).map(|pattern| pattern.info());
        self.must_fire.extend(rules.filter(|rule| is_wanted(rule)).map(key));
        self
    }

    /// Runs every `.mlir` file in `folder` and below it.
    ///
    /// # Panics
    /// With all that [`Suite::problems`] finds.
    #[track_caller]
    pub fn run(&self, folder: impl AsRef<Path>) {
        let problems = self.problems(folder);
        assert!(problems.is_empty(), "\n{}\n", problems.join("\n"));
    }

    /// Runs every `.mlir` file in `folder` and below it, and describes each case that differs from its snapshot,
    /// each result that does not verify, read back the same or stay as it is under the same passes, and each rule
    /// that had to fire and did not.
    pub fn problems(&self, folder: impl AsRef<Path>) -> Vec<String> {
        let (folder, mut cases) = (folder.as_ref(), Vec::new());
        if let Err(error) = find_cases(folder, &mut cases) {
            return vec![format!("cannot read {}: {error}", folder.display())];
        }
        if cases.is_empty() {
            return vec![format!("there is no .mlir file in {}", folder.display())];
        }
        cases.sort();
        let (mut runner, mut problems) = (Runner::new(&self.context), Vec::new());
        for case in &cases {
            let checked = runner.outcome(case).and_then(|outcome| compare_with_snapshot(case, &outcome));
            problems.extend(checked.err().map(|problem| format!("{}: {problem}", case.display())));
        }
        let idle = self.must_fire.difference(&runner.fired);
        problems.extend(idle.map(|(file, line, name)| format!("{file}:{line}: rule '{name}' fires in no case")));
        problems
    }
}

fn find_cases(folder: &Path, cases: &mut Vec<PathBuf>) -> std::io::Result<()> {
    for entry in std::fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() {
            find_cases(&path, cases)?;
        } else if path.extension().is_some_and(|extension| extension == "mlir") {
            cases.push(path);
        }
    }
    Ok(())
}

/// insta shows the difference and panics. That is caught, so that one run reports every case.
fn compare_with_snapshot(case: &Path, outcome: &str) -> Result<(), String> {
    let case = std::path::absolute(case).map_err(|error| error.to_string())?;
    let mut settings = insta::Settings::clone_current();
    settings.set_snapshot_path(case.parent().unwrap_or(&case));
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    let name = case.file_stem().unwrap_or_default().to_string_lossy();
    let compare = || settings.bind(|| insta::assert_snapshot!(&*name, outcome));
    catch_unwind(AssertUnwindSafe(compare)).map_err(|_| "differs from its snapshot; see `cargo insta review`".into())
}
