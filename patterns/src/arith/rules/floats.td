// Arithmetic on floats. Any NaN may stand for any other, but the sign of a zero counts.

class FloatNeutral<Op op, FloatWhere constant> : Identity<(op $x, constant, $_), (replaceWithValue $x)>;

// Adding +0.0 would turn -0.0 into +0.0.
def AddNegativeZero : FloatNeutral<Arith_AddFOp, NegativeZero>;
def SubPositiveZero : FloatNeutral<Arith_SubFOp, PositiveZero>;
def MulFloatOne : FloatNeutral<Arith_MulFOp, FloatOne>;
def DivFloatOne : FloatNeutral<Arith_DivFOp, FloatOne>;

// An infinity is not neutral for `maxnumf` or `minnumf`: it would be the result for a NaN.
def MaximumOfLeast : FloatNeutral<Arith_MaximumFOp, NegativeInfinity>;
def MinimumOfGreatest : FloatNeutral<Arith_MinimumFOp, PositiveInfinity>;
def MaxNumberOfNan : FloatNeutral<Arith_MaxNumFOp, NotANumber>;
def MinNumberOfNan : FloatNeutral<Arith_MinNumFOp, NotANumber>;

def MulFloatZero : Identity<(Arith_MulFOp $_, FloatZero:$zero, WithFlags<Arith_FastMathAttr, ["nnan", "nsz"]>),
                            (replaceWithValue $zero)>;

def NegateTwice : Identity<(Arith_NegFOp (Arith_NegFOp $x, $_), $_), (replaceWithValue $x)>;

class SignsCancel<Op op> : Pat<(op (Arith_NegFOp $x, $_), (Arith_NegFOp $y, $_), $flags), (op $x, $y, $flags)>;
def MulTwoNegated : SignsCancel<Arith_MulFOp>;
def DivTwoNegated : SignsCancel<Arith_DivFOp>;
