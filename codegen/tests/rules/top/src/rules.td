include "middle.td"

def Top_Dialect : Dialect { let name = "top"; }

def Top_WiggleOp : Op<Top_Dialect, "wiggle", [Pure]> {
  let arguments = (ins Base_Word:$input);
  let results = (outs Base_Word:$output);
  let assemblyFormat = "$input attr-dict";
}

def LowerWiggle : Pat<(Top_WiggleOp $x), (Base_TurnOp (Middle_LeftOp $x), Base_Towards<"right">)>;
