// Properties. Each is stored as the attribute that it is in generic form.

#ifndef FOLDRY_MLIR_IR_PROPERTIES_TD
#define FOLDRY_MLIR_IR_PROPERTIES_TD

include "mlir/IR/CommonAttrConstraints.td"

def I32Prop : FoldryAttrLike<I32Attr>;
def I64Prop : FoldryAttrLike<I64Attr>;
def BoolProp : FoldryAttrLike<BoolAttr>;
def StringProp : FoldryAttrLike<StrAttr>;
def UnitProp : FoldryAttrLike<UnitAttr>;

class DefaultValuedProp<Attr p, string default = "", string storageDefault = ""> : DefaultValuedAttr<p, default>;

#endif
