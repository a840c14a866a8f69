// Ops that are functions.

#ifndef FOLDRY_MLIR_INTERFACES_FUNCTIONINTERFACES_TD
#define FOLDRY_MLIR_INTERFACES_FUNCTIONINTERFACES_TD

include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/CallInterfaces.td"

// The op has the attributes `sym_name` and `function_type`, and one region.
def FunctionOpInterface : OpInterface<"FunctionOpInterface", [Symbol, CallableOpInterface, FoldryCheck<"function">]>;

#endif
