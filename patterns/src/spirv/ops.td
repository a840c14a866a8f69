#ifndef FOLDRY_SPIRV_OPS
#define FOLDRY_SPIRV_OPS

include "mlir/IR/OpBase.td"

def SPIRV_Dialect : Dialect {
  let name = "spirv";
  let summary = "The integer and logical ops of SPIR-V";
}

#endif
