#ifndef FOLDRY_AFFINE_OPS
#define FOLDRY_AFFINE_OPS

include "mlir/IR/OpBase.td"

def Affine_Dialect : Dialect {
  let name = "affine";
  let summary = "Loops and memory accesses with affine bounds and indices";
}

#endif
