// Choices. The value that is not chosen may be poison, so no rule lets it reach the result.

def SelectSame : Identity<(SelectOp $_, $x, $x), (replaceWithValue $x)>;
def SelectTrue : Identity<(SelectOp One, $x, $_), (replaceWithValue $x)>;
def SelectFalse : Identity<(SelectOp Zero, $_, $x), (replaceWithValue $x)>;
def SelectPoisonIfTrue : Identity<(SelectOp $_, Poison, $x), (replaceWithValue $x)>;
def SelectPoisonIfFalse : Identity<(SelectOp $_, $x, Poison), (replaceWithValue $x)>;

def SelectIfEqual : Identity<(SelectOp (Arith_CmpIOp Comparing<"eq">, (either $x, $y)), $x, $y),
                             (replaceWithValue $y)>;
def SelectIfDifferent : Identity<(SelectOp (Arith_CmpIOp Comparing<"ne">, (either $x, $y)), $x, $y),
                                 (replaceWithValue $x)>;

def SelectAgainIfTrue : Pat<(SelectOp $c, (SelectOp $c, $x, $_), $y), (SelectOp $c, $x, $y)>;
def SelectAgainIfFalse : Pat<(SelectOp $c, $x, (SelectOp $c, $_, $y)), (SelectOp $c, $x, $y)>;
def SelectByNegation : Pat<(SelectOp (Arith_XOrIOp $c, AllOnes), $x, $y), (SelectOp $c, $y, $x)>;

def SelectCondition : Identity<(SelectOp:$root $c, One, Zero), (replaceWithValue $c), [(HaveSameType $root, $c)]>;
def SelectNegation : Pat<(SelectOp $c, Zero, One:$true), (Arith_XOrIOp $c, $true), [(I1 $true)]>;
def SelectOneOrZero : Pat<(SelectOp $c, One:$one, Zero), (Arith_ExtUIOp $c),
                          [(AnyInteger $one), (IsNarrower $c, $one)]>;
def SelectZeroOrOne : Pat<(SelectOp $c, Zero, One:$one), (Arith_ExtUIOp (Arith_XOrIOp $c, (Constant (OneLike $c)))),
                          [(AnyInteger $one), (IsNarrower $c, $one)]>;
