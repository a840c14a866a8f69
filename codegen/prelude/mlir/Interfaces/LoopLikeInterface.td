// Ops that repeat their regions.

#ifndef FOLDRY_MLIR_INTERFACES_LOOPLIKEINTERFACE_TD
#define FOLDRY_MLIR_INTERFACES_LOOPLIKEINTERFACE_TD

include "mlir/IR/OpBase.td"

def LoopLikeOpInterface : OpInterface<"LoopLikeOpInterface"> {
  let rustHandle = "ir::AnyLoopLike";
}

// Its regions may run side by side, which your passes can ask for.
def HasParallelRegion : NativeOpTrait<"HasParallelRegion">;

#endif
