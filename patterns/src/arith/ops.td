#ifndef FOLDRY_ARITH_OPS
#define FOLDRY_ARITH_OPS

include "foldry/Meaning.td"
include "mlir/IR/BuiltinAttributeInterfaces.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Arith_Dialect : Dialect {
  let name = "arith";
  let summary = "Integer and floating-point arithmetic, on scalars, vectors and tensors";
}

def Arith_IntegerOverflowFlags : I32BitEnumAttr<"IntegerOverflowFlags", "promises that an op does not wrap", [
  I32BitEnumAttrCaseNone<"none">, I32BitEnumAttrCaseBit<"nsw", 0>, I32BitEnumAttrCaseBit<"nuw", 1>
]> {
  let separator = ", ";
}
def Arith_IntegerOverflowAttr : EnumAttr<Arith_Dialect, Arith_IntegerOverflowFlags, "overflow"> {
  let assemblyFormat = "`<` $value `>`";
}
def Arith_OverflowFlags : DefaultValuedAttr<Arith_IntegerOverflowAttr, "IntegerOverflowFlags::none">;

def Arith_CmpIPredicateAttr : I64EnumAttr<"CmpIPredicate", "how two integers are compared", [
  I64EnumAttrCase<"eq", 0>, I64EnumAttrCase<"ne", 1>,
  I64EnumAttrCase<"slt", 2>, I64EnumAttrCase<"sle", 3>, I64EnumAttrCase<"sgt", 4>, I64EnumAttrCase<"sge", 5>,
  I64EnumAttrCase<"ult", 6>, I64EnumAttrCase<"ule", 7>, I64EnumAttrCase<"ugt", 8>, I64EnumAttrCase<"uge", 9>
]>;

class Arith_Op<string mnemonic, string text, list<Trait> traits> : Op<Arith_Dialect, mnemonic, traits # [Pure, Elementwise]> {
  let summary = text;
}

def Arith_ConstantType : Type<CPred<"!$_self.element().is_integer() || $_self.element().is_signless_integer()">,
                              "any type whose integers are signless">;
def Arith_ConstantOp : Op<Arith_Dialect, "constant", [
  ConstantLike, Pure, AllTypesMatch<["value", "result"]>, DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmResultNames"]>
]> {
  let summary = "an integer, a floating-point number, or a vector or tensor of them";
  let arguments = (ins ConfinedAttr<TypedAttrInterface, [AttrConstraint<CPred<"is_constant($_self)">, "that holds numbers">]>:$value);
  let results = (outs Arith_ConstantType:$result);
  let assemblyFormat = "attr-dict $value";
}

// Two integer operands.

class Arith_IntOp<string mnemonic, string text, code value, list<Trait> traits = []>
    : Arith_Op<mnemonic, text, traits # [SameOperandsAndResultType]>, IntMeaning<value> {
  let arguments = (ins SignlessIntegerOrIndexLike:$lhs, SignlessIntegerOrIndexLike:$rhs);
  let results = (outs SignlessIntegerOrIndexLike:$result);
  let assemblyFormat = "$lhs `,` $rhs attr-dict `:` type($result)";
}

class Arith_WrappingOp<string mnemonic, string text, code value, code signedWraps, code unsignedWraps, list<Trait> traits = []>
    : Arith_IntOp<mnemonic, text, value, traits> {
  let arguments = (ins SignlessIntegerOrIndexLike:$lhs, SignlessIntegerOrIndexLike:$rhs, Arith_OverflowFlags:$overflowFlags);
  let assemblyFormat = "$lhs `,` $rhs (`overflow` `` $overflowFlags^)? attr-dict `:` type($result)";
  let violatesFlagsWhen = "$overflowFlags.are_broken(" # signedWraps # ", " # unsignedWraps # ")";
}

class Arith_ExactOp<string mnemonic, string text, code value, code losesBits> : Arith_IntOp<mnemonic, text, value> {
  let arguments = (ins SignlessIntegerOrIndexLike:$lhs, SignlessIntegerOrIndexLike:$rhs, UnitAttr:$isExact);
  let assemblyFormat = "$lhs `,` $rhs (`exact` $isExact^)? attr-dict `:` type($result)";
  let violatesFlagsWhen = "$isExact && " # losesBits;
}

def Arith_AddIOp : Arith_WrappingOp<"addi", "wrapping sum", "$lhs + $rhs",
                                    "$lhs.add_overflows_signed($rhs)", "$lhs.add_overflows_unsigned($rhs)", [Commutative]>;
def Arith_SubIOp : Arith_WrappingOp<"subi", "wrapping difference", "$lhs - $rhs",
                                    "$lhs.sub_overflows_signed($rhs)", "$lhs.compare_unsigned($rhs).is_lt()">;
