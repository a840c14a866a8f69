#ifndef FOLDRY_BUFFERIZATION_OPS
#define FOLDRY_BUFFERIZATION_OPS

include "interface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Bufferization_Dialect : Dialect {
  let name = "bufferization";
  let summary = "The border between tensors and buffers";
}

class Bufferization_Op<string mnemonic, string text, list<Trait> traits>
    : Op<Bufferization_Dialect, mnemonic, traits # [DeclareOpInterfaceMethods<BufferizableOpInterface>]> {
  let summary = text;
}

def Bufferization_AllocTensorOp : Bufferization_Op<"alloc_tensor", "a tensor that is sure to get a new buffer", [AttrSizedOperandSegments]> {
  let description = "Its elements are those of `copy`, or undefined without one.";
  let arguments = (ins Variadic<Index>:$dynamic_sizes, Optional<AnyTensor>:$copy, Optional<Index>:$size_hint,
                       OptionalAttr<AnyAttr>:$memory_space);
  let results = (outs AnyTensor:$result);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}

def Bufferization_ToTensorOp : Bufferization_Op<"to_tensor", "the elements of a buffer as a tensor",
                                                [SameOperandsAndResultShape, SameOperandsAndResultElementType]> {
  let description = "`restrict` promises that no other tensor is made from this memory. `writable` lets bufferization write to it.";
  let arguments = (ins Arg<AnyRankedOrUnrankedMemRef, "", [MemRead]>:$buffer, UnitAttr:$restrict, UnitAttr:$writable);
  let results = (outs AnyTensor:$result);
  let assemblyFormat = "$buffer (`restrict` $restrict^)? (`writable` $writable^)? attr-dict `:` type($buffer) `to` type($result)";
}

def Bufferization_ToBufferOp : Bufferization_Op<"to_buffer", "the buffer that holds a tensor",
                                                [Pure, SameOperandsAndResultShape, SameOperandsAndResultElementType]> {
  let description = "`read_only` promises that the buffer is not written.";
  let arguments = (ins AnyTensor:$tensor, UnitAttr:$read_only);
  let results = (outs AnyRankedOrUnrankedMemRef:$buffer);
  let assemblyFormat = "$tensor (`read_only` $read_only^)? attr-dict `:` type($tensor) `to` type($buffer)";
}

#endif
