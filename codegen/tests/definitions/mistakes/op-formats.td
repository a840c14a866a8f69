class Shown<string format> : Op<D, NAME> {
  let arguments = (ins I32:$x, Variadic<I32>:$xs, I32Attr:$n, OptionalAttr<AnyAttr>:$a);
  let assemblyFormat = format;
}
def Omits : Shown<"$xs attr-dict">;
def NoDictionary : Shown<"$x $xs">;
def Twice : Shown<"$x $x $xs attr-dict attr-dict">;
def Misspelt : Shown<"$x $xz attr-dict">;
def Directive : Shown<"$x $xs attr_dict">;
def Literal : Shown<"$x `a b` $xs attr-dict">;
def Unclosed : Shown<"$x $xs `a attr-dict">;
def NoAnchor : Shown<"$x (`a` $xs)? attr-dict">;
def BadAnchor : Shown<"(`a` $x^)? $xs attr-dict">;
def Required : Shown<"$x (`a` $xs^ $n)? attr-dict">;
def Colon : Shown<"$x $xs $a attr-dict `:` type($x)">;
def Comma : Shown<"$xs `,` $x attr-dict">;
def Brace : Shown<"$x $xs attr-dict `{` `}`">;
def Alike : Shown<"$x (`a` $xs^):(`a`)? attr-dict">;
def Absent : Shown<"$x $xs (`a` $a^)? `a` attr-dict">;
def Clause : Shown<"$x oilist($a | `b` $xs | `b`) attr-dict">;
def Early : Shown<"custom<C>(ref($x)) $x $xs attr-dict">;
def Qualified : Shown<"qualified($x) $xs attr-dict">;
def Untyped : Shown<"$x $xs attr-dict"> {
  let results = (outs AnyType:$y);
}
