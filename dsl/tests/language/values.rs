//! Expressions, and their values as `!repr` writes them.

use crate::load;

const PRELUDE: &str = "def op; def other; class Base<int n = 1> { int v = n; } def b2 : Base<2>; def b10 : Base<10>; \
                       defvar three = [1, 2, 3];";

const CASES: &[(&str, &str)] = &[
    ("[0x10, -3, +4, true, false]", "[16, -3, 4, 1, 0]"),
    (r#""a" "b\t\"""#, "\"ab\t\"\""),
    ("[{x}] # 1", "[{x1}]"),
    (r#""a" # three # 7"#, r#""athree7""#),
    ("three # three # [4]", "[1, 2, 3, 1, 2, 3, 4]"),
    ("0b0110", "{ 0, 1, 1, 0 }"),
    ("{1, 0b01, ?}", "{ 1, 0, 1, ? }"),
    ("6{0-2}", "{ 0, 1, 1 }"),
    ("0b1100{3...2, 0}", "{ 1, 1, 0 }"),
    ("three[1]", "2"),
    ("three[1,]", "[2]"),
    ("three[2...0]", "[3, 2, 1]"),
    ("three[[0, 1], 0-1]", "[1, 2, 1, 2]"),
    ("(op:$n 1:$a, $b, (other))", "(op:$n 1:$a, ?:$b, (other))"),
    ("[Base<>.v, Base<n = 5>.v, b2.v]", "[1, 5, 2]"),
    ("b2", "b2 {\t// Base\n  int v = 2;\n}\n"),
    ("[!add(1, 2, 3), !sub(1, 2), !mul(2, 3, 4), !div(-7, 2), !logtwo(9)]", "[6, -1, 24, -3, 3]"),
    ("[!and(6, 3), !or(6, 3), !xor(6, 3), !not(6)]", "[2, 7, 5, 0]"),
    ("[!shl(1, 4), !sra(-8, 1), !srl(-1, 60)]", "[16, -4, 15]"),
    (r#"[!eq(op, op), !ne(0b11, 3), !lt("a", "b"), !le(2, 2), !gt(1, 2), !ge(1, 2)]"#, "[1, 0, 1, 1, 0, 0]"),
    (r#"!cond(false : "a", true : "b", true : "c",)"#, r#""b""#),
    ("!foreach(x, three, !if(!eq(x, 2), 0, !div(6, !sub(x, 2))))", "[-6, 0, 6]"),
    ("!foreach(x, three, !foreach(y, [0, 10], !add(x, y)))", "[[1, 11], [2, 12], [3, 13]]"),
    ("!foreach(x, (op op:$a, (op b2)), !subst(op, other, x))", "(other other:$a, (other b2))"),
    ("!filter(x, three, !ne(x, 2))", "[1, 3]"),
    (r#"!foldl("", three, all, x, x # all)"#, r#""321""#),
    (
        r#"[!strconcat("a", "b", "c"), !interleave(three, ", "), !subst("a", "xy", "aba")]"#,
        r#"["abc", "1, 2, 3", "xybxy"]"#,
    ),
    (
        r#"[!substr("abc", 1), !substr("abc", 1, 1), !substr("abc", 3), !toupper("a1"), !tolower("B")]"#,
        r#"["bc", "b", "", "A1", "b"]"#,
    ),
    (r#"[!find("abab", "b"), !find("abab", "b", 2), !find("a", "c")]"#, "[1, 3, -1]"),
    (r#"[!match("abbc", "b+c$"), !match("abc", "^[[:digit:]]")]"#, "[1, 0]"),
    (r#"[!size(three), !size("ab"), !size((op 1)), !empty(""), !empty((op)), !head(three)]"#, "[3, 2, 1, 1, 1, 1]"),
    (
        "[!tail(three), !listconcat(three, [4]), !listsplat(7, 2), !listremove(three, [2, 5])]",
        "[[2, 3], [1, 2, 3, 4], [7, 7], [1, 3]]",
    ),
    ("[!listflatten([[1], [2, 3]]), !listflatten(three)]", "[[1, 2, 3], [1, 2, 3]]"),
    (
        "[!range(2), !range(three), !range(1, 3), !range(5, 0, -2), !range(3, 1)]",
        "[[0, 1], [0, 1, 2], [1, 2], [5, 3, 1], []]",
    ),
    ("!con((op:$a 1), (?:$b 2:$c))", "(op:$a 1, 2:$c)"),
    (r#"[!dag(op, [1, 2], ["a", ?]), !dag(op, ?, ["a"]), !dag(op, [1], ?)]"#, "[(op 1:$a, 2), (op ?:$a), (op 1)]"),
    ("[!getdagop((op 1)), !getdagop<Base>((b2))]", "[op, b2]"),
    (r#"[!getdagarg<int>((op 1, 2:$a), "a"), !getdagarg<int>((op "s"), 0)]"#, "[2, ?]"),
    (r#"[!getdagname((op 1:$a), 0), !getdagopname((op:$n))]"#, r#"["a", "n"]"#),
    ("!setdagop((op:$n 1), other)", "(other 1)"),
    (
        r#"[!setdagarg((op 1:$a), "a", 2), !setdagname((op 1), 0, "b"), !setdagopname((op), "c")]"#,
        "[(op 2:$a), (op 1:$b), (op:$c)]",
    ),
    (r#"[!cast<string>(op), !cast<string>(0b11)]"#, r#"["op", "3"]"#),
    (r#"!cast<Base>("b" # 2).v"#, "2"),
    ("!cast<bits<3>>(-1)", "{ 1, 1, 1 }"),
    (r#"[!isa<Base>(b2), !isa<Base>(op), !isa<string>(1), !isa<int>(1)]"#, "[1, 0, 0, 1]"),
    (r#"[!exists<Base>("b2"), !exists<Base>("op"), !initialized(?), !initialized(1)]"#, "[1, 0, 0, 1]"),
    (r#"[!instances<Base>(), !instances<Base>("1")]"#, "[[b2, b10], [b10]]"),
];

#[test]
fn expressions_have_their_values() {
    for (expression, expected) in CASES {
        let records = load(&format!("{PRELUDE} def X {{ string r = !repr({expression}); }}")).unwrap();
        assert_eq!(records.def("X").unwrap().field("r").text(), *expected, "{expression}");
    }
}
