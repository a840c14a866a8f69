#ifndef MIDDLE_TD
#define MIDDLE_TD

include "base.td"

def Middle_Dialect : Dialect { let name = "middle"; }

def Middle_LeftOp : Op<Middle_Dialect, "left", [Pure]> {
  let arguments = (ins Base_Word:$input);
  let results = (outs Base_Word:$output);
  let assemblyFormat = "$input attr-dict";
}

def LowerLeft : Pat<(Middle_LeftOp $x), (Base_TurnOp $x, Base_Towards<"left">)>;

#endif
