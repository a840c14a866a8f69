// What builtin attributes have in common.

#ifndef FOLDRY_MLIR_IR_BUILTINATTRIBUTEINTERFACES_TD
#define FOLDRY_MLIR_IR_BUILTINATTRIBUTEINTERFACES_TD

include "mlir/IR/OpBase.td"

def TypedAttrInterface : Attr<CPred<"$_self.ty().is_some()">, "TypedAttr instance">;

#endif
