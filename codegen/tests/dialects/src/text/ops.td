// Text with every letter that means something to Rust, Markdown or DOT. None of its code would pass as a doctest.

include "mlir/IR/EnumAttr.td"
include "mlir/IR/PatternBase.td"

def Odd : Dialect {
  let name = "odd";
  let summary = "\"quoted\" \\ */ <b> | é";
}

def Size : I32EnumAttr<"Größe", "a | b \"c\"", [I32EnumAttrCase<"Süß", 0, "s\"ü|ß\\">, I32EnumAttrCase<"Plain", 1, "*/">]>;

def OddOp : Op<Odd, "a\"b`\\*/|<é\n```", [PredOpTrait<"{it} is \"so\" \\", TruePred>]> {
  let summary = "[link] <b> *all* of\n    it */ \\";
  let description = [{
    A tensor<2xf32>, `vector<2xi1>`, [Nothing], <https://example.com> and a\<b. /* é */ "\n"

        indented, and not Rust

    > ```
    > quoted, and not Rust
    > ```
    >
    >     quoted and indented

    -      far from its mark
    1. ~~~rust
       listed, and not Rust
       ~~~

    # A heading
        under it

    ````mlir
    ```
    ````

    ```
    never closed
  }];
  let arguments = !con(!dag(ins, [I32], ["a `b`\n\n    c"]), (ins
    Arg<DefaultValuedStrAttr<StrAttr, "\"é\" \\n */ $_self">, "a | <b>\n\n    c">:$text,
    DefaultValuedAttr<StrArrayAttr, "{\"a,b\", \"c;}\"}">:$texts,
    DefaultValuedAttr<Size, "Größe::Süß">:$size));
}

def OtherOp : Op<Odd, "other"> {
  let arguments = (ins I32:$input, StrAttr:$text);
}

def "Café" : Pat<!dag(OddOp, [?, ?, ?, ?], ["a \"b", "_", "_", "_"]), !con(!dag(OtherOp, [?], ["a \"b"]), (OtherOp ConstantStrAttr<StrAttr, "\\\"">))>;
