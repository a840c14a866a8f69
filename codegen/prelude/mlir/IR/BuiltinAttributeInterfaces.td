// What builtin attributes have in common.

#ifndef FOLDRY_MLIR_IR_BUILTINATTRIBUTEINTERFACES_TD
#define FOLDRY_MLIR_IR_BUILTINATTRIBUTEINTERFACES_TD

include "mlir/IR/OpBase.td"
include "mlir/IR/BuiltinTypeInterfaces.td"

// An `AttrDef` has a type through an `AttributeSelfTypeParameter`.
def TypedAttrInterface : AttrInterface<"TypedAttr"> {
  let predicate = CPred<"$_self.ty().is_some()">;
}

def ElementsAttrInterface : FoldryAttrLike<ElementsAttr, ElementsAttr.predicate, "ElementsAttr instance">;

def MemRefLayoutAttrInterface
    : Attr<Or<[AffineMapAttr.predicate, FoldryAttrIs<"Strided(..)">]>, "MemRefLayoutAttrInterface instance">;

// It only marks an attribute.
def BlobAttrInterface : AttrInterface<"BlobAttr">;

#endif
