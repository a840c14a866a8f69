#ifndef FOLDRY_SCF_OPS
#define FOLDRY_SCF_OPS

include "mlir/IR/RegionKindInterface.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/LoopLikeInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def SCF_Dialect : Dialect {
  let name = "scf";
  let summary = "Structured control flow";
}

class SCF_Op<string mnemonic, list<Trait> traits = []> : Op<SCF_Dialect, mnemonic, traits>;

// An op that does nothing but run its regions.
class SCF_RegionOp<string mnemonic, list<Trait> traits = []>
    : SCF_Op<mnemonic, traits # [RecursiveMemoryEffects, RegionBranchOpInterface]> {
  let results = (outs Variadic<AnyType>:$results);
  let hasCustomAssemblyFormat = 1;
  let hasRegionVerifier = 1;
  let hasCanonicalizer = 1;
}

def YieldOp : SCF_Op<"yield", [Pure, ReturnLike, Terminator,
                               ParentOneOf<["ExecuteRegionOp", "ForOp", "IfOp", "IndexSwitchOp", "WhileOp"]>]> {
  let summary = "ends a region, and passes values to the op around it";
  let arguments = (ins Variadic<AnyType>:$results);
  let assemblyFormat = "attr-dict ($results^ `:` type($results))?";
}

// Choices.

def IfOp : SCF_RegionOp<"if", [NoRegionArguments, RecursivelySpeculatable, SingleBlockImplicitTerminator<"YieldOp">]> {
  let summary = "runs one of two regions, by a condition";
  let description = "Without results, the second region may have no block.";
  let arguments = (ins I1:$condition);
  let regions = (region SizedRegion<1>:$thenRegion, MaxSizedRegion<1>:$elseRegion);
}

def IndexSwitchOp : SCF_RegionOp<"index_switch", [NoRegionArguments, SingleBlockImplicitTerminator<"YieldOp">]> {
  let summary = "runs the region of the case that equals an index, or a default";
  let arguments = (ins Index:$arg, DenseI64ArrayAttr:$cases);
  let regions = (region SizedRegion<1>:$defaultRegion, VariadicRegion<SizedRegion<1>>:$caseRegions);
}

def ExecuteRegionOp : SCF_RegionOp<"execute_region", [NoRegionArguments]> {
  let summary = "runs a region of any number of blocks once";
  let arguments = (ins UnitAttr:$no_inline);
  let regions = (region AnyRegion:$region);
}

// Sequential loops.

def ForOp : SCF_RegionOp<"for", [AllTypesMatch<["lowerBound", "upperBound", "step"]>, AutomaticAllocationScope,
                                 ConditionallySpeculatable, LoopLikeOpInterface, RecursivelySpeculatable,
                                 SingleBlockImplicitTerminator<"YieldOp">]> {
  let summary = "counts from a lower bound up to, and without, an upper bound";
  let description = [{
    The body gets the counter and the carried values, and yields the next carried values. The last ones are the
    results. The step must be positive. The bounds are compared as signed, or as unsigned with `unsignedCmp`.
  }];
  let arguments = (ins AnySignlessIntegerOrIndex:$lowerBound, AnySignlessIntegerOrIndex:$upperBound,
                       AnySignlessIntegerOrIndex:$step, Variadic<AnyType>:$initArgs, UnitAttr:$unsignedCmp);
  let regions = (region SizedRegion<1>:$region);
}

def WhileOp : SCF_RegionOp<"while", [LoopLikeOpInterface, SingleBlock]> {
  let summary = "runs two regions in turn, until the condition that ends the first is false";
  let arguments = (ins Variadic<AnyType>:$inits);
  let regions = (region SizedRegion<1>:$before, SizedRegion<1>:$after);
}

def ConditionOp : SCF_Op<"condition", [HasParent<"WhileOp">, Pure, Terminator]> {
  let summary = "passes values to the second region of an `scf.while` if a condition holds, and to its results if not";
  let arguments = (ins I1:$condition, Variadic<AnyType>:$args);
  let assemblyFormat = "`(` $condition `)` attr-dict ($args^ `:` type($args))?";
}

// Parallel loops.

def ParallelOp : SCF_RegionOp<"parallel", [AttrSizedOperandSegments, AutomaticAllocationScope, LoopLikeOpInterface,
                                           SingleBlockImplicitTerminator<"ReduceOp">]> {
  let summary = "runs its body for each point of a box, in any order, and reduces values";
  let arguments = (ins Variadic<Index>:$lowerBound, Variadic<Index>:$upperBound, Variadic<Index>:$step,
                       Variadic<AnyType>:$initVals);
  let regions = (region SizedRegion<1>:$region);
}

def ReduceOp : SCF_Op<"reduce", [HasParent<"ParallelOp">, RecursiveMemoryEffects, Terminator]> {
  let summary = "ends the body of an `scf.parallel`, and combines each operand with a result by a region";
  let arguments = (ins Variadic<AnyType>:$operands);
  let regions = (region VariadicRegion<SizedRegion<1>>:$reductions);
  let assemblyFormat = "(`(` $operands^ `:` type($operands) `)`)? $reductions attr-dict";
  let hasRegionVerifier = 1;
}

def ReduceReturnOp : SCF_Op<"reduce.return", [HasParent<"ReduceOp">, Pure, Terminator]> {
  let summary = "ends a region of an `scf.reduce` with the combined value";
  let arguments = (ins AnyType:$result);
  let assemblyFormat = "$result attr-dict `:` type($result)";
}

def ForallOp : SCF_RegionOp<"forall", [AttrSizedOperandSegments, AutomaticAllocationScope, LoopLikeOpInterface,
                                       SingleBlockImplicitTerminator<"InParallelOp">]> {
  let summary = "runs its body for each point of a box, in any order, and assembles tensors from their parts";
  let description = "Where a static bound or step is `DYNAMIC`, the next operand of its group stands for it.";
  let arguments = (ins Variadic<Index>:$dynamicLowerBound, Variadic<Index>:$dynamicUpperBound,
                       Variadic<Index>:$dynamicStep, DenseI64ArrayAttr:$staticLowerBound,
                       DenseI64ArrayAttr:$staticUpperBound, DenseI64ArrayAttr:$staticStep,
                       Variadic<AnyRankedTensor>:$outputs, OptionalAttr<ArrayAttr>:$mapping);
  let regions = (region SizedRegion<1>:$region);
}

def InParallelOp : SCF_Op<"forall.in_parallel", [HasParent<"ForallOp">, NoRegionArguments, Pure, Terminator]
                                                # GraphRegionNoTerminator.traits> {
  let summary = "ends the body of an `scf.forall` with the ops that write into its shared outputs";
  let regions = (region SizedRegion<1>:$region);
  let hasCustomAssemblyFormat = 1;
  let hasRegionVerifier = 1;
}

#endif
