#ifndef FOLDRY_TEST_OPS
#define FOLDRY_TEST_OPS

include "mlir/IR/OpBase.td"

def Test_Dialect : Dialect {
  let name = "test";
  let summary = "Small ops with regions, to try passes on";
}

#endif
