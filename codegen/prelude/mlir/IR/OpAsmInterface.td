// Ops that choose the names of their results.

#ifndef FOLDRY_MLIR_IR_OPASMINTERFACE_TD
#define FOLDRY_MLIR_IR_OPASMINTERFACE_TD

include "mlir/IR/OpBase.td"

// An op that declares `getAsmResultNames` implements `NameResults`.
def OpAsmOpInterface : OpInterface<"OpAsmOpInterface">;

// Aliases for a dialect's types and attributes are not chosen by the dialect, so these only mark them.
def OpAsmTypeInterface : TypeInterface<"OpAsmTypeInterface">;
def OpAsmAttrInterface : AttrInterface<"OpAsmAttrInterface">;

// The name of a resource.
class ResourceHandleParameter<string handleType, string desc = ""> : AttrOrTypeParameter<"StringRef", desc> {
  let parser = "$_parser.keyword_or_string()";
  let printer = "$_printer.keyword_or_string($_self.as_str())";
}

#endif
