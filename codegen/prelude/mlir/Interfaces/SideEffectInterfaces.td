// Memory effects and speculation.

#ifndef FOLDRY_MLIR_INTERFACES_SIDEEFFECTINTERFACES_TD
#define FOLDRY_MLIR_INTERFACES_SIDEEFFECTINTERFACES_TD

include "mlir/IR/OpBase.td"

class MemoryEffect<string name> : OpVariableDecorator {
  // A case of `foldry::ir::Effect`.
  string effect = name;
}
def MemAlloc : MemoryEffect<"Allocate">;
def MemFree : MemoryEffect<"Free">;
def MemRead : MemoryEffect<"Read">;
def MemWrite : MemoryEffect<"Write">;

class MemoryEffects<list<MemoryEffect> list_ = []> : FoldryFlag<"KNOWN_EFFECTS"> {
  list<MemoryEffect> effects = list_;
}
def NoMemoryEffect : MemoryEffects<[]>;
def RecursiveMemoryEffects : FoldryFlag<"RECURSIVE_EFFECTS">;

def MemoryEffectsOpInterface : OpInterface<"MemoryEffectOpInterface"> {
  let rustHandle = "ir::AnyDynamicEffects";
}
def ConditionallySpeculatable : OpInterface<"ConditionallySpeculatable"> {
  let rustHandle = "ir::AnyConditionallySpeculatable";
}
def AlwaysSpeculatable : FoldryFlag<"SPECULATABLE">;
def RecursivelySpeculatable : FoldryFlag<"RECURSIVELY_SPECULATABLE">;

def Pure : TraitList<[AlwaysSpeculatable, NoMemoryEffect]>;

#endif
