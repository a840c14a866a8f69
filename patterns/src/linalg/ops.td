#ifndef FOLDRY_LINALG_OPS
#define FOLDRY_LINALG_OPS

include "mlir/IR/OpBase.td"

def Linalg_Dialect : Dialect {
  let name = "linalg";
  let summary = "Loop nests over tensors and buffers";
}

#endif
