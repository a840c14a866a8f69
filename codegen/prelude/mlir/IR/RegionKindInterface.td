// Ops whose regions are graphs.

#ifndef FOLDRY_MLIR_IR_REGIONKINDINTERFACE_TD
#define FOLDRY_MLIR_IR_REGIONKINDINTERFACE_TD

include "mlir/IR/OpBase.td"

// An op says which kind its regions are with `HasOnlyGraphRegion`.
def RegionKindInterface : Trait;

def HasOnlyGraphRegion : FoldryFlag<"GRAPH_REGIONS">;
def GraphRegionNoTerminator {
  list<Trait> traits = [NoTerminator, SingleBlock, RegionKindInterface, HasOnlyGraphRegion];
}

#endif
