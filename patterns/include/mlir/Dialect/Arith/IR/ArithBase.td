// Where MLIR keeps these definitions.
include "../../../../../src/arith/ops/base.td"
