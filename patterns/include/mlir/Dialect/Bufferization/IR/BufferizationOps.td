// Where MLIR keeps these definitions.
include "../../../../../src/bufferization/ops.td"
