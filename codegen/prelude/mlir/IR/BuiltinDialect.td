// The dialect that the runtime defines.

#ifndef FOLDRY_MLIR_IR_BUILTINDIALECT_TD
#define FOLDRY_MLIR_IR_BUILTINDIALECT_TD

include "mlir/IR/OpBase.td"

def Builtin_Dialect : Dialect {
  let name = "builtin";
}

#endif
