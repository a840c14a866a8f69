// The builtin attributes, as constraints.

#ifndef FOLDRY_MLIR_IR_BUILTINATTRIBUTES_TD
#define FOLDRY_MLIR_IR_BUILTINATTRIBUTES_TD

include "mlir/IR/BuiltinAttributeInterfaces.td"
include "mlir/IR/BuiltinDialect.td"
include "mlir/IR/OpAsmInterface.td"

def Builtin_AffineMapAttr : FoldryAttrLike<AffineMapAttr>;
def Builtin_ArrayAttr : FoldryAttrLike<ArrayAttr>;
def Builtin_DenseStringElementsAttr : FoldryAttrLike<StringElementsAttr>;
def Builtin_DictionaryAttr : FoldryAttrLike<DictionaryAttr>;
def Builtin_FloatAttr : FoldryAttrLike<FoldryAnyFloatAttr>;
def Builtin_IntegerAttr : FoldryAttrLike<APIntAttr>;
def Builtin_IntegerSetAttr : FoldryAttrLike<IntegerSetAttr>;
def Builtin_StringAttr : FoldryAttrLike<StrAttr>;
def Builtin_SymbolRefAttr : FoldryAttrLike<SymbolRefAttr>;
def Builtin_TypeAttr : FoldryAttrLike<TypeAttr>;
def Builtin_UnitAttr : FoldryAttrLike<UnitAttr>;
def Builtin_DenseArray : Attr<FoldryAttrIs<"DenseArray(_)">, "dense array attribute">;
def Builtin_DenseIntOrFPElementsAttr : Attr<FoldryAttrIs<"Dense(..)">, "dense elements attribute">;
def Builtin_DenseResourceElementsAttr : Attr<FoldryAttrIs<"Resource(..)">, "dense resource attribute">;
def Builtin_OpaqueAttr : Attr<FoldryAttrIs<"Opaque(..)">, "attribute of an unknown dialect">;
def Builtin_SparseElementsAttr : Attr<FoldryAttrIs<"Sparse(..)">, "sparse elements attribute">;
def StridedLayoutAttr : Attr<FoldryAttrIs<"Strided(..)">, "strided layout attribute">;

#endif
