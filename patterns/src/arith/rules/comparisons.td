// Comparisons of integers and of floats.

def Negated : ComputeAttr<"CmpIPredicate::of($0).map(|it| it.negated().to_attribute())">;
def NotComparison : Pat<(Arith_XOrIOp (Arith_CmpIOp $predicate, $x, $y), AllOnes),
                        (Arith_CmpIOp (Negated $predicate), $x, $y)>;

def Swapped : ComputeAttr<"CmpIPredicate::of($0).map(|it| it.swapped().to_attribute())">;
def CompareConstantFirst : Pat<(Arith_CmpIOp $predicate, (Constant:$c $_), $x),
                               (Arith_CmpIOp (Swapped $predicate), $x, $c), [(IsNotConstant $x)]>;

def WhenEqual
    : ComputeAttr<"CmpIPredicate::of($0).and_then(|it| Attribute::splat($_ir.type_of($1), it.is_reflexive().into()))">;
def CompareSelf : Identity<(Arith_CmpIOp:$root $predicate, $x, $x), (Constant (WhenEqual $predicate, $root))>;

def BoolIsTrue : Identity<(Arith_CmpIOp Comparing<"eq">, BoolLike:$x, One), (replaceWithValue $x)>;
def BoolIsNotFalse : Identity<(Arith_CmpIOp Comparing<"ne">, BoolLike:$x, Zero), (replaceWithValue $x)>;

class BoolIsNonZero<Op extend>
    : Identity<(Arith_CmpIOp Comparing<"ne">, (extend BoolLike:$x), Zero), (replaceWithValue $x)>;
def ZeroExtendedBoolIsNonZero : BoolIsNonZero<Arith_ExtUIOp>;
def SignExtendedBoolIsNonZero : BoolIsNonZero<Arith_ExtSIOp>;

class EqualityOfExtended<Op extend, string name>
    : Pat<(Arith_CmpIOp Comparing<name>:$predicate, (extend $x), (extend $y)), (Arith_CmpIOp $predicate, $x, $y),
          [(HaveSameType $x, $y)]>;
def ZeroExtendedAreEqual : EqualityOfExtended<Arith_ExtUIOp, "eq">;
def SignExtendedAreEqual : EqualityOfExtended<Arith_ExtSIOp, "eq">;
def ZeroExtendedAreDifferent : EqualityOfExtended<Arith_ExtUIOp, "ne">;
def SignExtendedAreDifferent : EqualityOfExtended<Arith_ExtSIOp, "ne">;

def WhenUnordered
    : ComputeAttr<"CmpFPredicate::of($0).and_then(|it| Attribute::splat($_ir.type_of($1), it.accepts(None).into()))">;
def CompareWithNan : Identity<(Arith_CmpFOp:$root $predicate, (either $_, NotANumber), $_),
                              (Constant (WhenUnordered $predicate, $root))>;

// A converted integer is compared with a float: either the outcome is known, or the integer has a bound.
class OfIntegerTest<string sign, string part>
    : ComputeAttr<"IntegerTest::new($0, Sign::" # sign # ", $_ir.type_of($1), $2).and_then(IntegerTest::" # part # ")">;

class DecidedByRange<Op toFloat, string sign>
    : Identity<(Arith_CmpFOp $predicate, (toFloat $x), (Constant $c), $_),
               (Constant (OfIntegerTest<sign, "outcome"> $predicate, $x, $c))>;
def CompareSignedAlways : DecidedByRange<Arith_SIToFPOp, "Signed">;
def CompareUnsignedAlways : DecidedByRange<Arith_UIToFPOp, "Unsigned">;

class CompareAsInteger<Op toFloat, string sign>
    : Pat<(Arith_CmpFOp $predicate, (toFloat $x), (Constant $c), $_),
          (Arith_CmpIOp (OfIntegerTest<sign, "predicate"> $predicate, $x, $c), $x,
                        (Constant (OfIntegerTest<sign, "bound"> $predicate, $x, $c)))>;
def CompareSignedAsInteger : CompareAsInteger<Arith_SIToFPOp, "Signed">;
def CompareUnsignedAsInteger : CompareAsInteger<Arith_UIToFPOp, "Unsigned">;
