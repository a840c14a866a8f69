// Symbols and the ops that hold them.

#ifndef FOLDRY_MLIR_IR_SYMBOLINTERFACES_TD
#define FOLDRY_MLIR_IR_SYMBOLINTERFACES_TD

include "mlir/IR/OpBase.td"

def Symbol : OpInterface<"SymbolOpInterface", [FoldryFlag<"SYMBOL">, FoldryCheck<"symbol">]>;

// The op implements `VerifySymbolUses`.
def SymbolUserOpInterface : OpInterface<"SymbolUserOpInterface"> {
  let verify = "verify::VerifySymbolUses::verify_symbol_uses($_handle, $_ir)";
}

def SymbolTable : FoldryFlag<"SYMBOL_TABLE"> {
  let rustRegionCheck = "verify::traits::symbol_table($_ir, $_op)";
}

// It only marks an attribute.
def SymbolUserAttrInterface : AttrInterface<"SymbolUserAttrInterface">;

#endif
