#ifndef FOLDRY_SCF_OPS
#define FOLDRY_SCF_OPS

include "mlir/IR/OpBase.td"

def SCF_Dialect : Dialect {
  let name = "scf";
  let summary = "Structured control flow";
}

#endif
