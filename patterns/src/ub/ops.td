#ifndef FOLDRY_UB_OPS
#define FOLDRY_UB_OPS

include "foldry/Meaning.td"
include "mlir/IR/AttrTypeBase.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def UB_Dialect : Dialect {
  let name = "ub";
  let summary = "Deferred and immediate undefined behaviour";
}

def PoisonAttr : AttrDef<UB_Dialect, "Poison"> {
  let mnemonic = "poison";
  let summary = "poison in every bit";
}

def PoisonOp : Op<UB_Dialect, "poison", [ConstantLike, MakesPoison, Pure]> {
  let summary = "a poison value of any type";
  let arguments = (ins DefaultValuedAttr<PoisonAttr, "PoisonAttr::new()">:$value);
  let results = (outs AnyType:$result);
  let assemblyFormat = "attr-dict (`<` $value^ `>`)? `:` type($result)";
}

def UnreachableOp : Op<UB_Dialect, "unreachable", [Terminator]> {
  let summary = "ends a block that is never run";
  let assemblyFormat = "attr-dict";
}

#endif
