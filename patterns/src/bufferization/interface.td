#ifndef FOLDRY_BUFFERIZATION_INTERFACE
#define FOLDRY_BUFFERIZATION_INTERFACE

include "mlir/IR/OpBase.td"

def BufferizableOpInterface : OpInterface<"Bufferizable"> {
  let description = [{
    How an op takes part in `--one-shot-bufferize`. Operands and results are named by their positions, and only those
    that are tensors are asked about.
  }];
  let methods = [
    InterfaceMethod<"Whether this op can be bufferized. If not, it counts as an unknown op.",
                    "bool", "is_supported", (ins "&Facts":$facts), "", "true">,
    InterfaceMethod<"What it reads and writes through an operand.",
                    "Access", "access", (ins "usize":$operand, "&Facts":$facts), "", "Access::Read">,
    InterfaceMethod<"Where the buffer of a result comes from.",
                    "Source", "buffer_source", (ins "usize":$result, "&Facts":$facts), "", "Source::New">,
    InterfaceMethod<"Whether the buffer of an operand may be looked at later, other than through a tensor result.",
                    "bool", "retains", (ins "usize":$operand, "&Facts":$facts), "", "false">,
    InterfaceMethod<"Whether one buffer may be both operands, since no element is read after the one at its indices is written.",
                    "bool", "is_elementwise", (ins "usize":$read, "usize":$written), "", "false">,
    StaticInterfaceMethod<"Whether all it does is write operand 0 into the part of operand 1 that its [`Slice`](crate::memref::Slice) names.",
                          "bool", "inserts_slice", (ins), "", "false">,
    StaticInterfaceMethod<"How it runs its regions. The pass itself gives buffer types to what a choice or a loop passes along.",
                          "Flow", "flow", (ins), "", "Flow::Parallel">,
    StaticInterfaceMethod<"Replaces the op. Its tensor operands have become the buffers to use, and the ops inside it are done.",
                          "Result<(), Diagnostic>", "bufferize", (ins "&mut BufferRewriter":$rewriter)>
  ];
}

#endif
