// Ops whose result types follow from their operands and attributes.

#ifndef FOLDRY_MLIR_INTERFACES_INFERTYPEOPINTERFACE_TD
#define FOLDRY_MLIR_INTERFACES_INFERTYPEOPINTERFACE_TD

include "mlir/IR/OpBase.td"

// An op implements `InferTypes` if it declares the methods, or if its result types follow from no trait.
def InferTypeOpInterface : OpInterface<"InferTypeOpInterface">;
def InferTypeOpAdaptor : TraitList<[DeclareOpInterfaceMethods<InferTypeOpInterface>]>;
def InferTypeOpAdaptorWithIsCompatible : TraitList<[InferTypeOpAdaptor]>;
class InferTypeOpAdaptorBase<code additionalDecls = ""> : TraitList<[InferTypeOpAdaptor]>;

def InferShapedTypeOpInterface : FoldryInterface<"InferShapedTypeOpInterface", "ir::InferShapes">;
def ReifyRankedShapedTypeOpInterface : FoldryInterface<"ReifyRankedShapedTypeOpInterface", "rewrite::ReifyShapes">;

// The op implements `InferShapes`, and with `Reify` also `ReifyShapes`.
class InferShapedTypeOpAdaptorBase<list<string> overridenMethods = []> : TraitList<[DeclareOpInterfaceMethods<InferShapedTypeOpInterface>]>;
def InferShapedTypeOpAdaptor : InferShapedTypeOpAdaptorBase;
def InferShapedTypeOpAdaptorWithReify : TraitList<[InferShapedTypeOpAdaptor, DeclareOpInterfaceMethods<ReifyRankedShapedTypeOpInterface>]>;

// The op implements `InferTypes`, and with `Reify` also `ReifyShapes`.
class InferTensorTypeBase<list<string> overridenMethods = []> : TraitList<[InferTypeOpAdaptor]>;
class InferTensorTypeAdaptorBase<list<string> overridenMethods = []> : InferTensorTypeBase;
def InferTensorType : InferTensorTypeBase;
def InferTensorTypeAdaptor : InferTensorTypeBase;
def InferTensorTypeWithReify : TraitList<[InferTensorType, DeclareOpInterfaceMethods<ReifyRankedShapedTypeOpInterface>]>;
def InferTensorTypeAdaptorWithReify : TraitList<[InferTensorTypeWithReify]>;

def SameOperandsAndResultRank : FoldryTypeCheck<"same_operands_and_result_rank">;
def SameOperandsAndResultType : FoldryTypeCheck<"same_operands_and_result_type">;

#endif
