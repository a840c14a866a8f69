//! The TableGen language. Each `cases/NAME.td` has parts split by `// -----`, and a snapshot of what each gives.

mod limits;
mod values;

use std::path::Path;

use foldry_dsl::{Loader, Records, Sources};

const EMBEDDED: &[(&str, &str)] = &[
    ("guarded.td", "#ifndef GUARDED\n#define GUARDED\ninclude \"guarded.td\"\nclass Guarded;\n#endif\n"),
    ("outer.td", "include \"wrong.td\"\n"),
    ("wrong.td", "def Wrong : Missing;\n"),
    ("cycle.td", "include \"cycle.td\"\n"),
];

/// The records, or the report of the error.
fn load(text: &str) -> Result<Records, String> {
    let mut sources = Sources::default();
    let file = sources.add("test.td", text);
    let loader = Loader { embedded_files: EMBEDDED, macros: vec!["GIVEN".into()], ..Loader::default() };
    loader.load(&mut sources, &[file]).map_err(|error| error.render(&sources))
}

fn snapshot(name: &str, show: impl Fn(&str) -> String) {
    let text = std::fs::read_to_string(Path::new("tests/language/cases").join(name).with_extension("td")).unwrap();
    let parts: Vec<String> = text.replace('\r', "").split("// -----\n").map(show).collect();
    insta::with_settings!({snapshot_path => "cases", prepend_module_to_snapshot => false, omit_expression => true}, {
        insta::assert_snapshot!(name, parts.join("\n// -----\n"));
    });
}

#[test]
fn statements_define_their_records() {
    snapshot("statements", |text| {
        let records = load(text).unwrap();
        let defs = records.defs().filter(|def| !def.is_anonymous()).map(|def| def.to_string());
        records.dumps().map(|dump| dump + "\n").chain(defs).collect()
    });
}

#[test]
fn mistakes_are_explained() {
    snapshot("mistakes", |text| load(text).map(drop).unwrap_err());
}

#[test]
fn json_is_that_of_llvm() {
    snapshot("json", |text| load(text).unwrap().json().to_string().replace("},\"", "},\n\""));
}

#[test]
fn a_file_means_the_same_however_it_is_saved() {
    let clean = "#ifndef A\ndef X { code c = [{é\nb}]; }\n#endif\n";
    let json = |text: &str| load(text).unwrap().json().to_string();
    for saved in
        [clean.replace('\n', "\r\n"), clean.replace('\n', "\r"), format!("\u{feff}{clean}"), clean.trim_end().into()]
    {
        assert_eq!(json(&saved), json(clean));
    }
}

#[test]
fn records_and_values_know_their_places() {
    let text =
        r#"class C<string s> { string t = s; } multiclass M { def _a : C<"here"> { C c = C<NAME>; } } defm X : M;"#;
    let records = load(text).unwrap();
    let at = |span: foldry_dsl::Span| &text[span.start as usize..span.end as usize];
    let places: Vec<_> = records.defs().map(|def| (at(def.span()), at(def.field("t").span()))).collect();
    assert_eq!(places, [("C<NAME>", "X"), ("X", "here")]);
}

#[test]
fn a_record_keeps_its_fields_when_another_is_made_among_them() {
    let text = "class At<int n> { int v = n; } class C<int n> { bits<2> b = 0; let b{At<n>.v} = 1; int last = b; } def X : C<1>;";
    let records = load(text).unwrap();
    let fields: Vec<_> = records.def("X").unwrap().fields().map(|(name, value)| (name, value.as_int())).collect();
    assert_eq!(fields, [("b", Some(2)), ("last", Some(2))]);
}
