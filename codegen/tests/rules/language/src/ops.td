include "mlir/IR/EnumAttr.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def X_Dialect : Dialect { let name = "x"; }

class X_Op<string mnemonic, dag inputs, dag outputs, list<Trait> traits = [Pure]> : Op<X_Dialect, mnemonic, traits> {
  let arguments = inputs;
  let results = outputs;
}
class X_Simple<string mnemonic, dag inputs, list<Trait> traits = []>
    : X_Op<mnemonic, inputs, (outs AnyType:$output), traits # [Pure, SameOperandsAndResultType]> {
  let assemblyFormat = "operands attr-dict `:` type($output)";
}

def X_ConstOp : X_Op<"const", (ins APIntAttr:$value), (outs AnyType:$output), [Pure, ConstantLike]> {
  let assemblyFormat = "$value attr-dict `->` type($output)";
}
def X_AddOp : X_Simple<"add", (ins AnyType:$lhs, AnyType:$rhs), [Commutative]>;
def X_SubOp : X_Simple<"sub", (ins AnyType:$lhs, AnyType:$rhs)>;
def X_NegOp : X_Simple<"neg", (ins AnyType:$input)>;
def X_MedianOp : X_Simple<"median", (ins AnyType:$a, AnyType:$b, AnyType:$c), [Commutative]>;
def X_SumOp : X_Simple<"sum", (ins Variadic<AnyType>:$terms), [Commutative]>;
def X_MixOp : X_Simple<"mix", (ins I64Attr:$weight, AnyType:$lhs, AnyType:$rhs, StrAttr:$mode)>;
def X_TagOp : X_Simple<"tag", (ins AnyType:$input, OptionalAttr<StrAttr>:$note, DefaultValuedAttr<I64Attr, "7">:$level)>;
def X_Up : I32EnumAttrCase<"up", 0>;
def X_Down : I32EnumAttrCase<"down", 1>;
def X_Way : I32EnumAttr<"Way", "way", [X_Up, X_Down]>;
def X_RoundOp : X_Simple<"round", (ins AnyType:$input, X_Way:$way)>;
def X_CastOp : X_Op<"cast", (ins AnyType:$input), (outs AnyType:$output)> {
  let assemblyFormat = "$input attr-dict `:` type($input) `to` type($output)";
}
def X_SplitOp : X_Op<"split", (ins AnyType:$input), (outs AnyType:$low, AnyType:$high), [Pure, SameOperandsAndResultType]> {
  let assemblyFormat = "$input attr-dict `:` type($input)";
}
def X_PickOp : X_Op<"pick", (ins Variadic<AnyType>:$choices, Optional<AnyType>:$fallback), (outs AnyType:$output),
                    [Pure, AttrSizedOperandSegments]> {
  let assemblyFormat = "`[` $choices `]` (`else` $fallback^)? attr-dict `:` functional-type(operands, results)";
}
class X_Many<string mnemonic> : X_Op<mnemonic, (ins Variadic<AnyType>:$inputs), (outs Variadic<AnyType>:$outputs), []> {
  let assemblyFormat = "$inputs attr-dict `:` functional-type($inputs, $outputs)";
}
def X_ForwardOp : X_Many<"forward">;
def X_CallOp : X_Many<"call">;
def X_LogOp : X_Op<"log", (ins AnyType:$input), (outs), []> {
  let assemblyFormat = "$input attr-dict `:` type($input)";
}
def X_BodyOp : X_Op<"body", (ins), (outs), [NoTerminator, SingleBlock]> {
  let regions = (region AnyRegion:$body);
  let assemblyFormat = "$body attr-dict";
}
// Its result type is inferred in Rust, and only for integers.
def X_WidenOp : X_Op<"widen", (ins AnyType:$input), (outs AnyType:$output), [Pure, InferTypeOpAdaptor]> {
  let assemblyFormat = "$input attr-dict `:` type($input)";
}
