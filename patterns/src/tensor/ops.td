#ifndef FOLDRY_TENSOR_OPS
#define FOLDRY_TENSOR_OPS

include "mlir/IR/OpAsmInterface.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Tensor_Dialect : Dialect {
  let name = "tensor";
  let summary = "Arrays that are values";
}

class Tensor_Op<string mnemonic, string text, list<Trait> traits = []> : Op<Tensor_Dialect, mnemonic, traits> {
  let summary = text;
}

def Tensor_NamesResult : DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmResultNames"]>;

def Tensor_EmptyOp : Tensor_Op<"empty", "a tensor of which only the shape is defined", [Pure]> {
  let arguments = (ins Variadic<Index>:$dynamicSizes);
  let results = (outs AnyRankedTensor:$result);
  let assemblyFormat = "`(` $dynamicSizes `)` attr-dict `:` type($result)";
  let hasVerifier = 1;
}

class Tensor_IsElement<string name, string tensor>
    : TypesMatchWith<name # " type matches element type of " # tensor, tensor, name, "$_self.element()">;

def Tensor_ExtractOp : Tensor_Op<"extract", "one element", [Pure, Tensor_NamesResult, Tensor_IsElement<"result", "tensor">]> {
  let arguments = (ins AnyRankedTensor:$tensor, Variadic<Index>:$indices);
  let results = (outs AnyType:$result);
  let assemblyFormat = "$tensor `[` $indices `]` attr-dict `:` type($tensor)";
  let hasVerifier = 1;
}

def Tensor_InsertOp : Tensor_Op<"insert", "a tensor with one element replaced", [
  Pure, Tensor_NamesResult, AllTypesMatch<["dest", "result"]>, Tensor_IsElement<"scalar", "dest">
]> {
  let arguments = (ins AnyType:$scalar, AnyRankedTensor:$dest, Variadic<Index>:$indices);
  let results = (outs AnyRankedTensor:$result);
  let assemblyFormat = "$scalar `into` $dest `[` $indices `]` attr-dict `:` type($dest)";
  let hasVerifier = 1;
}

def Tensor_WithDimensions : Type<CPred<"$_self.is_tensor() && $_self.shape().is_none_or(|shape| !shape.is_empty())">,
                                 "non-0-ranked or unranked tensor">;

def Tensor_DimOp : Tensor_Op<"dim", "the size of one dimension", [NoMemoryEffect, ConditionallySpeculatable, Tensor_NamesResult]> {
  let arguments = (ins Tensor_WithDimensions:$source, Index:$index);
  let results = (outs Index:$result);
  let assemblyFormat = "attr-dict $source `,` $index `:` type($source)";
}

def Tensor_CastOp : Tensor_Op<"cast", "the same tensor, with more or less known about its shape", [Pure, Tensor_NamesResult]> {
  let arguments = (ins AnyTensor:$source);
  let results = (outs AnyTensor:$dest);
  let assemblyFormat = "$source attr-dict `:` type($source) `to` type($dest)";
  let hasVerifier = 1;
}

def Tensor_Static : Type<CPred<"$_self.is_tensor() && $_self.has_static_shape()">, "statically shaped tensor of any type values">;

def Tensor_FromElementsOp : Tensor_Op<"from_elements", "a tensor of the operands, in row-major order", [Pure, Tensor_NamesResult]> {
  let arguments = (ins Variadic<AnyType>:$elements);
  let results = (outs Tensor_Static:$result);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}

class Tensor_SliceOp<string mnemonic, string text, list<Trait> traits> : Tensor_Op<mnemonic, text, traits # [AttrSizedOperandSegments]> {
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}

def Tensor_ExtractSliceOp : Tensor_SliceOp<"extract_slice", "a strided part of a tensor", [Pure, Tensor_NamesResult]> {
  let arguments = (ins AnyRankedTensor:$source, Variadic<Index>:$offsets, Variadic<Index>:$sizes, Variadic<Index>:$strides,
                       DenseI64ArrayAttr:$static_offsets, DenseI64ArrayAttr:$static_sizes, DenseI64ArrayAttr:$static_strides);
  let results = (outs AnyRankedTensor:$result);
}

let arguments = (ins AnyRankedTensor:$source, AnyRankedTensor:$dest,
                     Variadic<Index>:$offsets, Variadic<Index>:$sizes, Variadic<Index>:$strides,
                     DenseI64ArrayAttr:$static_offsets, DenseI64ArrayAttr:$static_sizes, DenseI64ArrayAttr:$static_strides) in {
  def Tensor_InsertSliceOp : Tensor_SliceOp<"insert_slice", "a tensor with a strided part replaced",
                                            [Pure, Tensor_NamesResult, AllTypesMatch<["dest", "result"]>]> {
    let results = (outs AnyRankedTensor:$result);
  }

  def Tensor_ParallelInsertSliceOp : Tensor_SliceOp<"parallel_insert_slice", "one thread's part of a result of `scf.forall`",
                                                    [HasParent<"scf.forall.in_parallel">]>;
}

#endif
