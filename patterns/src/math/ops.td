#ifndef FOLDRY_MATH_OPS
#define FOLDRY_MATH_OPS

include "mlir/Dialect/Arith/IR/ArithBase.td"

def Math_Dialect : Dialect {
  let name = "math";
  let summary = "Mathematical functions, on scalars, vectors and tensors";
}

class Math_Op<string mnemonic, string text, list<Trait> traits = [SameOperandsAndResultType]>
    : Op<Math_Dialect, mnemonic, traits # [Pure, Elementwise]> {
  let summary = text;
}

// Integers.

class Math_IntOp<string mnemonic, string text, code value> : Math_Op<mnemonic, text>, IntMeaning<value> {
  let arguments = (ins SignlessIntegerOrIndexLike:$operand);
  let results = (outs SignlessIntegerOrIndexLike:$result);
  let assemblyFormat = "$operand attr-dict `:` type($result)";
}
class Math_CountOp<string mnemonic, string counted, string method>
    : Math_IntOp<mnemonic, "the number of " # counted, "Int::new($_width, $operand." # method # "())">;

def Math_AbsIOp : Math_IntOp<"absi", "absolute value, which wraps for the least value", "$operand.abs()">;
def Math_CountLeadingZerosOp : Math_CountOp<"ctlz", "zeros above the highest set bit", "leading_zeros">;
def Math_CountTrailingZerosOp : Math_CountOp<"cttz", "zeros below the lowest set bit", "trailing_zeros">;
def Math_CtPopOp : Math_CountOp<"ctpop", "set bits", "count_ones">;

def Math_IPowIOp : Math_IntOp<"ipowi", "wrapping signed power, rounded towards zero", "signed_power($lhs, $rhs)"> {
  let arguments = (ins SignlessIntegerOrIndexLike:$lhs, SignlessIntegerOrIndexLike:$rhs);
  let assemblyFormat = "$lhs `,` $rhs attr-dict `:` type($result)";
  let poisonWhen = "$rhs.is_negative() && $lhs.is_zero()";
  let foldsWhen = "$_width <= MAX_POWER_WIDTH";
}

// Floats.

class Math_UnaryOp<string mnemonic, string text, code value> : Math_Op<mnemonic, text>, Arith_FastMathMeaning<value> {
  let arguments = (ins FloatLike:$operand, Arith_FastMath:$fastmath);
  let results = (outs FloatLike:$result);
  let assemblyFormat = Arith_FastMathFormat<"$operand", "type($result)">.text;
}

class Math_BinaryOp<string mnemonic, string text, code value> : Math_UnaryOp<mnemonic, text, value> {
  let arguments = (ins FloatLike:$lhs, FloatLike:$rhs, Arith_FastMath:$fastmath);
  let assemblyFormat = Arith_FastMathFormat<"$lhs `,` $rhs", "type($result)">.text;
}

def Math_AbsFOp : Math_UnaryOp<"absf", "absolute value", "$operand.with_sign(false)">;
def Math_CopySignOp : Math_BinaryOp<"copysign", "the first with the sign of the second",
                                    "$lhs.with_sign($rhs.is_negative())">;

class Math_RoundingOp<string mnemonic, string text, string rounding>
    : Math_UnaryOp<mnemonic, text, "$operand.to_integral(Rounding::" # rounding # ")">;
def Math_CeilOp : Math_RoundingOp<"ceil", "rounds up to a whole number", "Up">;
def Math_FloorOp : Math_RoundingOp<"floor", "rounds down to a whole number", "Down">;
def Math_RoundEvenOp : Math_RoundingOp<"roundeven", "the nearest whole number, with ties to even", "NearestEven">;

// The functions of C's library are folded in the formats that it has them for.
defvar Math_InLibrary = "matches!($_format, FloatFormat::F32 | FloatFormat::F64)";

let foldsWhen = Math_InLibrary in {
  def Math_RoundOp : Math_RoundingOp<"round", "the nearest whole number, with ties away from zero", "NearestAway">;
  def Math_TruncOp : Math_RoundingOp<"trunc", "drops the fraction", "TowardZero">;

  def Math_Atan2Op : Math_BinaryOp<"atan2", "the angle of the point (rhs, lhs)",
                                   "function([$lhs, $rhs], |[y, x]| pxfm::f_atan2(y, x))">;
  def Math_PowFOp : Math_BinaryOp<"powf", "power", "function([$lhs, $rhs], |[x, y]| pxfm::f_pow(x, y))">;
}

// `value` is an `f64` computed from the `f64` named `x`.
class Math_FunctionOp<string mnemonic, string text, code domain = "", code value = "pxfm::f_" # mnemonic # "(x)">
    : Math_UnaryOp<mnemonic, text, "function([$operand], |[x]| " # value # ")"> {
  let foldsWhen = Math_InLibrary # !if(!empty(domain), "", " && " # domain);
}

