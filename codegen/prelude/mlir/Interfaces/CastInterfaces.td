// Ops that only change the types of values.

#ifndef FOLDRY_MLIR_INTERFACES_CASTINTERFACES_TD
#define FOLDRY_MLIR_INTERFACES_CASTINTERFACES_TD

include "mlir/IR/OpBase.td"

// The op implements `CastLike`. Without a folder of its own, a cast to the same types folds to its operands.
def CastOpInterface : OpInterface<"CastOpInterface"> {
  let rustHandle = "ir::AnyCastLike";
  let verify = "verify::traits::cast($_ir, $_op)";
  code rustFold = "rewrite::fold_identity_cast";
}

#endif
