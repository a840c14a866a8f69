include "mlir/Dialect/Bufferization/IR/BufferizableOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Array_Dialect : Dialect {
  let name = "array";
  let summary = "Sorting";
}

def Array_SortedOp : Op<Array_Dialect, "sorted", [
  Pure, AllTypesMatch<["input", "result"]>, DeclareOpInterfaceMethods<BufferizableOpInterface>
]> {
  let summary = "the elements of a tensor in rising order";
  let arguments = (ins AnyRankedTensor:$input);
  let results = (outs AnyRankedTensor:$result);
  let assemblyFormat = "$input attr-dict `:` type($input)";
}

def Array_SortOp : Op<Array_Dialect, "sort"> {
  let summary = "sorts a buffer in place";
  let arguments = (ins Arg<AnyMemRef, "", [MemRead, MemWrite]>:$buffer);
  let assemblyFormat = "$buffer attr-dict `:` type($buffer)";
}
