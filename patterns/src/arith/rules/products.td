// Products and quotients of integers.

def MulZero : Identity<(Arith_MulIOp $_, Zero:$zero, $_), (replaceWithValue $zero)>;
def MulOne : Identity<(Arith_MulIOp $x, One, $_), (replaceWithValue $x)>;
def MulTwoConstants : Pat<(Arith_MulIOp (Arith_MulIOp $x, (Constant $a), $_), (Constant $b), $_),
                          (Arith_MulIOp $x, (Constant (Product $a, $b)))>;

class WideByZero<Op op> : Identities<(op $_, Zero:$zero), [(replaceWithValue $zero), (replaceWithValue $zero)]>;
def MulSignedWideByZero : WideByZero<Arith_MulSIExtendedOp>;
def MulUnsignedWideByZero : WideByZero<Arith_MulUIExtendedOp>;

class HighUnused<Op op> : Pattern<(op:$root $x, $y), [(Arith_MulIOp:$low $x, $y), (replaceWithValue $low)],
                                  [(IsUnused $root__1)], [], (addBenefit 5)>;
def MulSignedHighUnused : HighUnused<Arith_MulSIExtendedOp>;
def MulUnsignedHighUnused : HighUnused<Arith_MulUIExtendedOp>;

def MulUnsignedWideByOne : Identities<(Arith_MulUIExtendedOp $x, One),
                                      [(replaceWithValue $x), (Constant (ZeroLike $x))]>;
// In i1, the bit pattern 1 is -1. And `extsi` cannot make an index.
def WiderThanBool : TypeConstraint<And<[SignlessIntegerLike.predicate, Neg<BoolLike.predicate>]>, "wider than i1">;
def MulSignedWideByOne
    : Pattern<(Arith_MulSIExtendedOp WiderThanBool:$x, One),
              [(replaceWithValue $x), (Arith_ExtSIOp (Arith_CmpIOp Comparing<"slt">, $x, (Constant (ZeroLike $x))))]>;

def DivUnsignedByOne : Identity<(Arith_DivUIOp $x, One, $_), (replaceWithValue $x)>;
def DivSignedByOne : Identity<(Arith_DivSIOp $x, One, $_), (replaceWithValue $x)>;
def CeilDivUnsignedByOne : Neutral<Arith_CeilDivUIOp, One>;
def CeilDivSignedByOne : Neutral<Arith_CeilDivSIOp, One>;
def FloorDivByOne : Neutral<Arith_FloorDivSIOp, One>;
def RemUnsignedByOne : Identity<(Arith_RemUIOp $x, One), (Constant (ZeroLike $x))>;
def RemSignedByOne : Identity<(Arith_RemSIOp $x, One), (Constant (ZeroLike $x))>;
// Computing this traps on some targets, so it is no part of the meaning.
def RemOfOverflowingQuotient : Identity<(Arith_RemSIOp SignedMin:$x, AllOnes), (Constant (ZeroLike $x))>;

class NoWrap<string flag> : WithFlags<Arith_IntegerOverflowAttr, [flag]>;
def DivUnsignedProduct : Identity<(Arith_DivUIOp (Arith_MulIOp (either $x, $y), NoWrap<"nuw">), $y, $_),
                                  (replaceWithValue $x)>;
def DivSignedProduct : Identity<(Arith_DivSIOp (Arith_MulIOp (either $x, $y), NoWrap<"nsw">), $y, $_),
                                (replaceWithValue $x)>;
