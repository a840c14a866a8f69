// Where MLIR keeps these definitions.
include "../../../../../src/scf/ops.td"
