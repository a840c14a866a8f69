#ifndef FOLDRY_MEMREF_OPS
#define FOLDRY_MEMREF_OPS

include "mlir/IR/OpBase.td"

def MemRef_Dialect : Dialect {
  let name = "memref";
  let summary = "Buffers";
}

#endif
