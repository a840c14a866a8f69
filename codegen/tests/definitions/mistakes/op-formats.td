class F<string format> : Op<D, NAME> {
  let arguments = (ins I32:$x, Variadic<I32>:$xs, I32Attr:$n, OptionalAttr<AnyAttr>:$a);
  let assemblyFormat = format;
}
def Omits : F<"$xs attr-dict">;
def NoDictionary : F<"$x $xs">;
def Twice : F<"$x $xs $x attr-dict attr-dict">;
def Misspelt : F<"$x $xz attr-dict">;
def Directive : F<"$x $xs attr_dict">;
def Literal : F<"$x `a b` $xs attr-dict">;
def Unclosed : F<"$x $xs `a attr-dict">;
def NoAnchor : F<"$x (`a` $xs)? attr-dict">;
def BadAnchor : F<"(`a` $x^)? $xs attr-dict">;
def Required : F<"$x (`a` $xs^ $n)? attr-dict">;
def Colon : F<"$x $xs $a attr-dict `:` type($x)">;
def Comma : F<"$xs `,` $x attr-dict">;
def Brace : F<"$x $xs attr-dict `{` `}`">;
def Alike : F<"$x (`a` $xs^):(`a`)? attr-dict">;
def Clause : F<"$x oilist($a | `b` $xs | `b`) attr-dict">;
def Early : F<"custom<C>(ref($x)) $x $xs attr-dict">;
def Qualified : F<"qualified($x) $xs attr-dict">;
def Untyped : F<"$x $xs attr-dict"> {
  let results = (outs AnyType:$y);
}
