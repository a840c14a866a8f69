// Arithmetic on floats.

#ifndef FOLDRY_ARITH_OPS_FLOATS
#define FOLDRY_ARITH_OPS_FLOATS

include "base.td"

def Arith_NegFOp : Arith_Op<"negf", "the value with the other sign", [SameOperandsAndResultType]>,
                   Arith_FastMathMeaning<"$operand.negated()"> {
  let arguments = (ins FloatLike:$operand, Arith_FastMath:$fastmath);
  let results = (outs FloatLike:$result);
  let assemblyFormat = Arith_FastMathFormat<"$operand", "type($result)">.text;
}

// `method` is one of `Float`.
class Arith_FloatOp<string mnemonic, string text, string method, list<Trait> traits = []>
    : Arith_Op<mnemonic, text, traits # [SameOperandsAndResultType]>,
      Arith_FastMathMeaning<"$lhs." # method # "($rhs)"> {
  let arguments = (ins FloatLike:$lhs, FloatLike:$rhs, Arith_FastMath:$fastmath);
  let results = (outs FloatLike:$result);
  let assemblyFormat = Arith_FastMathFormat<"$lhs `,` $rhs", "type($result)">.text;
}

def Arith_AddFOp : Arith_FloatOp<"addf", "sum", "plus", [Commutative]>;
def Arith_SubFOp : Arith_FloatOp<"subf", "difference", "minus">;
def Arith_MulFOp : Arith_FloatOp<"mulf", "product", "times", [Commutative]>;
def Arith_DivFOp : Arith_FloatOp<"divf", "quotient", "divided_by">;
def Arith_RemFOp : Arith_FloatOp<"remf", "remainder with the sign of the dividend", "remainder">;

defvar Arith_Choosing = [Commutative, Idempotent];
def Arith_MaximumFOp : Arith_FloatOp<"maximumf", "maximum, or NaN if there is one", "maximum", Arith_Choosing>;
def Arith_MinimumFOp : Arith_FloatOp<"minimumf", "minimum, or NaN if there is one", "minimum", Arith_Choosing>;
def Arith_MaxNumFOp : Arith_FloatOp<"maxnumf", "maximum of those that are not NaN", "maximum_number", Arith_Choosing>;
def Arith_MinNumFOp : Arith_FloatOp<"minnumf", "minimum of those that are not NaN", "minimum_number", Arith_Choosing>;

#endif
