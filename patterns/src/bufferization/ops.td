#ifndef FOLDRY_BUFFERIZATION_OPS
#define FOLDRY_BUFFERIZATION_OPS

include "mlir/IR/OpBase.td"

def Bufferization_Dialect : Dialect {
  let name = "bufferization";
  let summary = "The way from tensors to buffers";
}

#endif
