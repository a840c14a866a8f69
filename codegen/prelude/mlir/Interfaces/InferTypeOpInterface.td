// Ops whose result types follow from their operands and attributes.

#ifndef FOLDRY_MLIR_INTERFACES_INFERTYPEOPINTERFACE_TD
#define FOLDRY_MLIR_INTERFACES_INFERTYPEOPINTERFACE_TD

include "mlir/IR/OpBase.td"

// An op that declares its methods implements `InferTypes`.
def InferTypeOpInterface : OpInterface<"InferTypeOpInterface">;
def InferTypeOpAdaptor : TraitList<[DeclareOpInterfaceMethods<InferTypeOpInterface>]>;
def InferTypeOpAdaptorWithIsCompatible : TraitList<[InferTypeOpAdaptor]>;
def InferTensorType : TraitList<[InferTypeOpAdaptor]>;
def InferTensorTypeAdaptor : TraitList<[InferTypeOpAdaptor]>;

def SameOperandsAndResultRank : FoldryCheck<"same_operands_and_result_rank">;
def SameOperandsAndResultType : FoldryCheck<"same_operands_and_result_type">;

#endif
