// Where MLIR keeps these definitions.
include "../../../../../src/linalg/ops.td"
