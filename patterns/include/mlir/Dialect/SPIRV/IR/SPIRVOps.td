// Where MLIR keeps these definitions.
include "../../../../../src/spirv/ops.td"