def Arith_MulIOp : Arith_WrappingOp<"muli", "wrapping product", "$lhs * $rhs",
                                    "$lhs.mul_overflows_signed($rhs)", "!$lhs.mul_high_unsigned($rhs).is_zero()", [Commutative]>;

let undefinedWhen = "$rhs.is_zero()" in {
  def Arith_DivUIOp : Arith_ExactOp<"divui", "unsigned quotient", "$lhs.divide_unsigned($rhs)?.0", "!$lhs.divide_unsigned($rhs)?.1.is_zero()">;
  def Arith_CeilDivUIOp : Arith_IntOp<"ceildivui", "unsigned quotient, rounded up", "ceil_divide_unsigned($lhs, $rhs)">;
  def Arith_RemUIOp : Arith_IntOp<"remui", "unsigned remainder", "$lhs.divide_unsigned($rhs)?.1">;
  def Arith_RemSIOp : Arith_IntOp<"remsi", "signed remainder, with the sign of the dividend", "$lhs.divide_signed($rhs)?.1">;
}

let undefinedWhen = "$rhs.is_zero() || $rhs.is_all_ones() && $lhs.is_signed_min()" in {
  def Arith_DivSIOp : Arith_ExactOp<"divsi", "signed quotient, rounded towards zero", "$lhs.divide_signed($rhs)?.0",
                                    "!$lhs.divide_signed($rhs)?.1.is_zero()">;
  def Arith_CeilDivSIOp : Arith_IntOp<"ceildivsi", "signed quotient, rounded up", "round_signed_quotient($lhs, $rhs, 1)">;
  def Arith_FloorDivSIOp : Arith_IntOp<"floordivsi", "signed quotient, rounded down", "round_signed_quotient($lhs, $rhs, -1)">;
}

let poisonWhen = "$rhs.shift_amount().is_none()" in {
  def Arith_ShLIOp : Arith_WrappingOp<"shli", "shift towards the high bits", "$lhs.shift_left($rhs.shift_amount()?)",
                                      "$lhs.shift_left($rhs.shift_amount()?).shift_right_signed($rhs.shift_amount()?) != *$lhs",
                                      "$lhs.leading_zeros() < $rhs.shift_amount()?">;
  def Arith_ShRUIOp : Arith_ExactOp<"shrui", "shift towards the low bits, filling with zeros",
                                    "$lhs.shift_right_unsigned($rhs.shift_amount()?)", "$lhs.trailing_zeros() < $rhs.shift_amount()?">;
  def Arith_ShRSIOp : Arith_ExactOp<"shrsi", "shift towards the low bits, filling with the sign",
                                    "$lhs.shift_right_signed($rhs.shift_amount()?)", "$lhs.trailing_zeros() < $rhs.shift_amount()?">;
}

def Arith_AndIOp : Arith_IntOp<"andi", "bitwise and", "$lhs & $rhs", [Commutative, Idempotent]>;
def Arith_OrIOp : Arith_IntOp<"ori", "bitwise or", "$lhs | $rhs", [Commutative, Idempotent]>;
def Arith_XOrIOp : Arith_IntOp<"xori", "bitwise exclusive or", "$lhs ^ $rhs", [Commutative]>;

class Arith_ExtremeOp<string mnemonic, string text, string choose, string compare>
    : Arith_IntOp<mnemonic, text, "std::cmp::" # choose # "_by($lhs, $rhs, |a, b| a." # compare # "(b))", [Commutative, Idempotent]>;
def Arith_MaxSIOp : Arith_ExtremeOp<"maxsi", "signed maximum", "max", "compare_signed">;
def Arith_MaxUIOp : Arith_ExtremeOp<"maxui", "unsigned maximum", "max", "compare_unsigned">;
def Arith_MinSIOp : Arith_ExtremeOp<"minsi", "signed minimum", "min", "compare_signed">;
def Arith_MinUIOp : Arith_ExtremeOp<"minui", "unsigned minimum", "min", "compare_unsigned">;

// Two results.

class Arith_BoolsLike<string source, string target>
    : TypesMatchWith<target # " type has i1 element type and same shape as " # source, source, target, "$_self.with_element(Type::integer(1))">;

def Arith_AddUIExtendedOp
    : Arith_Op<"addui_extended", "unsigned sum with its carry", [Commutative, AllTypesMatch<["lhs", "rhs", "sum"]>, Arith_BoolsLike<"sum", "overflow">]>,
      IntMeaning<"($lhs + $rhs, $lhs.add_overflows_unsigned($rhs))"> {
  let arguments = (ins SignlessIntegerOrIndexLike:$lhs, SignlessIntegerOrIndexLike:$rhs);
  let results = (outs SignlessIntegerOrIndexLike:$sum, BoolLike:$overflow);
  let assemblyFormat = "$lhs `,` $rhs attr-dict `:` type($sum) `,` type($overflow)";
}

