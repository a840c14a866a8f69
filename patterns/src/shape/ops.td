#ifndef FOLDRY_SHAPE_OPS
#define FOLDRY_SHAPE_OPS

include "mlir/IR/OpBase.td"

def ShapeDialect : Dialect {
  let name = "shape";
  let summary = "Sizes and shapes";
}

#endif
