// What memory effects apply to.

#ifndef FOLDRY_MLIR_INTERFACES_SIDEEFFECTINTERFACEBASE_TD
#define FOLDRY_MLIR_INTERFACES_SIDEEFFECTINTERFACEBASE_TD

include "mlir/IR/OpBase.td"

// Effects on different resources, or at different stages, are not told apart.
class Resource<string resourceName> {
  string name = resourceName;
}
class IntrinsicResource<string resourceName> : Resource<resourceName>;
def DefaultResource : IntrinsicResource<"DefaultResource">;
def AutomaticAllocationScopeResource : IntrinsicResource<"AutomaticAllocationScopeResource">;
class EffectRange<int val>;
def FullEffect : EffectRange<1>;
def PartialEffect : EffectRange<0>;

// Effects of your own kinds. They mark an op with the name of their interface, and no pass acts on them.
class EffectOpInterfaceBase<string name, string baseEffect> : OpInterface<name> {
  string baseEffectName = baseEffect;
}
class SideEffect<EffectOpInterfaceBase interface, string effectName, Resource resourceReference, int effectStage, EffectRange range>
    : OpVariableDecorator {
  string effect = effectName;
}
class SideEffectsTraitBase<EffectOpInterfaceBase parentInterface, list<SideEffect> staticEffects> : NativeOpTrait<parentInterface.cppInterfaceName> {
  list<SideEffect> effects = staticEffects;
}

#endif
