// Memory effects and speculation.

#ifndef FOLDRY_MLIR_INTERFACES_SIDEEFFECTINTERFACES_TD
#define FOLDRY_MLIR_INTERFACES_SIDEEFFECTINTERFACES_TD

include "mlir/Interfaces/SideEffectInterfaceBase.td"

def MemoryEffectsOpInterface : EffectOpInterfaceBase<"MemoryEffectOpInterface", "Effect"> {
  let rustHandle = "ir::AnyDynamicEffects";
}

// The name is a case of `foldry::ir::Effect`, after any namespace.
class MemoryEffect<string effectName, Resource resource = DefaultResource, int stage = 0, EffectRange range = PartialEffect>
    : SideEffect<MemoryEffectsOpInterface, effectName, resource, stage, range>;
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

class FoldryEffects<list<MemoryEffect> listed> : FoldryFlag<"KNOWN_EFFECTS"> {
  list<MemoryEffect> effects = listed;
}
class MemoryEffects<list<MemoryEffect> effects = []> : FoldryEffects<effects>;
def NoMemoryEffect : MemoryEffects<[]>;
def RecursiveMemoryEffects : FoldryFlag<"RECURSIVE_EFFECTS">;

def ConditionallySpeculatable : OpInterface<"ConditionallySpeculatable"> {
  let rustHandle = "ir::AnyConditionallySpeculatable";
}
def AlwaysSpeculatable : FoldryFlag<"SPECULATABLE">;
def RecursivelySpeculatable : FoldryFlag<"RECURSIVELY_SPECULATABLE">;
def AlwaysSpeculatableImplTrait : TraitList<[AlwaysSpeculatable]>;
def RecursivelySpeculatableImplTrait : TraitList<[RecursivelySpeculatable]>;

def Pure : TraitList<[AlwaysSpeculatable, NoMemoryEffect]>;

#endif
