// Where MLIR keeps these definitions.
include "../../../../../src/func/ops.td"
