// Where MLIR keeps these definitions.
include "../../../../../src/shape/ops.td"
