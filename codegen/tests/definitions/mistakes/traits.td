include "mlir/IR/BuiltinTypeInterfaces.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"

def LoneOp : Op<D, "lone", [Vectorizable]>;
def ScopeOp : Op<D, "scope", [AutomaticAllocationScope]>;
def YieldOp : Op<D, "yield", [ReturnLike]> {
  let results = (outs I32:$result);
}
def DerivedOp : Op<D, "derived"> {
  let arguments = (ins DerivedAttr<"bool", "true">:$flag);
}
def Half : TypeDef<D, "Half", [FloatTypeInterface]> {
  let mnemonic = "half";
}
