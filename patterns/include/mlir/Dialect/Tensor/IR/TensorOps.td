// Where MLIR keeps these definitions.
include "../../../../../src/tensor/ops.td"
