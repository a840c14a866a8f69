// Ops that pass control and values on.

#ifndef FOLDRY_MLIR_INTERFACES_CONTROLFLOWINTERFACES_TD
#define FOLDRY_MLIR_INTERFACES_CONTROLFLOWINTERFACES_TD

include "mlir/IR/OpBase.td"

def BranchOpInterface : OpInterface<"BranchOpInterface"> {
  let rustHandle = "ir::AnyBranch";
}

def RegionBranchOpInterface : OpInterface<"RegionBranchOpInterface"> {
  let rustHandle = "ir::AnyRegionBranch";
}

// A terminator that passes its operands to the op around it, or to one of that op's regions.
def RegionBranchTerminatorOpInterface : OpInterface<"RegionBranchTerminatorOpInterface", [Terminator]>;

def ReturnLike : FoldryFlag<"RETURN_LIKE">;

#endif
