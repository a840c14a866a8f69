#ifndef FOLDRY_TEST_OPS
#define FOLDRY_TEST_OPS

include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Test_Dialect : Dialect {
  let name = "test";
  let summary = "Small ops with regions, to try passes on";
}

class Test_Op<string mnemonic, list<Trait> traits = []> : Op<Test_Dialect, mnemonic, traits>;

def RegionIfYieldOp : Test_Op<"region_if_yield", [Pure, ReturnLike, Terminator]> {
  let summary = "ends a region of `test.region_if`";
  let arguments = (ins Variadic<AnyType>:$results);
  let assemblyFormat = "$results `:` type($results) attr-dict";
}

def RegionIfOp : Test_Op<"region_if", [RecursiveMemoryEffects, RegionBranchOpInterface,
                                       SingleBlockImplicitTerminator<"RegionIfYieldOp">]> {
  let summary = "runs one of two regions, and then a third";
  let arguments = (ins Variadic<AnyType>:$inputs);
  let results = (outs Variadic<AnyType>:$results);
  let regions = (region SizedRegion<1>:$thenRegion, AnyRegion:$elseRegion, AnyRegion:$joinRegion);
  let assemblyFormat = [{
    $inputs `` `:` type($inputs) `->` type($results)
    `then` $thenRegion `else` $elseRegion `join` $joinRegion attr-dict
  }];
}

def AnyCondOp : Test_Op<"any_cond", [RecursiveMemoryEffects, RegionBranchOpInterface]> {
  let summary = "runs a region of any number of blocks at most once";
  let results = (outs Variadic<AnyType>:$results);
  let regions = (region AnyRegion:$region);
}

def Test_YieldOp : Test_Op<"yield", [Pure, ReturnLike, Terminator]> {
  let summary = "ends a region with its results";
  let arguments = (ins Variadic<AnyType>:$results);
}

#endif
