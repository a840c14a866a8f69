// Comparison and choice.

#ifndef FOLDRY_ARITH_OPS_CHOICE
#define FOLDRY_ARITH_OPS_CHOICE

include "base.td"

def Arith_CmpIPredicateAttr : I64EnumAttr<"CmpIPredicate", "how two integers are compared", [
  I64EnumAttrCase<"eq", 0>, I64EnumAttrCase<"ne", 1>,
  I64EnumAttrCase<"slt", 2>, I64EnumAttrCase<"sle", 3>, I64EnumAttrCase<"sgt", 4>, I64EnumAttrCase<"sge", 5>,
  I64EnumAttrCase<"ult", 6>, I64EnumAttrCase<"ule", 7>, I64EnumAttrCase<"ugt", 8>, I64EnumAttrCase<"uge", 9>
]>;

def Arith_CmpIOp : Arith_Op<"cmpi", "compares two integers", [SameTypeOperands, Arith_BoolsLike<"lhs", "result">]>,
                   IntMeaning<"$predicate.holds($lhs, $rhs)"> {
  let arguments = (ins Arith_CmpIPredicateAttr:$predicate,
                       SignlessIntegerOrIndexLike:$lhs, SignlessIntegerOrIndexLike:$rhs);
  let results = (outs BoolLike:$result);
  let assemblyFormat = "$predicate `,` $lhs `,` $rhs attr-dict `:` type($lhs)";
}

// With a NaN, those that start with `o` are false and those that start with `u` are true.
def Arith_CmpFPredicateAttr : I64EnumAttr<"CmpFPredicate", "how two floats are compared", [
  I64EnumAttrCase<"AlwaysFalse", 0, "false">,
  I64EnumAttrCase<"OEQ", 1, "oeq">, I64EnumAttrCase<"OGT", 2, "ogt">, I64EnumAttrCase<"OGE", 3, "oge">,
  I64EnumAttrCase<"OLT", 4, "olt">, I64EnumAttrCase<"OLE", 5, "ole">, I64EnumAttrCase<"ONE", 6, "one">,
  I64EnumAttrCase<"ORD", 7, "ord">,
  I64EnumAttrCase<"UEQ", 8, "ueq">, I64EnumAttrCase<"UGT", 9, "ugt">, I64EnumAttrCase<"UGE", 10, "uge">,
  I64EnumAttrCase<"ULT", 11, "ult">, I64EnumAttrCase<"ULE", 12, "ule">, I64EnumAttrCase<"UNE", 13, "une">,
  I64EnumAttrCase<"UNO", 14, "uno">,
  I64EnumAttrCase<"AlwaysTrue", 15, "true">
]>;

def Arith_CmpFOp : Arith_Op<"cmpf", "compares two floats", [SameTypeOperands, Arith_BoolsLike<"lhs", "result">]>,
                   Arith_FastMathMeaning<"$predicate.accepts($lhs.compare($rhs))"> {
  let arguments = (ins Arith_CmpFPredicateAttr:$predicate, FloatLike:$lhs, FloatLike:$rhs, Arith_FastMath:$fastmath);
  let results = (outs BoolLike:$result);
  let assemblyFormat = Arith_FastMathFormat<"$predicate `,` $lhs `,` $rhs", "type($lhs)">.text;
}

def SelectOp : Op<Arith_Dialect, "select", [Pure, AllTypesMatch<["true_value", "false_value", "result"]>]>,
               Meaning<"if $condition.as_int()?.is_one() { $true_value.clone() } else { $false_value.clone() }"> {
  let summary = "one of two values, by a condition";
  let arguments = (ins BoolLike:$condition, AnyType:$true_value, AnyType:$false_value);
  let results = (outs AnyType:$result);
  // The value that is not chosen may be poison.
  let propagatesPoison = 0;
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}

#endif
