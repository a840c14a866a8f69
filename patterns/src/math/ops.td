#ifndef FOLDRY_MATH_OPS
#define FOLDRY_MATH_OPS

include "mlir/IR/OpBase.td"

def Math_Dialect : Dialect {
  let name = "math";
  let summary = "Mathematical functions";
}

#endif
