// Ops whose result types follow from their operands and attributes.

#ifndef FOLDRY_MLIR_INTERFACES_INFERTYPEOPINTERFACE_TD
#define FOLDRY_MLIR_INTERFACES_INFERTYPEOPINTERFACE_TD

include "mlir/IR/OpBase.td"

// An op implements `InferTypes` if it declares the methods, or if its result types follow from no trait.
def InferTypeOpInterface : OpInterface<"InferTypeOpInterface">;
def InferTypeOpAdaptor : TraitList<[DeclareOpInterfaceMethods<InferTypeOpInterface>]>;
def InferTypeOpAdaptorWithIsCompatible : TraitList<[InferTypeOpAdaptor]>;
def InferTensorType : TraitList<[InferTypeOpAdaptor]>;
def InferTensorTypeAdaptor : TraitList<[InferTypeOpAdaptor]>;

def SameOperandsAndResultRank : FoldryTypeCheck<"same_operands_and_result_rank">;
def SameOperandsAndResultType : FoldryTypeCheck<"same_operands_and_result_type">;

#endif
