// Ops that pass control and values on.

#ifndef FOLDRY_MLIR_INTERFACES_CONTROLFLOWINTERFACES_TD
#define FOLDRY_MLIR_INTERFACES_CONTROLFLOWINTERFACES_TD

include "mlir/IR/OpBase.td"

def BranchOpInterface : OpInterface<"BranchOpInterface"> {
  let rustHandle = "ir::AnyBranch";
  // It runs after the op's own verifier, which the methods may then trust.
  let rustRegionCheck = "verify::control::branch($_ir, $_handle)";
}

def RegionBranchOpInterface : OpInterface<"RegionBranchOpInterface"> {
  let rustHandle = "ir::AnyRegionBranch";
}

// A terminator that passes its operands to the op around it, or to one of that op's regions.
def RegionBranchTerminatorOpInterface : FoldryInterface<"RegionBranchTerminatorOpInterface", "ir::RegionBranchTerminator"> {
  let baseInterfaces = [Terminator];
}

def ReturnLike : FoldryFlag<"RETURN_LIKE"> {
  let dependentTraits = [RegionBranchTerminatorOpInterface];
}

def SelectLikeOpInterface : FoldryInterface<"SelectLikeOpInterface", "ir::SelectLike"> {
  let verify = "verify::control::select($_ir, $_op)";
}

def WeightedBranchOpInterface : FoldryInterface<"WeightedBranchOpInterface", "ir::WeightedBranch"> {
  let verify = "verify::control::branch_weights($_ir, $_handle)";
}

def WeightedRegionBranchOpInterface : FoldryInterface<"WeightedRegionBranchOpInterface", "ir::WeightedRegionBranch"> {
  let verify = "verify::control::region_weights($_ir, $_handle)";
}

#endif
