//! Deep and large input, on a test thread's small stack.

use crate::load;

fn recursion(depth: usize) -> String {
    format!("class C<int n> {{ int v = !if(n, !add(C<!sub(n, 1)>.v, 1), 0); }} def X {{ int v = C<{depth}>.v; }}")
}

fn nested(open: &str, inner: &str, close: &str, depth: usize) -> String {
    format!("{}{inner}{}", open.repeat(depth), close.repeat(depth))
}

fn chain(first: &str, link: impl Fn(usize) -> String, length: usize) -> String {
    first.to_owned() + &(1..=length).map(link).collect::<String>()
}

#[test]
fn realistic_depth_works() {
    let cases = [
        recursion(900),
        format!("class C<int n> {{ int v = {}; }} def X : C<0>;", nested("!add(1, ", "n", ")", 900)),
        nested("if 1 then {", "def X { int v = 900; }", "}", 900),
        nested("let v = 900 in {", "def X : C;", "}", 900).replacen("let", "class C { int v; } let", 1),
        chain("class C0 { int v = 900; }", |n| format!("class C{n} : C{};", n - 1), 900) + "def X : C900;",
        chain("def X { int f0 = 0;", |n| format!("int f{n} = !add(f{}, 1);", n - 1), 900) + "int v = f900; }",
        chain("deftype T0 = int;", |n| format!("deftype T{n} = list<T{}>;", n - 1), 50_000)
            + "def X { T50000 t = []; int v = 900; }",
    ];
    for (row, text) in cases.iter().enumerate() {
        assert_eq!(load(text).unwrap().def("X").unwrap().field("v").as_int(), Some(900), "row {row}");
    }
    let deepest = load(&format!("def op; def X {{ dag d = {}; }}", nested("(op ", "1", ")", 256))).unwrap();
    assert_eq!(deepest.json().to_string().matches(r#""kind":"dag""#).count(), 256);
}

#[test]
fn absurd_input_is_refused_with_its_cause() {
    let too_nested = "nesting is deeper than the limit of 1000 levels";
    let too_large = "this is larger than the limit of 4194304 items or 128 MiB of text";
    let cases = [
        (recursion(200_000), "recursion is deeper than the limit of 2000 records"),
        (format!("defvar x = {};", nested("[", "1", "]", 20_000)), too_nested),
        (format!("defvar x = y{};", ".f".repeat(20_000)), too_nested),
        (format!("deftype T = {};", nested("list<", "int", ">", 20_000)), too_nested),
        (nested("if 1 then {", "", "}", 20_000), too_nested),
        ("def op; defvar x = !foldl((op), !range(999), d, i, (op d));".into(), "lists and dags nest deeper than the limit of 256 levels"),
        ("def op; defvar x = !foldl((op), !range(99), d, i, (op d, d));".into(), too_large),
        ("foreach i = 1...10000000000 in def X#i;".into(), too_large),
        ("defvar x = !range(-9223372036854775808, 9223372036854775807);".into(), too_large),
        ("defvar x = !listsplat(0, 10000000000);".into(), too_large),
        (r#"defvar a = !interleave(!range(9999), ""); defvar b = !subst("1", a, a);"#.into(), too_large),
        (
            r#"defvar s = !interleave(!range(99999), ""); foreach i = 0...9999 in assert !find(s, "x", !sub(!size(s), i)), "";"#.into(),
            "evaluation takes more than the limit of 30 million steps",
        ),
        (
            r#"defvar s = !interleave(!range(99999), ""); foreach i = 0...1999 in assert !size(!strconcat("x" # i, s)), "";"#.into(),
            "the values so far take more than the limit of 512 MiB",
        ),
        ("def X { bits<99999999999> b; }".into(), "expected a number of bits, up to the limit of 65536"),
    ];
    for (text, message) in cases {
        let report = load(&text).map(drop).unwrap_err();
        assert_eq!(report.lines().next(), Some(format!("error: {message}").as_str()));
        assert!(report.len() < 5_000, "{message}");
    }
}

#[test]
fn what_is_built_piece_by_piece_is_not_copied_each_time() {
    let cases = [
        ("!foldl([]<int>, !range(7000), all, item, !listconcat(all, [item]))", 7_000),
        (r#"!foldl("", !range(7000), all, item, all # "0123456789abcdefghijklmnopqrstuv")"#, 224_000),
    ];
    for (whole, size) in cases {
        let records = load(&format!("def X {{ int v = !size({whole}); }}")).unwrap();
        assert_eq!(records.def("X").unwrap().field("v").as_int(), Some(size));
    }
}
