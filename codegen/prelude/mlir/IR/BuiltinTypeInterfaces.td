// What builtin types have in common.

#ifndef FOLDRY_MLIR_IR_BUILTINTYPEINTERFACES_TD
#define FOLDRY_MLIR_IR_BUILTINTYPEINTERFACES_TD

include "mlir/IR/OpBase.td"

// A dialect's type that lists it implements `ShapedType`.
def ShapedTypeInterface : TypeInterface<"ShapedType"> {
  let predicate = IsShapedTypePred;
  let rustHandle = "ir::AnyShapedType";
}

// A dialect's type cannot list it.
def FloatTypeInterface : TypeInterface<"FloatType"> {
  let predicate = AnyFloat.predicate;
}

def PtrLikeTypeInterface : TypeInterface<"PtrLikeTypeInterface"> {
  let predicate = Or<[IsBaseMemRefTypePred, FoldryHasMarker<cppInterfaceName>]>;
}

// Any dialect's type can be the element of a container, so these only mark it.
def MemRefElementTypeInterface : TypeInterface<"MemRefElementTypeInterface">;
def VectorElementTypeInterface : TypeInterface<"VectorElementTypeInterface">;

#endif
