//! What the generator says and writes for definitions. Each file of `mistakes` and `outputs` is an input, and the
//! snapshots beside it are what comes out.

use std::path::Path;

use foldry_codegen::{Builder, Compilation, Error};

const HEADER: &str = r#"include "mlir/IR/EnumAttr.td" def D : Dialect { let name = "d"; }"#;

fn load(name: &str, text: &str) -> Result<Compilation, Error> {
    Builder::new().text("header.td", HEADER).text(name, text).load()
}

/// Compares what `outcome` makes of each file of a folder with the snapshot of its name and `suffix`.
fn compare(folder: &str, suffix: &str, outcome: fn(Compilation) -> String) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/definitions").join(folder);
    let names = std::fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let names: Vec<String> = names.filter(|name| name.ends_with(".td")).collect();
    assert!(!names.is_empty());
    for name in names {
        let text = outcome(load(&name, &std::fs::read_to_string(folder.join(&name)).unwrap()).unwrap());
        insta::with_settings!({ snapshot_path => &folder, prepend_module_to_snapshot => false, omit_expression => true }, {
            insta::assert_snapshot!(name.replace(".td", suffix), text);
        });
    }
}

#[test]
fn mistakes_are_reported_at_their_places() {
    compare("mistakes", "", |compilation| compilation.check().unwrap_err().to_string());
}

#[test]
fn generated_rust_is_tidy() {
    compare("outputs", ".rs", |compilation| compilation.rust().unwrap().0);
}

#[test]
fn the_reference_has_every_definition() {
    compare("outputs", ".md", |compilation| compilation.dialect_doc().unwrap());
}

#[test]
fn text_stays_text_in_every_output() {
    let file = "a \"b\" \\ */ é\n.td";
    let compilation = Builder::new().text(file, include_str!("../dialects/src/text/ops.td")).load().unwrap();
    let rust = compilation.rust().unwrap().0;
    syn::parse_file(&rust).unwrap();
    assert!(rust.contains(&format!("const FILE_0: &str = {file:?};")));
    let docs = rust.lines().map(str::trim).filter(|line| line.starts_with("///") || line.starts_with("#[doc"));
    let outputs =
        [docs.collect::<Vec<_>>().join("\n"), compilation.dialect_doc().unwrap(), compilation.rule_graph().unwrap()];
    insta::with_settings!({ snapshot_path => "outputs", prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::assert_snapshot!("text", outputs.join("\n\n-----\n\n"));
    });
}

#[test]
fn definitions_that_double_at_each_step_are_refused() {
    for step in ["And<[P{n}, P{n}]>", r#"SubstLeaves<"$_self", "$_self.max($_self)", P{n}>"#] {
        let steps = (0..80).map(|n| format!("def P{} : {};\n", n + 1, step.replace("{n}", &n.to_string())));
        let op = r#"def A : Op<D, "a"> { let arguments = (ins Type<P80>:$x); }"#;
        let text = format!("def P0 : CPred<\"$_self\">;\n{}{op}", steps.collect::<String>());
        let report = load("a.td", &text).unwrap().check().unwrap_err().to_string();
        assert!(report.starts_with("error: this predicate is longer than 1048576 bytes or deeper than 128 levels"));
    }
}

#[test]
fn no_cut_of_a_format_or_a_snippet_panics() {
    let format = r#"(`a` $x^ `:` type($x)):(`é`)? oilist(`u` $u | `v`) custom<C>(ref($x), "\"é\"", attr-dict)"#;
    let snippet = r##"$_self.f('"', 'é', '\'', r#"$"#, "\"$") /* $ */ // é"##;
    let cuts = |text: &'static str| text.char_indices().flat_map(|(at, _)| [&text[..at], &text[at..]]);
    let op = |(index, (format, snippet))| {
        format!(
            "def A{index} : Op<D, \"a{index}\"> {{ let assemblyFormat = [{{{format}}}];
               let arguments = (ins Optional<Type<CPred<[{{{snippet}}}]>>>:$x, UnitAttr:$u); }}\n"
        )
    };
    let pairs = cuts(format).map(|cut| (cut, "true")).chain(cuts(snippet).map(|cut| ("$x attr-dict", cut)));
    let text: String = pairs.enumerate().map(op).collect();
    assert!(matches!(load("a.td", &text).unwrap().check(), Err(Error::Mistakes(_))));
}
