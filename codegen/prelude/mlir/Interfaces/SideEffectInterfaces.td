// Memory effects and speculation.

#ifndef FOLDRY_MLIR_INTERFACES_SIDEEFFECTINTERFACES_TD
#define FOLDRY_MLIR_INTERFACES_SIDEEFFECTINTERFACES_TD

include "mlir/Interfaces/SideEffectInterfaceBase.td"

class MemoryEffect<string name> : OpVariableDecorator {
  // A case of `foldry::ir::Effect`.
  string effect = name;
}
class MemAlloc<Resource resource, int stage = 0, EffectRange range = PartialEffect> : MemoryEffect<"Allocate">;
class MemAllocAt<int stage, EffectRange range = PartialEffect> : MemAlloc<DefaultResource>;
def MemAlloc : MemAlloc<DefaultResource>;
class MemFree<Resource resource, int stage = 0, EffectRange range = PartialEffect> : MemoryEffect<"Free">;
class MemFreeAt<int stage, EffectRange range = PartialEffect> : MemFree<DefaultResource>;
def MemFree : MemFree<DefaultResource>;
class MemRead<Resource resource, int stage = 0, EffectRange range = PartialEffect> : MemoryEffect<"Read">;
class MemReadAt<int stage, EffectRange range = PartialEffect> : MemRead<DefaultResource>;
def MemRead : MemRead<DefaultResource>;
class MemWrite<Resource resource, int stage = 0, EffectRange range = PartialEffect> : MemoryEffect<"Write">;
class MemWriteAt<int stage, EffectRange range = PartialEffect> : MemWrite<DefaultResource>;
def MemWrite : MemWrite<DefaultResource>;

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
def AlwaysSpeculatableImplTrait : TraitList<[AlwaysSpeculatable]>;
def RecursivelySpeculatableImplTrait : TraitList<[RecursivelySpeculatable]>;

def Pure : TraitList<[AlwaysSpeculatable, NoMemoryEffect]>;

#endif
