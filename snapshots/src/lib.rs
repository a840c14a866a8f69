//! Snapshot suites: a folder of `.mlir` files, each with the passes to run and an insta snapshot of what they give.

use std::path::Path;

use foldry::prelude::*;

/// A folder of cases. A case's first line may be `// passes: canonicalize, cse`, and `// -----` splits it into parts.
pub struct Suite {
    context: Context,
}

impl Suite {
    /// Runs cases with the dialects, rules and passes of `context`. Unregistered ops are allowed.
    pub fn new(mut context: Context) -> Self {
        context.allow_unregistered(true);
        Self { context }
    }

    /// Compares each case in `folder` with the snapshot beside it.
    ///
    /// # Panics
    /// If one differs, or its output does not read back the same.
    pub fn run(&self, folder: impl AsRef<Path>) {
        let folder = std::path::absolute(folder).expect("the folder has a path");
        let entries = std::fs::read_dir(&folder).unwrap_or_else(|error| panic!("{}: {error}", folder.display()));
        let mut cases: Vec<_> = entries
            .flatten()
            .map(|entry| entry.path())
            .filter(|path| path.extension() == Some("mlir".as_ref()))
            .collect();
        cases.sort();
        for case in cases {
            let name = case.file_stem().unwrap_or_default().to_string_lossy();
            let text = std::fs::read_to_string(&case).unwrap_or_else(|error| panic!("{}: {error}", case.display()));
            let passes = text.lines().next().and_then(|line| line.strip_prefix("// passes:")).unwrap_or_default();
            let part =
                |part| self.outcome(&format!("{name}.mlir"), part, passes).unwrap_or_else(|error| format!("{error}\n"));
            let outcome = text.split("// -----").map(part).collect::<Vec<_>>().join("// -----\n");
            insta::with_settings!({ snapshot_path => &folder, prepend_module_to_snapshot => false, omit_expression => true }, {
                insta::assert_snapshot!(&*name, outcome);
            });
        }
    }

    fn outcome(&self, name: &str, text: &str, passes: &str) -> Result<String, Diagnostic> {
        let mut ir = foldry::parse(&self.context, name, text)?;
        Pipeline::parse(&self.context, &format!("builtin.module({passes})"))?.run(&mut ir)?;
        let output = ir.to_string();
        assert_eq!(
            foldry::parse(&self.context, name, &output)?.to_string(),
            output,
            "{name} does not read back the same"
        );
        Ok(output)
    }
}
