// Where MLIR keeps these definitions.
include "../../../../../src/math/ops.td"
