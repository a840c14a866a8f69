#ifndef FOLDRY_MEMREF_OPS
#define FOLDRY_MEMREF_OPS

include "mlir/IR/OpAsmInterface.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def MemRef_Dialect : Dialect {
  let name = "memref";
  let summary = "Buffers";
}

class MemRef_Op<string mnemonic, string text, list<Trait> traits = []> : Op<MemRef_Dialect, mnemonic, traits> {
  let summary = text;
}

def MemRef_NamesResult : DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmResultNames"]>;

def MemRef_Alignment : OptionalAttr<ConfinedAttr<I64Attr, [
  AttrConstraint<CPred<"$_self.as_i64().is_some_and(|bytes| bytes > 0 && bytes.count_ones() == 1)">, "whose value is a power of two > 0">
]>>;

class MemRef_AllocLikeOp<string mnemonic, string text> : MemRef_Op<mnemonic, text, [AttrSizedOperandSegments, MemRef_NamesResult]> {
  let arguments = (ins Variadic<Index>:$dynamicSizes, Variadic<Index>:$symbolOperands, MemRef_Alignment:$alignment);
  let results = (outs Res<AnyMemRef, "", [MemAlloc]>:$memref);
  let assemblyFormat = "`(` $dynamicSizes `)` (`` `[` $symbolOperands^ `]`)? attr-dict `:` type($memref)";
  let hasVerifier = 1;
}
def MemRef_AllocOp : MemRef_AllocLikeOp<"alloc", "a new buffer on the heap">;
def MemRef_AllocaOp : MemRef_AllocLikeOp<"alloca", "a new buffer that lasts as long as the scope around it">;

def MemRef_DeallocOp : MemRef_Op<"dealloc", "frees a buffer"> {
  let arguments = (ins Arg<AnyRankedOrUnrankedMemRef, "", [MemFree]>:$memref);
  let assemblyFormat = "$memref attr-dict `:` type($memref)";
}

class MemRef_IsElement<string name>
    : TypesMatchWith<"type of '" # name # "' matches element type of 'memref'", "memref", name, "$_self.element()">;

def LoadOp : MemRef_Op<"load", "reads one element", [MemRef_IsElement<"result">]> {
  let arguments = (ins Arg<AnyMemRef, "", [MemRead]>:$memref, Variadic<Index>:$indices,
                       DefaultValuedOptionalAttr<BoolAttr, "false">:$nontemporal,
                       MemRef_Alignment:$alignment);
  let results = (outs AnyType:$result);
  let assemblyFormat = "$memref `[` $indices `]` attr-dict `:` type($memref)";
  let hasVerifier = 1;
}

def MemRef_StoreOp : MemRef_Op<"store", "writes one element", [MemRef_IsElement<"value">]> {
  let arguments = (ins AnyType:$value, Arg<AnyMemRef, "", [MemWrite]>:$memref, Variadic<Index>:$indices,
                       DefaultValuedOptionalAttr<BoolAttr, "false">:$nontemporal,
                       MemRef_Alignment:$alignment);
  let assemblyFormat = "$value `,` $memref `[` $indices `]` attr-dict `:` type($memref)";
  let hasVerifier = 1;
}

def CopyOp : MemRef_Op<"copy", "copies all elements to a buffer of the same shape", [SameOperandsElementType, SameOperandsShape]> {
  let arguments = (ins Arg<AnyRankedOrUnrankedMemRef, "", [MemRead]>:$source, Arg<AnyRankedOrUnrankedMemRef, "", [MemWrite]>:$target);
  let assemblyFormat = "$source `,` $target attr-dict `:` type($source) `to` type($target)";
}

def MemRef_CastOp : MemRef_Op<"cast", "the same buffer, with more or less known about its shape and layout", [Pure, MemRef_NamesResult]> {
  let arguments = (ins AnyRankedOrUnrankedMemRef:$source);
  let results = (outs AnyRankedOrUnrankedMemRef:$dest);
  let assemblyFormat = "$source attr-dict `:` type($source) `to` type($dest)";
  let hasVerifier = 1;
}

def MemRef_WithDimensions : Type<CPred<"$_self.is_memref() && $_self.shape().is_none_or(|shape| !shape.is_empty())">,
                                 "unranked.memref of any type values or non-0-ranked.memref of any type values">;

def MemRef_DimOp : MemRef_Op<"dim", "the size of one dimension", [NoMemoryEffect, ConditionallySpeculatable, MemRef_NamesResult]> {
  let arguments = (ins MemRef_WithDimensions:$source, Index:$index);
  let results = (outs Index:$result);
  let assemblyFormat = "attr-dict $source `,` $index `:` type($source)";
}

def SubViewOp : MemRef_Op<"subview", "a strided part of a buffer, which shares its memory", [Pure, AttrSizedOperandSegments, MemRef_NamesResult]> {
  let arguments = (ins AnyMemRef:$source, Variadic<Index>:$offsets, Variadic<Index>:$sizes, Variadic<Index>:$strides,
                       DenseI64ArrayAttr:$static_offsets, DenseI64ArrayAttr:$static_sizes, DenseI64ArrayAttr:$static_strides);
  let results = (outs AnyMemRef:$result);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}

def MemRef_Static : Type<CPred<"$_self.is_memref() && $_self.has_static_shape()">, "statically shaped memref of any type values">;

def MemRef_GlobalOp : MemRef_Op<"global", "a named buffer that lasts as long as the program", [Symbol]> {
  let arguments = (ins SymbolNameAttr:$sym_name, OptionalAttr<StrAttr>:$sym_visibility, TypeAttrOf<MemRef_Static>:$type,
                       OptionalAttr<AnyAttr>:$initial_value, UnitAttr:$constant, MemRef_Alignment:$alignment);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}

def MemRef_GetGlobalOp : MemRef_Op<"get_global", "the buffer of a `memref.global`", [Pure]> {
  let arguments = (ins FlatSymbolRefAttr:$name);
  let results = (outs MemRef_Static:$result);
  let assemblyFormat = "$name `:` type($result) attr-dict";
  let hasVerifier = 1;
}

#endif
