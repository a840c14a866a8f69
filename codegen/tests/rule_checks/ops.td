include "foldry/Rules.td"
include "mlir/IR/EnumAttr.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def X_Dialect : Dialect { let name = "x"; }
def X_Word : TypeDef<X_Dialect, "Word"> { let mnemonic = "word"; }
def X_Side : I32EnumAttr<"Side", "side", [I32EnumAttrCase<"left", 0>, I32EnumAttrCase<"right", 1>]>;
def X_Mood : I32EnumAttr<"Mood", "mood", [I32EnumAttrCase<"calm", 0>]>;

class X_Op<string mnemonic, dag inputs, dag outputs, list<Trait> traits = [Pure]> : Op<X_Dialect, mnemonic, traits> {
  let arguments = inputs;
  let results = outputs;
}
class X_Same<string mnemonic, dag inputs, TypeConstraint type = AnyType, list<Trait> traits = []>
    : X_Op<mnemonic, inputs, (outs type:$output), traits # [Pure, SameOperandsAndResultType]>;
class X_Unary<string mnemonic, TypeConstraint type = AnyType> : X_Same<mnemonic, (ins type:$input), type>;

def X_ConstOp : X_Op<"const", (ins I64Attr:$number), (outs AnyType:$output)>;
def X_AddOp : X_Same<"add", (ins AnyType:$lhs, AnyType:$rhs), AnyType, [Commutative]>;
def X_SubOp : X_Same<"sub", (ins AnyType:$lhs, AnyType:$rhs)>;
def X_NegOp : X_Unary<"neg">;
def X_AbsOp : X_Unary<"abs">;
def X_NotOp : X_Unary<"not", SignlessIntegerLike>;
def X_SqrtOp : X_Unary<"sqrt", FloatLike>;
def X_ByteOp : X_Unary<"byte", I8>;
def X_WordOp : X_Unary<"word", X_Word>;
def X_SumOp : X_Same<"sum", (ins Variadic<AnyType>:$terms)>;
def X_TagOp : X_Same<"tag", (ins AnyType:$input, OptionalAttr<StrAttr>:$note, OptionalAttr<I64Attr>:$level)>;
def X_TurnOp : X_Same<"turn", (ins AnyType:$input, X_Side:$side)>;
def X_FeelOp : X_Same<"feel", (ins AnyType:$input, X_Mood:$mood)>;
def X_CastOp : X_Op<"cast", (ins AnyType:$input), (outs AnyType:$output)>;
def X_MaybeOp : X_Op<"maybe", (ins Optional<AnyType>:$input), (outs AnyType:$output)>;
def X_SplitOp : X_Op<"split", (ins AnyType:$input), (outs AnyType:$low, AnyType:$high), [Pure, SameOperandsAndResultType]>;
def X_LogOp : X_Op<"log", (ins AnyType:$input), (outs), []>;
def X_EndOp : X_Op<"end", (ins), (outs), [Terminator]>;

class Number<string text> : ConstantAttr<I64Attr, text>;
