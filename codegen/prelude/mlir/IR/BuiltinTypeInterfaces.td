// What builtin types have in common. A dialect's type cannot join them.

#ifndef FOLDRY_MLIR_IR_BUILTINTYPEINTERFACES_TD
#define FOLDRY_MLIR_IR_BUILTINTYPEINTERFACES_TD

include "mlir/IR/OpBase.td"

def ShapedTypeInterface : Type<IsShapedTypePred, "ShapedType instance">;
def FloatTypeInterface : TypeAlias<AnyFloat, "FloatType instance">;

// Any dialect's type can be the element of a container, so these only mark it.
def MemRefElementTypeInterface : TypeInterface<"MemRefElementTypeInterface">;
def VectorElementTypeInterface : TypeInterface<"VectorElementTypeInterface">;

#endif
