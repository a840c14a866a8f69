// Where MLIR keeps these definitions.
include "../../../../../src/affine/ops.td"
