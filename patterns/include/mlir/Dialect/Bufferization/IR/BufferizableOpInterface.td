// Where MLIR keeps these definitions.
include "../../../../../src/bufferization/interface.td"
