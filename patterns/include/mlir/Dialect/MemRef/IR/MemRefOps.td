// Where MLIR keeps these definitions.
include "../../../../../src/memref/ops.td"
