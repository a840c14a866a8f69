#ifndef FOLDRY_TENSOR_OPS
#define FOLDRY_TENSOR_OPS

include "mlir/IR/OpBase.td"

def Tensor_Dialect : Dialect {
  let name = "tensor";
  let summary = "Tensors as values";
}

#endif
