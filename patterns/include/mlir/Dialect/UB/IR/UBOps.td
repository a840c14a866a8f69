// Where MLIR keeps these definitions.
include "../../../../../src/ub/ops.td"
