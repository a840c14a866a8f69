// Arithmetic on two integers.

#ifndef FOLDRY_ARITH_OPS_INTEGERS
#define FOLDRY_ARITH_OPS_INTEGERS

include "base.td"

defvar Arith_IntOperands = (ins SignlessIntegerOrIndexLike:$lhs, SignlessIntegerOrIndexLike:$rhs);

class Arith_IntOp<string mnemonic, string text, code value, list<Trait> traits = []>
    : Arith_Op<mnemonic, text, traits # [SameOperandsAndResultType]>, IntMeaning<value> {
  let arguments = Arith_IntOperands;
  let results = (outs SignlessIntegerOrIndexLike:$result);
  let assemblyFormat = "$lhs `,` $rhs attr-dict `:` type($result)";
}

// `method` starts the names of the methods of `Int` that tell whether the op wraps.
class Arith_WrappingOp<string mnemonic, string text, code value, string method, list<Trait> traits = []>
    : Arith_IntOp<mnemonic, text, value, traits> {
  let arguments = (ins SignlessIntegerOrIndexLike:$lhs, SignlessIntegerOrIndexLike:$rhs,
                       Arith_OverflowFlags:$overflowFlags);
  let assemblyFormat = "$lhs `,` $rhs (`overflow` `` $overflowFlags^)? attr-dict `:` type($result)";
  let violatesFlagsWhen = "$overflowFlags.are_broken($lhs." # method # "_overflows_signed($rhs), "
                          # "$lhs." # method # "_overflows_unsigned($rhs))";
}

class Arith_ExactOp<string mnemonic, string text, code value, code losesBits> : Arith_IntOp<mnemonic, text, value> {
  let arguments = (ins SignlessIntegerOrIndexLike:$lhs, SignlessIntegerOrIndexLike:$rhs, UnitAttr:$isExact);
  let assemblyFormat = "$lhs `,` $rhs (`exact` $isExact^)? attr-dict `:` type($result)";
  let violatesFlagsWhen = "$isExact && " # losesBits;
}

def Arith_AddIOp : Arith_WrappingOp<"addi", "wrapping sum", "$lhs + $rhs", "add", [Commutative]>;
def Arith_SubIOp : Arith_WrappingOp<"subi", "wrapping difference", "$lhs - $rhs", "sub">;
def Arith_MulIOp : Arith_WrappingOp<"muli", "wrapping product", "$lhs * $rhs", "mul", [Commutative]>;

let undefinedWhen = "$rhs.is_zero()" in {
  def Arith_DivUIOp : Arith_ExactOp<"divui", "unsigned quotient", "$lhs.divide_unsigned($rhs)?.0",
                                    "!$lhs.divide_unsigned($rhs)?.1.is_zero()">;
  def Arith_CeilDivUIOp : Arith_IntOp<"ceildivui", "unsigned quotient, rounded up", "$lhs.ceil_divide_unsigned($rhs)">;
  def Arith_RemUIOp : Arith_IntOp<"remui", "unsigned remainder", "$lhs.divide_unsigned($rhs)?.1">;
}

let undefinedWhen = "$rhs.is_zero() || $rhs.is_all_ones() && $lhs.is_signed_min()" in {
  def Arith_DivSIOp : Arith_ExactOp<"divsi", "signed quotient, rounded towards zero", "$lhs.divide_signed($rhs)?.0",
                                    "!$lhs.divide_signed($rhs)?.1.is_zero()">;
  def Arith_CeilDivSIOp : Arith_IntOp<"ceildivsi", "signed quotient, rounded up", "$lhs.ceil_divide_signed($rhs)">;
  def Arith_FloorDivSIOp : Arith_IntOp<"floordivsi", "signed quotient, rounded down", "$lhs.floor_divide_signed($rhs)">;
  def Arith_RemSIOp : Arith_IntOp<"remsi", "remainder with the sign of the dividend", "$lhs.divide_signed($rhs)?.1">;
}

class Arith_ShiftRightOp<string mnemonic, string filler, string method>
    : Arith_ExactOp<mnemonic, "shift towards the low bits, filling with " # filler,
                    "$lhs." # method # "($rhs.shift_amount()?)", "$lhs.trailing_zeros() < $rhs.shift_amount()?">;

let poisonWhen = "$rhs.shift_amount().is_none()" in {
  def Arith_ShLIOp
      : Arith_WrappingOp<"shli", "shift towards the high bits", "$lhs.shift_left($rhs.shift_amount()?)", "shift">;
  def Arith_ShRUIOp : Arith_ShiftRightOp<"shrui", "zeros", "shift_right_unsigned">;
  def Arith_ShRSIOp : Arith_ShiftRightOp<"shrsi", "the sign", "shift_right_signed">;
}

def Arith_AndIOp : Arith_IntOp<"andi", "bitwise and", "$lhs & $rhs", [Commutative, Idempotent]>;
def Arith_OrIOp : Arith_IntOp<"ori", "bitwise or", "$lhs | $rhs", [Commutative, Idempotent]>;
def Arith_XOrIOp : Arith_IntOp<"xori", "bitwise exclusive or", "$lhs ^ $rhs", [Commutative]>;

class Arith_ExtremeOp<string mnemonic, string text, string choose, string compare>
    : Arith_IntOp<mnemonic, text, "std::cmp::" # choose # "_by($lhs, $rhs, |a, b| a." # compare # "(b))",
                  [Commutative, Idempotent]>;
def Arith_MaxSIOp : Arith_ExtremeOp<"maxsi", "signed maximum", "max", "compare_signed">;
def Arith_MaxUIOp : Arith_ExtremeOp<"maxui", "unsigned maximum", "max", "compare_unsigned">;
def Arith_MinSIOp : Arith_ExtremeOp<"minsi", "signed minimum", "min", "compare_signed">;
def Arith_MinUIOp : Arith_ExtremeOp<"minui", "unsigned minimum", "min", "compare_unsigned">;

// Two results.

def Arith_AddUIExtendedOp
    : Arith_Op<"addui_extended", "unsigned sum with its carry",
               [Commutative, AllTypesMatch<["lhs", "rhs", "sum"]>, Arith_BoolsLike<"sum", "overflow">]>,
      IntMeaning<"($lhs + $rhs, $lhs.add_overflows_unsigned($rhs))"> {
  let arguments = Arith_IntOperands;
  let results = (outs SignlessIntegerOrIndexLike:$sum, BoolLike:$overflow);
  let assemblyFormat = "$lhs `,` $rhs attr-dict `:` type($sum) `,` type($overflow)";
}

class Arith_WideProductOp<string mnemonic, string text, string high>
    : Arith_Op<mnemonic, text, [Commutative, AllTypesMatch<["lhs", "rhs", "low", "high"]>]>,
      IntMeaning<"($lhs * $rhs, $lhs." # high # "($rhs))"> {
  let arguments = Arith_IntOperands;
  let results = (outs SignlessIntegerOrIndexLike:$low, SignlessIntegerOrIndexLike:$high);
  let assemblyFormat = "$lhs `,` $rhs attr-dict `:` type($lhs)";
}
def Arith_MulSIExtendedOp : Arith_WideProductOp<"mulsi_extended", "a signed product in two halves", "mul_high_signed">;
def Arith_MulUIExtendedOp
    : Arith_WideProductOp<"mului_extended", "an unsigned product in two halves", "mul_high_unsigned">;

#endif