def Math_SinOp : Math_FunctionOp<"sin", "sine">;
def Math_CosOp : Math_FunctionOp<"cos", "cosine">;
def Math_TanOp : Math_FunctionOp<"tan", "tangent">;
def Math_AtanOp : Math_FunctionOp<"atan", "inverse tangent">;
def Math_SinhOp : Math_FunctionOp<"sinh", "hyperbolic sine">;
def Math_CoshOp : Math_FunctionOp<"cosh", "hyperbolic cosine">;
def Math_TanhOp : Math_FunctionOp<"tanh", "hyperbolic tangent">;
def Math_AsinhOp : Math_FunctionOp<"asinh", "inverse hyperbolic sine">;
def Math_AcoshOp : Math_FunctionOp<"acosh", "inverse hyperbolic cosine">;
def Math_AtanhOp : Math_FunctionOp<"atanh", "inverse hyperbolic tangent">;
def Math_ErfOp : Math_FunctionOp<"erf", "error function">;
def Math_ErfcOp : Math_FunctionOp<"erfc", "one minus the error function">;
def Math_ExpOp : Math_FunctionOp<"exp", "e to the power of the operand">;
def Math_Exp2Op : Math_FunctionOp<"exp2", "two to the power of the operand">;
def Math_ExpM1Op : Math_FunctionOp<"expm1", "e to the power of the operand, minus one">;

// Outside their domain, these two give the positive NaN.
class Math_ArcOp<string mnemonic, string text> : Math_FunctionOp<mnemonic, text> {
  let meaning = "Float::through_f64([$operand], |[x]| pxfm::f_" # mnemonic # "(x))";
}
def Math_AsinOp : Math_ArcOp<"asin", "inverse sine">;
def Math_AcosOp : Math_ArcOp<"acos", "inverse cosine">;

defvar Math_NotNegative = "!$operand.is_negative()";
def Math_SqrtOp : Math_FunctionOp<"sqrt", "square root", Math_NotNegative, "x.sqrt()">;
def Math_LogOp : Math_FunctionOp<"log", "natural logarithm", Math_NotNegative>;
def Math_Log2Op : Math_FunctionOp<"log2", "logarithm to base two", Math_NotNegative>;
def Math_Log10Op : Math_FunctionOp<"log10", "logarithm to base ten", Math_NotNegative>;
def Math_Log1pOp : Math_FunctionOp<"log1p", "natural logarithm of one plus the operand",
                                   "!(1.0 + $operand.to_f64()).is_sign_negative()">;

// As in MLIR, constants are left to the target in these.
let foldsWhen = "false" in {
  def Math_CbrtOp : Math_FunctionOp<"cbrt", "cube root">;
  def Math_RsqrtOp : Math_FunctionOp<"rsqrt", "one over the square root">;

  def Math_FmaOp : Math_UnaryOp<"fma", "a * b + c, rounded once", "$a.times_plus($b, $c)"> {
    let arguments = (ins FloatLike:$a, FloatLike:$b, FloatLike:$c, Arith_FastMath:$fastmath);
    let assemblyFormat = Arith_FastMathFormat<"$a `,` $b `,` $c", "type($result)">.text;
  }

  def Math_ClampFOp : Math_UnaryOp<"clampf", "the nearest value within bounds", "$value.minimum($max)?.maximum($min)"> {
    let arguments = (ins FloatLike:$value, FloatLike:$min, FloatLike:$max, Arith_FastMath:$fastmath);
    let assemblyFormat = Arith_FastMathFormat<"$value `to` ` ` `[` $min `,` $max `]`", "type($result)">.text;
    let poisonWhen = "$min.compare($max) == Some(std::cmp::Ordering::Greater)";
  }

  def Math_FPowIOp
      : Math_Op<"fpowi", "a float to a signed power", [SameOperandsAndResultShape, AllTypesMatch<["lhs", "result"]>]>,
        Arith_FastMathMeaning<"float_power($lhs, $_inputs.int(1)?)"> {
    let arguments = (ins FloatLike:$lhs, SignlessIntegerOrIndexLike:$rhs, Arith_FastMath:$fastmath);
    let results = (outs FloatLike:$result);
    let assemblyFormat = Arith_FastMathFormat<"$lhs `,` $rhs", "type($lhs) `,` type($rhs)">.text;
  }

  def Math_SincosOp
      : Math_Op<"sincos", "sine and cosine", [SameOperandsAndResultShape, AllTypesMatch<["operand", "sin", "cos"]>]>,
        Arith_FastMathMeaning<"(" # !interleave([Math_SinOp.meaning, Math_CosOp.meaning], "?, ") # "?)"> {
    let arguments = (ins FloatLike:$operand, Arith_FastMath:$fastmath);
    let results = (outs FloatLike:$sin, FloatLike:$cos);
    let assemblyFormat = Arith_FastMathFormat<"$operand", "type($operand)">.text;
  }
}

class Math_ClassOp<string mnemonic, string text, string method>
    : Math_Op<mnemonic, "whether the operand is " # text, [Arith_BoolsLike<"operand", "result">]>,
      Arith_FastMathMeaning<"$operand." # method # "()"> {
  let arguments = (ins FloatLike:$operand, Arith_FastMath:$fastmath);
  let results = (outs BoolLike:$result);
  let assemblyFormat = "$operand attr-dict `:` type($operand)";
}
def Math_IsFiniteOp : Math_ClassOp<"isfinite", "neither infinite nor NaN", "is_finite">;
def Math_IsInfOp : Math_ClassOp<"isinf", "infinite", "is_infinite">;
def Math_IsNaNOp : Math_ClassOp<"isnan", "NaN", "is_nan">;
def Math_IsNormalOp : Math_ClassOp<"isnormal", "finite, and neither zero nor subnormal", "is_normal">;

#endif
