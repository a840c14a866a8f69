//! Each row is an attribute as written, and what it prints as or why it is refused.

use foldry::text::parse_attribute;

use crate::context;

fn check(rows: &[(&str, &str)]) {
    let context = context();
    for &(written, expected) in rows {
        let printed = match parse_attribute(&context, written) {
            Ok(attribute) => {
                assert_eq!(parse_attribute(&context, &attribute.to_string()).unwrap(), attribute, "{written}");
                attribute.to_string()
            }
            Err(error) => format!("error: {}", error.message().text),
        };
        assert_eq!(printed, if expected == SAME { written } else { expected }, "{written}");
    }
}

const SAME: &str = "";

#[test]
fn types() {
    check(&[
        ("tuple<si7, ui0, index, none, tf32, f4E2M1FN, complex<bf16>, tuple<>>", SAME),
        ("(vector<f32>, vector<2x[4]xi1>) -> (() -> ())", SAME),
        ("tensor<0 x ? x vector<2xf16>, \"packed\">", "tensor<0x?xvector<2xf16>, \"packed\">"),
        ("memref<*xmemref<2xf32>, 1 : i32>", SAME),
        ("memref<2x?xi8, strided<[?, -1], offset: 3>, 4>", SAME),
        ("memref<2x2xi8, affine_map<(i, j) -> (i, j)>, 0>", "memref<2x2xi8>"),
        ("memref<2xi8, #far.layout, #far.space>", SAME),
        ("memref<2xi8, affine_map<(i, j) -> (j)>>", "error: memref layout mismatch between rank and affine map"),
        ("memref<2xi8, 1, strided<[1]>>", "error: expected memory space to be last in memref type"),
        ("memref<*xi8, strided<[]>>", "error: cannot have affine map for unranked memref type"),
        ("memref<2xi8, [1]>", "error: unsupported memory space Attribute"),
        ("vector<0xi8>", "error: vector types must have positive constant sizes"),
        ("tensor<2xnone>", "error: invalid tensor element type 'none'"),
        ("i16777216", "error: integer bitwidth is limited to 16777215 bits"),
    ]);
}

