#ifndef FOLDRY_CF_OPS
#define FOLDRY_CF_OPS

include "mlir/IR/OpBase.td"

def ControlFlow_Dialect : Dialect {
  let name = "cf";
  let summary = "Branches between blocks";
}

#endif
