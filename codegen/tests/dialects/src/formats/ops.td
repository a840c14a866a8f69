include "mlir/IR/OpBase.td"
include "mlir/IR/RegionKindInterface.td"

def Formats : Dialect {
  let name = "f";
}

class F_Op<string mnemonic, string format, dag args = (ins), dag rets = (outs), list<Trait> traits = []> : Op<Formats, mnemonic, traits> {
  let arguments = args;
  let results = rets;
  let assemblyFormat = format;
}

def SpacingOp : F_Op<"spacing", "`a` `(` $x `)` `` `b` ` ` `[` `]` `->` `{` `}` attr-dict-with-keyword", (ins I32:$x)>;
def LinesOp : F_Op<"lines", "`a` `\\n` `b` attr-dict">;
def AllOp : F_Op<"all", "operands attr-dict `:` functional-type(operands, results)",
                 (ins AnyType:$first, Variadic<AnyType>:$rest), (outs Variadic<AnyType>:$outputs)>;
def SegmentsOp : F_Op<"segments", "`[` $a `]` (`and` $b^)? attr-dict `:` type($a) `->` `(` type($c) `)` (`or` type($d)^)?",
                      (ins Variadic<AnyType>:$a, Optional<I32>:$b), (outs Variadic<AnyType>:$c, Optional<AnyType>:$d),
                      [AttrSizedOperandSegments, AttrSizedResultSegments]>;
def ListedOp : F_Op<"listed", "operands attr-dict `:` type(operands)", (ins Variadic<I32>:$a, Variadic<F32>:$b), (outs),
                    [AttrSizedOperandSegments]>;
def NestedOp : F_Op<"nested", "$lists `:` type($lists) attr-dict",
                    (ins VariadicOfVariadic<AnyType, "sizes">:$lists, DenseI32ArrayAttr:$sizes)>;
def CommaOp : F_Op<"comma", "$xs (`,` `step` $step^)? attr-dict", (ins Variadic<I32>:$xs, OptionalAttr<I64Attr>:$step)>;
def ElseOp : F_Op<"else", "(`fast` $fast^):(`slow`)? (`plain`):(`tagged` $tag^)? attr-dict", (ins DefaultValuedAttr<UnitAttr, "false">:$fast, OptionalAttr<StrAttr>:$tag)>;
def DefaultsOp : F_Op<"defaults", "(`count` $count^)? ($name^)? ($ty^)? attr-dict",
                      (ins DefaultValuedAttr<I32Attr, "1">:$count, DefaultValuedStrAttr<StrAttr, "none">:$name, OptionalAttr<TypeAttr>:$ty,
                           DefaultValuedAttr<F32Attr, "0.5f">:$scale, DefaultValuedAttr<I64ArrayAttr, "{1, 2}">:$steps,
                           DefaultValuedOptionalAttr<DenseI64ArrayAttr, "{}">:$pads)>;
def ClausesOp : F_Op<"clauses", "oilist(`if` `(` $condition `)` | `nowait` $nowait | `with` $xs `:` type($xs)) attr-dict",
                     (ins Optional<I1>:$condition, Variadic<AnyType>:$xs, UnitAttr:$nowait), (outs), [AttrSizedOperandSegments]>;
def PropertiesOp : F_Op<"properties", "$a prop-dict attr-dict", (ins I32Attr:$a, I32Prop:$b, UnitProp:$c)>;
def CallOp : F_Op<"call", "$callee `(` $arguments `)` attr-dict `:` type($callee)",
                  (ins FunctionType:$callee, Variadic<AnyType>:$arguments), (outs Variadic<AnyType>:$outputs), [
  RangedTypesMatchWith<"the arguments fit", "callee", "arguments", "$_self.signature().unwrap_or_default().0">,
  RangedTypesMatchWith<"the results fit", "callee", "outputs", "$_self.signature().unwrap_or_default().1">
]>;

def EndOp : F_Op<"end", "attr-dict", (ins), (outs), [Terminator]>;
def RegionsOp : F_Op<"regions", "(`second` $second^)? `first` $first (`rest` $rest^)? attr-dict-with-keyword", (ins), (outs),
                     [SingleBlockImplicitTerminator<"EndOp">]> {
  let regions = (region SizedRegion<1>:$first, AnyRegion:$second, VariadicRegion<AnyRegion>:$rest);
}
def GraphOp : F_Op<"graph", "regions attr-dict", (ins), (outs), GraphRegionNoTerminator.traits> {
  let regions = (region AnyRegion:$body);
}
def JumpOp : F_Op<"jump", "`[` $others `]` `or` $first attr-dict", (ins), (outs), [Terminator]> {
  let successors = (successor AnySuccessor:$first, VariadicSuccessor<AnySuccessor>:$others);
}

def MixedOp : F_Op<"mixed", "custom<MixedList>($dynamic, $static) attr-dict", (ins Variadic<I32>:$dynamic, DenseI64ArrayAttr:$static)>;
def RefOp : F_Op<"ref", "$x `:` type($x) `` custom<TypeUnlessSame>(ref(type($x)), type($y), \"\\\"to\\\"\") attr-dict",
                 (ins AnyType:$x), (outs AnyType:$y)>;
def WidthOp : F_Op<"width", "(custom<Width>($width)^):(`auto`)? attr-dict", (ins OptionalAttr<I64Attr>:$width)>;
def ScopeOp : F_Op<"scope", "custom<Scope>($body, attr-dict)", (ins), (outs), [NoTerminator]> {
  let regions = (region AnyRegion:$body);
}

def PassOp : F_Op<"pass", "($inputs^ `:` type($inputs))? attr-dict", (ins Variadic<AnyType>:$inputs), (outs Variadic<AnyType>:$outputs),
                  [AllTypesMatch<["inputs", "outputs"]>]>;
def SpreadOp : F_Op<"spread", "$whole attr-dict `:` type($whole)", (ins AnyShaped:$whole), (outs Variadic<AnyType>:$parts),
                    [ShapedTypeMatchesElementCountAndTypes<"whole", "parts">]>;

// The format counts, as it does in MLIR.
let hasCustomAssemblyFormat = 1 in
def PlaceOp : F_Op<"place", "($what^)? (`after` $after^):(`before`)? $point attr-dict", (ins Optional<I32>:$what, UnitAttr:$after, I32:$point),
                   (outs), [HasParent<"GraphOp, ModuleOp">]>;
