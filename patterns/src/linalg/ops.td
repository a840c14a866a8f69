#ifndef FOLDRY_LINALG_OPS
#define FOLDRY_LINALG_OPS

include "mlir/IR/EnumAttr.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Linalg_Dialect : Dialect {
  let name = "linalg";
  let summary = "Loop nests over tensors and buffers";
}

def IteratorType : I32Enum<"IteratorType", "whether the runs of a loop are independent", [
  I32EnumAttrCase<"parallel", 0>, I32EnumAttrCase<"reduction", 1>
]>;
def IteratorTypeEnum : EnumAttr<Linalg_Dialect, IteratorType, "iterator_type"> {
  let assemblyFormat = "`<` $value `>`";
}

// The accessors give the stored items, so that they allocate nothing.
class Linalg_ArrayOf<code holds, string summary>
    : FoldryAttrLike<ArrayAttr, CPred<"$_self.as_array().is_some_and(|items| items.iter().all(|&item| " # holds # "))">, summary>;

def Linalg_NamesArguments : OpInterface<"NameArguments"> {
  let rustHandle = "text::AnyNameArguments";
}

class LinalgStructuredBase_Op<string mnemonic, string text, list<Trait> props = []> : Op<Linalg_Dialect, mnemonic, props # [
  AttrSizedOperandSegments, SingleBlock, MemoryEffectsOpInterface, ConditionallySpeculatable, RecursivelySpeculatable
]> {
  let summary = text;
  let results = (outs Variadic<AnyRankedTensor>:$result_tensors);
  let regions = (region SizedRegion<1>:$region);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}

def GenericOp : LinalgStructuredBase_Op<"generic", "runs its body at each point of a loop nest, on one element of each operand",
                                       [Linalg_NamesArguments]> {
  let description = "Each operand has a map from the loop counters to the indices of its element. The body yields the new elements of the outputs.";
  let arguments = (ins Variadic<AnyType>:$inputs, Variadic<AnyShaped>:$outputs,
                       Linalg_ArrayOf<"item.as_affine_map().is_some()", "AffineMap array attribute">:$indexing_maps,
                       Linalg_ArrayOf<"IteratorTypeAttr::cast(item).is_some()", "array of iterator types">:$iterator_types,
                       OptionalAttr<StrAttr>:$doc, OptionalAttr<StrAttr>:$library_call);
}

def FillOp : LinalgStructuredBase_Op<"fill", "sets each element of the output to the input"> {
  let arguments = (ins Variadic<AnyType>:$inputs, Variadic<AnyShaped>:$outputs);
}

def Linalg_YieldOp : Op<Linalg_Dialect, "yield", [Pure, ReturnLike, Terminator]> {
  let summary = "gives the new element of each output";
  let arguments = (ins Variadic<AnyType>:$values);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}

// Its value depends on where it stands. As a read, it is neither moved nor merged with that of another loop nest.
def Linalg_IndexOp : Op<Linalg_Dialect, "index", [AlwaysSpeculatable, MemoryEffects<[MemRead]>]> {
  let summary = "the counter of one loop of the op around it";
  let arguments = (ins I64Attr:$dim);
  let results = (outs Index:$result);
  let assemblyFormat = "$dim attr-dict `:` type($result)";
  let hasVerifier = 1;
}

#endif
