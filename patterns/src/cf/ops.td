#ifndef FOLDRY_CF_OPS
#define FOLDRY_CF_OPS

include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def ControlFlow_Dialect : Dialect {
  let name = "cf";
  let summary = "Branches between blocks";
}

class CF_Op<string mnemonic, list<Trait> traits = []> : Op<ControlFlow_Dialect, mnemonic, traits>;

class CF_BranchOp<string mnemonic, list<Trait> traits = []> : CF_Op<mnemonic, traits # [BranchOpInterface, Pure, Terminator]> {
  let hasCanonicalizer = 1;
}

def AssertOp : CF_Op<"assert", [MemoryEffects<[MemWrite]>]> {
  let summary = "stops the program with a message unless a condition holds";
  let arguments = (ins I1:$arg, StrAttr:$msg);
  let assemblyFormat = "$arg `,` $msg attr-dict";
}

def BranchOp : CF_BranchOp<"br"> {
  let summary = "goes to a block";
  let arguments = (ins Variadic<AnyType>:$destOperands);
  let successors = (successor AnySuccessor:$dest);
  let assemblyFormat = "$dest (`(` $destOperands^ `:` type($destOperands) `)`)? attr-dict";
}

def CondBranchOp : CF_BranchOp<"cond_br", [AttrSizedOperandSegments, WeightedBranchOpInterface]> {
  let summary = "goes to one of two blocks, by a condition";
  let arguments = (ins I1:$condition, Variadic<AnyType>:$trueDestOperands, Variadic<AnyType>:$falseDestOperands,
                       OptionalAttr<DenseI32ArrayAttr>:$branch_weights);
  let successors = (successor AnySuccessor:$trueDest, AnySuccessor:$falseDest);
  let assemblyFormat = [{
    $condition (`weights` `(` $branch_weights^ `)`)? `,`
    $trueDest (`(` $trueDestOperands^ `:` type($trueDestOperands) `)`)? `,`
    $falseDest (`(` $falseDestOperands^ `:` type($falseDestOperands) `)`)? attr-dict
  }];
}

def CF_CaseValuesAttr : Attr<CPred<"$_self.as_dense().is_some_and(|values| values.element().is_integer())">,
                             "integer elements attribute">;

def SwitchOp : CF_BranchOp<"switch", [AttrSizedOperandSegments]> {
  let summary = "goes to the block of the first case that equals an integer, or to a default";
  let description = "`caseOperands` holds the operands of all cases, and `case_operand_segments` how many each has.";
  let arguments = (ins AnyInteger:$flag, Variadic<AnyType>:$defaultOperands, Variadic<AnyType>:$caseOperands,
                       OptionalAttr<CF_CaseValuesAttr>:$case_values, DenseI32ArrayAttr:$case_operand_segments);
  let successors = (successor AnySuccessor:$defaultDestination, VariadicSuccessor<AnySuccessor>:$caseDestinations);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}

#endif