class Arith_WideProductOp<string mnemonic, string text, string high>
    : Arith_Op<mnemonic, text, [Commutative, AllTypesMatch<["lhs", "rhs", "low", "high"]>]>,
      IntMeaning<"($lhs * $rhs, $lhs." # high # "($rhs))"> {
  let arguments = (ins SignlessIntegerOrIndexLike:$lhs, SignlessIntegerOrIndexLike:$rhs);
  let results = (outs SignlessIntegerOrIndexLike:$low, SignlessIntegerOrIndexLike:$high);
  let assemblyFormat = "$lhs `,` $rhs attr-dict `:` type($lhs)";
}
def Arith_MulSIExtendedOp : Arith_WideProductOp<"mulsi_extended", "both halves of a signed product", "mul_high_signed">;
def Arith_MulUIExtendedOp : Arith_WideProductOp<"mului_extended", "both halves of an unsigned product", "mul_high_unsigned">;

// Casts. `compatible` is about the element types `from` and `to`.

class Arith_CastCheck<code compatible> : Trait {
  let rustCheck = "verify_cast($_ir, $_op, |from, to| " # compatible # ")";
}

class Arith_CastOp<string mnemonic, string text, TypeConstraint From, TypeConstraint To, code compatible>
    : Op<Arith_Dialect, mnemonic, [Pure, Elementwise, SameOperandsAndResultShape, Arith_CastCheck<compatible>]> {
  let summary = text;
  let arguments = (ins From:$in);
  let results = (outs To:$out);
  let assemblyFormat = "$in attr-dict `:` type($in) `to` type($out)";
}

def Arith_ExtUIOp : Arith_CastOp<"extui", "widens with zeros", SignlessIntegerLike, SignlessIntegerLike, "from.width() < to.width()">,
                    IntMeaning<"$in.resize_unsigned($_width)">;
def Arith_ExtSIOp : Arith_CastOp<"extsi", "widens with the sign", SignlessIntegerLike, SignlessIntegerLike, "from.width() < to.width()">,
                    IntMeaning<"$in.resize_signed($_width)">;
def Arith_TruncIOp : Arith_CastOp<"trunci", "drops high bits", SignlessIntegerLike, SignlessIntegerLike, "from.width() > to.width()">,
                     IntMeaning<"$in.resize_unsigned($_width)"> {
  let arguments = (ins SignlessIntegerLike:$in, Arith_OverflowFlags:$overflowFlags);
  let assemblyFormat = "$in (`overflow` `` $overflowFlags^)? attr-dict `:` type($in) `to` type($out)";
  let violatesFlagsWhen = [{ $overflowFlags.are_broken($in.resize_signed($_width).resize_signed($in.width()) != *$in,
                                                       $in.width() - $in.leading_zeros() > $_width) }];
}

def Arith_IndexCastType : AnyTypeOf<[SignlessIntegerOrIndexLike, MemRefOf<[AnySignlessIntegerOrIndex]>],
                                    "signless-integer-like or memref of signless-integer">;
class Arith_IndexCastLikeOp<string mnemonic, string text, code value>
    : Arith_CastOp<mnemonic, text, Arith_IndexCastType, Arith_IndexCastType, "from.is_index() != to.is_index()">, IntMeaning<value>;
def Arith_IndexCastOp : Arith_IndexCastLikeOp<"index_cast", "converts to or from index, as signed", "$in.resize_signed($_width)">;
def Arith_IndexCastUIOp : Arith_IndexCastLikeOp<"index_castui", "converts to or from index, as unsigned", "$in.resize_unsigned($_width)">;

def Arith_BitcastType : Type<SubstLeaves<"$_self", "$_self.element()", Or<[AnySignlessInteger.predicate, AnyFloat.predicate]>>,
                             "signless-integer-or-float-like or memref of signless-integer or float">;
def Arith_BitcastOp : Arith_CastOp<"bitcast", "the same bits as another type", Arith_BitcastType, Arith_BitcastType, "from.width() == to.width()">,
                      Meaning<"Scalar::from_bits($_type, $in.to_bits())">;

// Comparison and choice.

def Arith_CmpIOp : Arith_Op<"cmpi", "compares two integers", [SameTypeOperands, Arith_BoolsLike<"lhs", "result">]>,
                   IntMeaning<"$predicate.holds($lhs, $rhs)"> {
  let arguments = (ins Arith_CmpIPredicateAttr:$predicate, SignlessIntegerOrIndexLike:$lhs, SignlessIntegerOrIndexLike:$rhs);
  let results = (outs BoolLike:$result);
  let assemblyFormat = "$predicate `,` $lhs `,` $rhs attr-dict `:` type($lhs)";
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
