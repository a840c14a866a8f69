#ifndef BASE_TD
#define BASE_TD

include "mlir/IR/EnumAttr.td"
include "mlir/IR/PatternBase.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Base_Dialect : Dialect { let name = "base"; }

def Base_Word : TypeDef<Base_Dialect, "Word"> { let mnemonic = "word"; }
def Base_Side : I32EnumAttr<"Side", "side", [I32EnumAttrCase<"left", 0>, I32EnumAttrCase<"right", 1>]>;

def Base_TurnOp : Op<Base_Dialect, "turn", [Pure]> {
  let arguments = (ins Base_Word:$input, Base_Side:$side);
  let results = (outs Base_Word:$output);
  let assemblyFormat = "$input $side attr-dict";
}

class Base_Towards<string side> : ConstantAttr<Base_Side, "Side::" # side>;

def TurnBack : Pat<(Base_TurnOp (Base_TurnOp $x, Base_Towards<"left">), Base_Towards<"right">), (replaceWithValue $x)>;

#endif
