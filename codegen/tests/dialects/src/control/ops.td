include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"

def Control : Dialect {
  let name = "k";
}

def BodyOp : Op<Control, "body", [WeightedRegionBranchOpInterface]> {
  let arguments = (ins OptionalAttr<DenseI32ArrayAttr>:$region_weights);
  let regions = (region AnyRegion:$body);
  let assemblyFormat = "$body attr-dict";
}

// Each successor gets all the operands.
def JumpOp : Op<Control, "jump", [Terminator, BranchOpInterface, WeightedBranchOpInterface]> {
  let arguments = (ins Variadic<AnyType>:$values, OptionalAttr<DenseI32ArrayAttr>:$branch_weights);
  let successors = (successor VariadicSuccessor<AnySuccessor>:$targets);
  let assemblyFormat = "$targets (`with` $values^ `:` type($values))? attr-dict";
}

def YieldOp : Op<Control, "yield", [ReturnLike]> {
  let arguments = (ins Variadic<AnyType>:$values);
  let assemblyFormat = "($values^ `:` type($values))? attr-dict";
}

def ChooseOp : Op<Control, "choose", [SelectLikeOpInterface, InferShapedTypeOpAdaptorWithReify]> {
  let arguments = (ins Variadic<AnyType>:$inputs);
  let results = (outs AnyType:$result);
}

def PairOp : Op<Control, "pair", [InputAddressIsCombinationOf<["a", "b"], [[I32, F32], [AnyShaped, AnyShaped]]>,
                                  PredOpTrait<"b broadcasts", Or<[TypeIsPred<"b", F32>, TCOpIsBroadcastableToRes<1, 0>]>>]> {
  let arguments = (ins AnyType:$a, AnyType:$b);
  let results = (outs AnyType:$result);
}
