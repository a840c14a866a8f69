// Where MLIR keeps these definitions.
include "../../../../../src/arith/ops.td"
