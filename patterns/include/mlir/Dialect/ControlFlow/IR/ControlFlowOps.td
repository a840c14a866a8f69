// Where MLIR keeps these definitions.
include "../../../../../src/cf/ops.td"
