// Ops that call, and ops that are called.

#ifndef FOLDRY_MLIR_INTERFACES_CALLINTERFACES_TD
#define FOLDRY_MLIR_INTERFACES_CALLINTERFACES_TD

include "mlir/IR/OpBase.td"

// The op keeps the attributes of its arguments and results in `arg_attrs` and `res_attrs`.
def ArgAndResultAttrsOpInterface : OpInterface<"ArgAndResultAttrsOpInterface">;

def CallOpInterface : FoldryInterface<"CallOpInterface", "ir::CallLike">;
def CallableOpInterface : FoldryInterface<"CallableOpInterface", "ir::Callable">;

#endif