#[test]
fn scalars_and_containers() {
    check(&[
        ("255 : i8", "-1 : i8"),
        ("0xFF : ui8", "255 : ui8"),
        ("128 : si8", "error: integer constant out of range for attribute"),
        ("1.5 : f16", "1.500000e+00 : f16"),
        ("[1, 2.0, 3 : i32, 0x7FF0000000000000 : f64]", "[1, 2.000000e+00, 3 : i32, 0x7FF0000000000000 : f64]"),
        (r#""tab\t\"é\\" : i32"#, r#""tab\09\22\C3\A9\\" : i32"#),
        (r#"{z = unit, "a b" = @x::@"y z"}"#, r#"{"a b" = @x::@"y z", z}"#),
        ("{a, b, c, d, e, f, g, h, i, j, i}", "error: duplicate key 'i' in dictionary attribute"),
        ("[array<i1: true, false>, array<i64>, array<f32: 1.000000e+00>]", SAME),
        ("array<i1: 1>", "error: expected 'true' or 'false' values for i1 type"),
    ]);
}

#[test]
fn elements() {
    check(&[
        ("dense<[[1, 2], [3, 4]]> : vector<2x2xi16>", SAME),
        ("dense<[7, 7]> : tensor<2xindex>", "dense<7> : tensor<2xindex>"),
        ("dense<[[], []]> : tensor<2x0xf32>", "dense<> : tensor<2x0xf32>"),
        ("dense<[1, // a > b\n 2]> : tensor<2xi8>", "dense<[1, 2]> : tensor<2xi8>"),
        ("dense<[(1,2), (3,-4)]> : tensor<2xcomplex<i8>>", SAME),
        (r#"dense<["a>", "b"]> : tensor<2x!far.string>"#, SAME),
        (r#"dense<"0x0100FEFF"> : tensor<2xi16>"#, "dense<[1, -2]> : tensor<2xi16>"),
        (r#"dense<"0x0000803F"> : tensor<9xf32>"#, "dense<1.000000e+00> : tensor<9xf32>"),
        (r#"dense<"0x06"> : tensor<3xi1>"#, "dense<[false, true, true]> : tensor<3xi1>"),
        (r#"dense<"0xF121"> : tensor<2xi4>"#, "dense<1> : tensor<2xi4>"),
        (
            r#"dense<"0x010203"> : tensor<2xi8>"#,
            "error: elements hex data size is invalid for provided type: 'tensor<2xi8>'",
        ),
        (r#"dense<"0x0g"> : tensor<1xi8>"#, "error: expected string containing hex digits starting with `0x`"),
        (
            "dense<[[1], 2]> : tensor<2xi8>",
            "error: tensor literal is invalid; ranks are not consistent between elements",
        ),
        (
            "dense<[1]> : tensor<2xi8>",
            "error: inferred shape of elements literal ([1]) does not match type 'tensor<2xi8>'",
        ),
        ("dense<1> : tensor<?xi8>", "error: elements literal type must have static shape"),
        ("dense<true> : tensor<2xi8>", "error: expected i1 type for 'true' or 'false' values"),
        ("sparse<[[0, 1], [2, 0]], [5, 6]> : tensor<3x2xi32>", SAME),
        ("sparse<> : tensor<3xi32>", SAME),
        ("sparse<[[0, 2]], [5]> : tensor<3x2xi32>", "error: a sparse index is not contained within the value shape"),
        ("dense_resource<weights> : tensor<3xi32>", SAME),
    ]);
}

#[test]
fn more_than_a_hundred_elements_are_hexadecimal() {
    let list = |count: usize, ty: &str, [even, odd]: [&str; 2]| {
        let items: Vec<_> = (0..count).map(|index| if index % 2 == 0 { even } else { odd }).collect();
        format!("dense<[{}]> : tensor<{count}x{ty}>", items.join(", "))
    };
    check(&[
        (&list(100, "i8", ["1", "-2"]), SAME),
        (&list(102, "i8", ["1", "-2"]), &format!("dense<\"0x{}\"> : tensor<102xi8>", "01FE".repeat(51))),
        (&list(102, "i1", ["true", "false"]), &format!("dense<\"0x{}15\"> : tensor<102xi1>", "55".repeat(12))),
    ]);
}

#[test]
fn affine_expressions_are_simplified() {
    let rows = [
        ("3 + j + n + 1", "d1 + s0 + 4"),
        ("j + i", "d0 + d1"),
        ("i * 2 + i * 3", "d0 * 5"),
        ("i - i", "0"),
        ("2 * i * n", "(d0 * s0) * 2"),
        ("-(i + j) - 2 * n", "-(d0 + d1) - s0 * 2"),
        ("i - (j + n)", "d0 - (d1 + s0)"),
        ("(i * 8 + j) floordiv 4", "d0 * 2 + d1 floordiv 4"),
        ("(i * 8 + j) mod 4", "d1 mod 4"),
        ("(i * 8 + j) ceildiv 4", "(d0 * 8 + d1) ceildiv 4"),
        ("i mod 6 mod 3", "d0 mod 3"),
        ("j + i - (i floordiv n) * n", "d0 + d1 - (d0 floordiv s0) * s0"),
        ("i + j - (j floordiv 3) * 3", "d0 + d1 mod 3"),
        ("-7 floordiv 2, -7 ceildiv 2, -7 mod 2, 1 floordiv 0", "-4, -3, 1, 1 floordiv 0"),
        ("i * 4611686018427387904 * 2", "(d0 * 4611686018427387904) * 2"),
    ];
    for (written, printed) in rows {
        check(&[(
            &format!("affine_map<(i, j)[n] -> ({written})>"),
            &format!("affine_map<(d0, d1)[s0] -> ({printed})>"),
        )]);
    }
    check(&[
        ("affine_set<(i)[n] : (i <= n, i == 2)>", "affine_set<(d0)[s0] : (-d0 + s0 >= 0, d0 - 2 == 0)>"),
        ("affine_set<() : ()>", "affine_set<() : (0 == 0)>"),
        ("affine_map<(i, i) -> ()>", "error: redefinition of identifier 'i'"),
        ("affine_map<(i) -> (k)>", "error: use of undeclared identifier 'k'"),
        (
            "affine_map<(i) -> (2 mod i)>",
            "error: non-affine expression: right operand of mod has to be either a constant or symbolic",
        ),
    ]);
}

#[test]
fn locations() {
    check(&[
        (r#"loc(callsite("f"("a.c":1:2 to :9) at "b.c":3:4 to 5:6))"#, SAME),
        (r#"loc("a.c":7)"#, r#"loc("a.c":7:0)"#),
        (r#"loc(fused["a", unknown, fused["b", "a"]])"#, r#"loc(fused["a", "b"])"#),
        (r#"loc(fused["a"])"#, r#"loc("a")"#),
        (r#"loc(fused<"why">[])"#, r#"loc(fused<"why">[unknown])"#),
    ]);
}

#[test]
fn unknown_dialects() {
    check(&[
        ("!far.a-", SAME),
        ("!far.a-b", "!far<a-b>"),
        ("!.", "error: invalid dialect namespace ''"),
        ("#a-b.c", "error: invalid dialect namespace 'a-b'"),
        ("#0<x>", "error: invalid dialect namespace '0'"),
        (r#"#far.thing<"}>", (a) -> [b], affine_set<(d0) : (d0 >= 0)>> : i32"#, SAME),
        ("!far<thing<1>>", "!far.thing<1>"),
        ("#far<two words>", SAME),
        ("#far._thing", "#far<_thing>"),
        ("#far.thing<(]>", "error: unbalanced ']' character in pretty dialect name"),
    ]);
}

/// The numbers inside a list take a quicker way than one that stands alone.
#[test]
fn a_number_in_a_list_reads_as_it_does_alone() {
    let context = context();
    let edges = [7, 8, 31, 32, 63, 64].into_iter().flat_map(|bits| [-1, 0, 1].map(|step| (1i128 << bits) + step));
    let powers = (0..20).flat_map(|power| [10i128.pow(power) - 1, 10i128.pow(power)]);
    let others = ["007", "0x7F", "1.", "0.1", "2.5e-3", "1.0e400", "1.0e-50", "1e5", "true"].map(String::from);
    let numbers: Vec<String> = edges.chain(powers).map(|number| number.to_string()).chain(others).collect();
    for ty in
        ["i1", "i2", "i8", "si8", "ui8", "i24", "i32", "si32", "ui32", "i64", "ui64", "index", "f16", "f32", "f64"]
    {
        for number in numbers.iter().flat_map(|number| [number.clone(), format!("-{number}")]) {
            let read = |text: String| parse_attribute(&context, &text).map_err(|error| error.message().text.clone());
            let zero = if ty.starts_with('f') { "0.0" } else { "0" };
            let listed = read(format!("dense<[{zero}, {number}, {zero}]> : tensor<3x{ty}>"));
            let first = read(format!("dense<[{number}, {zero}, {zero}]> : tensor<3x{ty}>"));
            let element = |list: foldry::ir::Attribute, index| list.as_dense().unwrap().iter().cycle().nth(index);
            assert_eq!(listed.map(|list| element(list, 1)), first.map(|list| element(list, 0)), "{number} : {ty}");
        }
    }
}
