// Sums and differences of integers.

def AddZero : Identity<(Arith_AddIOp $x, Zero, $_), (replaceWithValue $x)>;
def AddSubtracted : Identity<(Arith_AddIOp (either (Arith_SubIOp $x, $y, $_), $y), $_), (replaceWithValue $x)>;
def AddNegated : Pat<(Arith_AddIOp (either $x, (Arith_MulIOp $y, AllOnes, $_)), $_), (Arith_SubIOp $x, $y)>;

def SubSelf : Identity<(Arith_SubIOp $x, $x, $_), (Constant (ZeroLike $x))>;
def SubZero : Identity<(Arith_SubIOp $x, Zero, $_), (replaceWithValue $x)>;
def SubAdded : Identity<(Arith_SubIOp (Arith_AddIOp (either $x, $y), $_), $y, $_), (replaceWithValue $x)>;
def SubOwnMinuend : Pat<(Arith_SubIOp (Arith_SubIOp $x, $y, $_), $x, $_),
                        (Arith_SubIOp (Constant (ZeroLike $y)), $y)>;

// Two constants become one.

def AddTwoConstants : Pat<(Arith_AddIOp (Arith_AddIOp $x, (Constant $a), $_), (Constant $b), $_),
                          (Arith_AddIOp $x, (Constant (Sum $a, $b)))>;
def AddAfterSubtracting : Pat<(Arith_AddIOp (Arith_SubIOp $x, (Constant $a), $_), (Constant $b), $_),
                              (Arith_AddIOp $x, (Constant (Difference $b, $a)))>;
def AddToMinuend : Pat<(Arith_AddIOp (Arith_SubIOp (Constant $a), $x, $_), (Constant $b), $_),
                       (Arith_SubIOp (Constant (Sum $a, $b)), $x)>;
def SubAfterAdding : Pat<(Arith_SubIOp (Arith_AddIOp $x, (Constant $a), $_), (Constant $b), $_),
                         (Arith_AddIOp $x, (Constant (Difference $a, $b)))>;
def SubTwoConstants : Pat<(Arith_SubIOp (Arith_SubIOp $x, (Constant $a), $_), (Constant $b), $_),
                          (Arith_SubIOp $x, (Constant (Sum $a, $b)))>;
def SubFromMinuend : Pat<(Arith_SubIOp (Arith_SubIOp (Constant $a), $x, $_), (Constant $b), $_),
                         (Arith_SubIOp (Constant (Difference $a, $b)), $x)>;
def SubSumFromConstant : Pat<(Arith_SubIOp (Constant $b), (Arith_AddIOp $x, (Constant $a), $_), $_),
                             (Arith_SubIOp (Constant (Difference $b, $a)), $x)>;
def SubDifferenceFromConstant : Pat<(Arith_SubIOp (Constant $b), (Arith_SubIOp $x, (Constant $a), $_), $_),
                                    (Arith_SubIOp (Constant (Sum $a, $b)), $x)>;
def SubComplementFromConstant : Pat<(Arith_SubIOp (Constant $b), (Arith_SubIOp (Constant $a), $x, $_), $_),
                                    (Arith_AddIOp $x, (Constant (Difference $b, $a)))>;

// With a carry.

def AddZeroWithCarry : Identities<(Arith_AddUIExtendedOp:$root $x, Zero),
                                  [(replaceWithValue $x), (Constant (ZeroLike $root__1))]>;
def AddWithUnusedCarry : Pattern<(Arith_AddUIExtendedOp:$root $x, $y),
                                 [(Arith_AddIOp $x, $y), (Constant (ZeroLike $root__1))], [(IsUnused $root__1)]>;
