//! A user's crate with many ops and many rules on one root: how long it takes to generate, to compile and to run.

use std::fmt::Write;
use std::io;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use crate::measure::{find_mlir_tool, median, run, scratch, show};

/// `count` ops, and for each a rule at `big.root` that needs it. The text suits MLIR's generator too.
fn dialect(count: usize) -> String {
    let mut text = String::from(
        r#"include "mlir/IR/PatternBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
def Big : Dialect { let name = "big"; }
class Binary<string mnemonic> : Op<Big, mnemonic, [Pure, SameOperandsAndResultType]> {
  let arguments = (ins AnyInteger:$lhs, AnyInteger:$rhs);
  let results = (outs AnyInteger:$result);
  let assemblyFormat = "$lhs `,` $rhs attr-dict `:` type($result)";
}
def RootOp : Binary<"root">;
def PlainOp : Binary<"plain">;
"#,
    );
    for index in 0..count {
        writeln!(text, r#"def Op{index} : Binary<"op{index}">;"#).unwrap();
        writeln!(text, "def Rule{index} : Pat<(RootOp (Op{index} $x, $y), $y), (PlainOp $x, $y)>;").unwrap();
    }
    text
}

/// Prints the nanoseconds that the driver spends on a `big.root` that no rule matches.
const MAIN: &str = r#"
mod big { foldry::include_generated!("big"); }
use foldry::prelude::*;

fn main() {
    let mut context = Context::new();
    big::register(&mut context);
    context.allow_unregistered(true);
    let count = 100_000;
    let ops: String = (1..=count).map(|index| format!("%{index} = big.root %{}, %0 : i32\n", index - 1)).collect();
    let text = format!("%0 = \"x.source\"() : () -> i32\n{ops}\"x.sink\"(%{count}) : (i32) -> ()");
    let mut ir = foldry::parse(&context, "roots.mlir", text).unwrap();
    let pipeline = Pipeline::parse(&context, "builtin.module(canonicalize)").unwrap();
    let start = std::time::Instant::now();
    (0..20).for_each(|_| pipeline.run(&mut ir).unwrap());
    print!("{}", start.elapsed().as_nanos() / 20 / count);
}
"#;

fn write_crate(folder: &Path) -> io::Result<()> {
    let workspace = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let [runtime, codegen] = ["runtime", "codegen"].map(|name| workspace.join(name));
    let manifest = format!(
        "[workspace]\n[package]\nname = \"big\"\nedition = \"2024\"\n[dependencies]\nfoldry.path = {runtime:?}\n\
         [build-dependencies]\nfoldry-codegen.path = {codegen:?}\n"
    );
    std::fs::create_dir_all(folder.join("src"))?;
    std::fs::write(folder.join("Cargo.toml"), manifest)?;
    std::fs::copy(workspace.join("Cargo.lock"), folder.join("Cargo.lock"))?;
    std::fs::write(
        folder.join("build.rs"),
        r#"fn main() { foldry_codegen::Builder::new().file("big.td").generate("big").unwrap() }"#,
    )?;
    std::fs::write(folder.join("src/main.rs"), MAIN)
}

/// The time that MLIR's generator takes for the declarations, the definitions and the rules.
fn mlir_time(tool: &str, file: &Path) -> io::Result<Duration> {
    let includes = std::env::var("MLIR_INCLUDE").unwrap_or("/usr/lib/llvm-22/include".into());
    let generate = |action| Ok(run(Command::new(tool).arg(action).arg(file).args(["-I", &includes]))?.0);
    median(|| ["--gen-op-decls", "--gen-op-defs", "--gen-rewriters"].into_iter().map(generate).sum())
}

pub fn report() -> io::Result<()> {
    let folder = tempfile::tempdir_in(scratch())?;
    let (file, mlir_tblgen) = (folder.path().join("big.td"), find_mlir_tool("mlir-tblgen"));
    let cargo = |arguments: &[&str]| {
        run(Command::new(env!("CARGO")).args(arguments).current_dir(&folder).env_remove("CARGO_TARGET_DIR"))
    };
    write_crate(folder.path())?;
    std::fs::write(&file, dialect(1))?;
    println!("A cold debug build of a crate with one rule takes {}.\n", show(cargo(&["build"])?.0));
    println!(
        "| Ops and rules | Generator | mlir-tblgen | Debug build | After a rule edit | An op that no rule matches |"
    );
    println!("|--:|--:|--:|--:|--:|--:|");
    for count in [10, 100, 1000] {
        std::fs::write(&file, dialect(count))?;
        let generator = median(|| {
            let start = Instant::now();
            foldry_codegen::Builder::new()
                .file(&file)
                .load()
                .and_then(|files| files.rust())
                .map_err(io::Error::other)?;
            Ok(start.elapsed())
        })?;
        let theirs =
            mlir_tblgen.as_deref().map(|tool| mlir_time(tool, &file)).transpose()?.map(show).unwrap_or_default();
        let build = cargo(&["build"])?.0;
        std::fs::write(&file, dialect(count).replacen("(PlainOp $x, $y)", "(PlainOp $y, $x)", 1))?;
        let edit = cargo(&["build"])?.0;
        let miss =
            median(|| Ok(Duration::from_nanos(cargo(&["run", "--release"])?.1.parse().map_err(io::Error::other)?)))?;
        println!("| {count} | {} | {theirs} | {} | {} | {} |", show(generator), show(build), show(edit), show(miss));
    }
    Ok(())
}
