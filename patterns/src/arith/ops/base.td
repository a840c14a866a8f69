// The dialect, its flags, and what its ops have in common.

#ifndef FOLDRY_ARITH_OPS_BASE
#define FOLDRY_ARITH_OPS_BASE

include "foldry/Meaning.td"
include "mlir/IR/EnumAttr.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Arith_Dialect : Dialect {
  let name = "arith";
  let summary = "Integer and floating-point arithmetic, on scalars, vectors and tensors";
}

class Arith_Op<string mnemonic, string text, list<Trait> traits>
    : Op<Arith_Dialect, mnemonic, traits # [Pure, Elementwise]> {
  let summary = text;
}

class Arith_BoolsLike<string source, string target>
    : TypesMatchWith<target # " type has i1 element type and same shape as " # source, source, target,
                     "$_self.with_element(Type::integer(1))">;

def Arith_IntegerOverflowFlags : I32BitEnumAttr<"IntegerOverflowFlags", "promises that an op does not wrap", [
  I32BitEnumAttrCaseNone<"none">, I32BitEnumAttrCaseBit<"nsw", 0>, I32BitEnumAttrCaseBit<"nuw", 1>
]> {
  let separator = ", ";
}
def Arith_IntegerOverflowAttr : EnumAttr<Arith_Dialect, Arith_IntegerOverflowFlags, "overflow"> {
  let assemblyFormat = "`<` $value `>`";
}
def Arith_OverflowFlags : DefaultValuedAttr<Arith_IntegerOverflowAttr, "IntegerOverflowFlags::none">;

defvar Arith_FastMathBits = [
  I32BitEnumAttrCaseBit<"reassoc", 0>, I32BitEnumAttrCaseBit<"nnan", 1>, I32BitEnumAttrCaseBit<"ninf", 2>,
  I32BitEnumAttrCaseBit<"nsz", 3>, I32BitEnumAttrCaseBit<"arcp", 4>, I32BitEnumAttrCaseBit<"contract", 5>,
  I32BitEnumAttrCaseBit<"afn", 6>
];
def FastMathFlags : I32BitEnumAttr<"FastMathFlags", "liberties that a floating-point op may take", !listconcat(
  [I32BitEnumAttrCaseNone<"none">], Arith_FastMathBits, [I32BitEnumAttrCaseGroup<"fast", Arith_FastMathBits>]
)> {
  let separator = ",";
  let printBitEnumPrimaryGroups = 1;
}
def Arith_FastMathAttr : EnumAttr<Arith_Dialect, FastMathFlags, "fastmath"> {
  let assemblyFormat = "`<` $value `>`";
}
def Arith_FastMath : DefaultValuedAttr<Arith_FastMathAttr, "FastMathFlags::none">;
class Arith_FastMathFormat<string operands, string types> {
  string text = operands # " (`fastmath` `` $fastmath^)? attr-dict `:` " # types;
}

// The meaning of an op with the flags `$fastmath`. `flags` is their value.
class Arith_FastMathMeaning<code value, code flags = "$fastmath"> : FloatMeaning<value> {
  let violatesFlagsWhen = flags # ".are_broken($_inputs)?";
  let approximateWhen = flags # ".allow_other_results($_inputs)?";
}

def Arith_RoundingModeAttr : I32EnumAttr<"RoundingMode", "which way a result is rounded", [
  I32EnumAttrCase<"to_nearest_even", 0>, I32EnumAttrCase<"downward", 1>, I32EnumAttrCase<"upward", 2>,
  I32EnumAttrCase<"toward_zero", 3>, I32EnumAttrCase<"to_nearest_away", 4>
]>;

#endif
