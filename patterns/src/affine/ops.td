#ifndef FOLDRY_AFFINE_OPS
#define FOLDRY_AFFINE_OPS

include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/LoopLikeInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Affine_Dialect : Dialect {
  let name = "affine";
  let summary = "Loops and memory accesses with affine bounds and indices";
  let description = [{
    The operands of a map or a set are its dimensions, then its symbols. A symbol stays the same throughout the
    function around it. A dimension may also depend on the counters of affine loops.
  }];
}

class Affine_Op<string mnemonic, list<Trait> traits = []> : Op<Affine_Dialect, mnemonic, traits>;

// Whether its operands are valid dimensions and symbols depends on other ops, so that is checked last.
def Affine_VerifyLast : OpInterface<"VerifyLast"> {
  let rustHandle = "verify::AnyVerifyLast";
}
defvar Affine_HasRoles = [Affine_VerifyLast, FoldryFlag<"VERIFIED_LAST">];

// Values of maps.

class Affine_MapOp<string mnemonic, string text, list<Trait> traits = []> : Affine_Op<mnemonic, traits # [Pure]> {
  let summary = text;
  let arguments = (ins AffineMapAttr:$map, Variadic<Index>:$mapOperands);
  let results = (outs Index:$result);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}
def AffineApplyOp : Affine_MapOp<"apply", "the one result of a map", Affine_HasRoles>;
def AffineMinOp : Affine_MapOp<"min", "the least result of a map">;
def AffineMaxOp : Affine_MapOp<"max", "the greatest result of a map">;

// Memory.

class Affine_AccessOp<string mnemonic, string element>
    : Affine_Op<mnemonic, Affine_HasRoles # [TypesMatchWith<"type of '" # element # "' matches element type of 'memref'",
                                                            "memref", element, "$_self.element()">]> {
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}

def AffineLoadOp : Affine_AccessOp<"load", "result"> {
  let summary = "reads the element at the results of a map";
  let arguments = (ins Arg<AnyMemRef, "", [MemRead]>:$memref, Variadic<Index>:$indices, AffineMapAttr:$map);
  let results = (outs AnyType:$result);
}

def AffineStoreOp : Affine_AccessOp<"store", "value"> {
  let summary = "writes the element at the results of a map";
  let arguments = (ins AnyType:$value, Arg<AnyMemRef, "", [MemWrite]>:$memref, Variadic<Index>:$indices, AffineMapAttr:$map);
}

// Control flow.

def AffineYieldOp : Affine_Op<"yield", [Pure, ReturnLike, Terminator,
                                        ParentOneOf<["AffineForOp", "AffineIfOp", "AffineParallelOp"]>]> {
  let summary = "ends a region, and passes values to the op around it";
  let arguments = (ins Variadic<AnyType>:$operands);
  let assemblyFormat = "attr-dict ($operands^ `:` type($operands))?";
}

class Affine_RegionOp<string mnemonic, list<Trait> traits>
    : Affine_Op<mnemonic, traits # Affine_HasRoles # [RecursiveMemoryEffects, RecursivelySpeculatable,
                                                      SingleBlockImplicitTerminator<"AffineYieldOp">]> {
  let results = (outs Variadic<AnyType>:$results);
  let hasCustomAssemblyFormat = 1;
  let hasRegionVerifier = 1;
}

def AffineForOp : Affine_RegionOp<"for", [AttrSizedOperandSegments, AutomaticAllocationScope, ConditionallySpeculatable,
                                          LoopLikeOpInterface, RegionBranchOpInterface]> {
  let summary = "counts from the greatest result of one map up to, and without, the least result of another";
  let description = "The body gets the counter and the carried values, and yields the next carried values.";
  let arguments = (ins Variadic<Index>:$lowerBoundOperands, Variadic<Index>:$upperBoundOperands, Variadic<AnyType>:$inits,
                       AffineMapAttr:$lowerBoundMap, AffineMapAttr:$upperBoundMap, IndexAttr:$step);
  let regions = (region SizedRegion<1>:$region);
}

def AffineIfOp : Affine_RegionOp<"if", [NoRegionArguments, RegionBranchOpInterface]> {
  let summary = "runs one of two regions, by whether its operands are in a set";
  let description = "Without results, the second region may have no block.";
  let arguments = (ins Variadic<AnyType>:$setOperands, IntegerSetAttr:$condition);
  let regions = (region SizedRegion<1>:$thenRegion, AnyRegion:$elseRegion);
}

def AffineParallelOp : Affine_RegionOp<"parallel", [AutomaticAllocationScope, LoopLikeOpInterface]> {
  let summary = "runs its body for each point of a box, in any order, and reduces what it yields";
  let description = [{
    The groups say how many results of a map bound each dimension. The operands are those of the lower map, then
    those of the upper. Each reduction is the number of a kind, such as 0 for `addf`.
  }];
  let arguments = (ins I64ArrayAttr:$reductions, AffineMapAttr:$lowerBoundsMap, I32ElementsAttr:$lowerBoundsGroups,
                       AffineMapAttr:$upperBoundsMap, I32ElementsAttr:$upperBoundsGroups, I64ArrayAttr:$steps,
                       Variadic<Index>:$mapOperands);
  let regions = (region SizedRegion<1>:$region);
}

#endif
