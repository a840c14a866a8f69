// Every rule refines its source: the result is the same, unless the source was poison or undefined.
// A new op gets no overflow flag, since the wrapped result of one step may overflow where the old steps did not.

include "ops.td"
include "foldry/Rules.td"

// A rule that needs no new op but constants goes before those that do.
class Identity<dag source, dag result, list<dag> constraints = []> : Pat<source, result, constraints, [], (addBenefit 10)>;
class Identities<dag source, list<dag> results> : Pattern<source, results, [], [], (addBenefit 10)>;

class HasFlag<string flag>
    : AttrConstraint<CPred<"IntegerOverflowFlagsAttr::cast($_self).is_some_and(|flags| flags.value().contains(IntegerOverflowFlags::" # flag # "))">>;
class Predicate<string name> : ConstantAttr<Arith_CmpIPredicateAttr, "CmpIPredicate::" # name>;
class MapPredicate<string method>
    : Compute<"$0.as_u64().and_then(CmpIPredicate::from_value).map(|it| Attribute::integer(Type::integer(64), it." # method # "().value()))">;

// Sums and differences.

def AddZero : Identity<(Arith_AddIOp $x, Zero, $_), (replaceWithValue $x)>;
def AddSubtracted : Identity<(Arith_AddIOp (either (Arith_SubIOp $x, $y, $_), $y), $_), (replaceWithValue $x)>;
def AddTwoConstants : Pat<(Arith_AddIOp (Arith_AddIOp $x, (Constant $a), $_), (Constant $b), $_), (Arith_AddIOp $x, (Constant (Sum $a, $b)))>;
def AddAfterSubtracting : Pat<(Arith_AddIOp (Arith_SubIOp $x, (Constant $a), $_), (Constant $b), $_), (Arith_AddIOp $x, (Constant (Difference $b, $a)))>;
def AddToMinuend : Pat<(Arith_AddIOp (Arith_SubIOp (Constant $a), $x, $_), (Constant $b), $_), (Arith_SubIOp (Constant (Sum $a, $b)), $x)>;
def AddNegated : Pat<(Arith_AddIOp (either $x, (Arith_MulIOp $y, AllOnes, $_)), $_), (Arith_SubIOp $x, $y)>;

def SubSelf : Identity<(Arith_SubIOp $x, $x, $_), (Constant (ZeroLike $x))>;
def SubZero : Identity<(Arith_SubIOp $x, Zero, $_), (replaceWithValue $x)>;
def SubAdded : Identity<(Arith_SubIOp (Arith_AddIOp (either $x, $y), $_), $y, $_), (replaceWithValue $x)>;
def SubAfterAdding : Pat<(Arith_SubIOp (Arith_AddIOp $x, (Constant $a), $_), (Constant $b), $_), (Arith_AddIOp $x, (Constant (Difference $a, $b)))>;
def SubSumFromConstant : Pat<(Arith_SubIOp (Constant $b), (Arith_AddIOp $x, (Constant $a), $_), $_), (Arith_SubIOp (Constant (Difference $b, $a)), $x)>;
def SubTwoConstants : Pat<(Arith_SubIOp (Arith_SubIOp $x, (Constant $a), $_), (Constant $b), $_), (Arith_SubIOp $x, (Constant (Sum $a, $b)))>;
def SubFromMinuend : Pat<(Arith_SubIOp (Arith_SubIOp (Constant $a), $x, $_), (Constant $b), $_), (Arith_SubIOp (Constant (Difference $a, $b)), $x)>;
def SubDifferenceFromConstant : Pat<(Arith_SubIOp (Constant $b), (Arith_SubIOp $x, (Constant $a), $_), $_), (Arith_SubIOp (Constant (Sum $a, $b)), $x)>;
def SubComplementFromConstant : Pat<(Arith_SubIOp (Constant $b), (Arith_SubIOp (Constant $a), $x, $_), $_), (Arith_AddIOp $x, (Constant (Difference $b, $a)))>;
def SubOwnMinuend : Pat<(Arith_SubIOp (Arith_SubIOp $x, $y, $_), $x, $_), (Arith_SubIOp (Constant (ZeroLike $y)), $y)>;

def AddZeroWithCarry : Identities<(Arith_AddUIExtendedOp:$root $x, Zero), [(replaceWithValue $x), (Constant (ZeroLike $root__1))]>;
def AddWithUnusedCarry : Pattern<(Arith_AddUIExtendedOp:$root $x, $y), [(Arith_AddIOp $x, $y), (Constant (ZeroLike $root__1))], [(IsUnused $root__1)]>;

// Products and quotients.

def MulZero : Identity<(Arith_MulIOp $_, Zero:$zero, $_), (replaceWithValue $zero)>;
def MulOne : Identity<(Arith_MulIOp $x, One, $_), (replaceWithValue $x)>;
def MulTwoConstants : Pat<(Arith_MulIOp (Arith_MulIOp $x, (Constant $a), $_), (Constant $b), $_), (Arith_MulIOp $x, (Constant (Product $a, $b)))>;

foreach op = [Arith_MulSIExtendedOp, Arith_MulUIExtendedOp] in {
  def op # ByZero : Identities<(op $_, Zero:$zero), [(replaceWithValue $zero), (replaceWithValue $zero)]>;
  def op # HighUnused : Pattern<(op:$root $x, $y), [(Arith_MulIOp:$low $x, $y), (replaceWithValue $low)], [(IsUnused $root__1)], [], (addBenefit 5)>;
}
def MulUnsignedWideByOne : Identities<(Arith_MulUIExtendedOp $x, One), [(replaceWithValue $x), (Constant (ZeroLike $x))]>;
// In i1, the bit pattern 1 is -1. And `extsi` cannot make an index.
def IsWiderThanBool : Constraint<CPred<"$_ir.type_of($0).element().is_integer() && $_ir.type_of($0).element().width() > Some(1)">>;
def MulSignedWideByOne : Pattern<(Arith_MulSIExtendedOp $x, One),
                                 [(replaceWithValue $x), (Arith_ExtSIOp (Arith_CmpIOp Predicate<"slt">, $x, (Constant (ZeroLike $x))))],
                                 [(IsWiderThanBool $x)]>;

foreach op = [Arith_DivUIOp, Arith_DivSIOp] in
  def op # ByOne : Identity<(op $x, One, $_), (replaceWithValue $x)>;
foreach op = [Arith_CeilDivUIOp, Arith_CeilDivSIOp, Arith_FloorDivSIOp] in
  def op # ByOne : Identity<(op $x, One), (replaceWithValue $x)>;
foreach op = [Arith_RemUIOp, Arith_RemSIOp] in
  def op # ByOne : Identity<(op $x, One), (Constant (ZeroLike $x))>;
def DivUnsignedProduct : Identity<(Arith_DivUIOp (Arith_MulIOp (either $x, $y), HasFlag<"nuw">), $y, $_), (replaceWithValue $x)>;
def DivSignedProduct : Identity<(Arith_DivSIOp (Arith_MulIOp (either $x, $y), HasFlag<"nsw">), $y, $_), (replaceWithValue $x)>;

// Bits.

foreach op = [Arith_ShLIOp, Arith_ShRUIOp, Arith_ShRSIOp] in
  def op # ByZero : Identity<(op $x, Zero, $_), (replaceWithValue $x)>;

class Neutral<Op op, ConstantWhere constant> : Identity<(op $x, constant), (replaceWithValue $x)>;
class Absorbing<Op op, ConstantWhere constant> : Identity<(op $_, constant:$c), (replaceWithValue $c)>;
def AndAllOnes : Neutral<Arith_AndIOp, AllOnes>;
def AndZero : Absorbing<Arith_AndIOp, Zero>;
def OrZero : Neutral<Arith_OrIOp, Zero>;
def OrAllOnes : Absorbing<Arith_OrIOp, AllOnes>;
def XorZero : Neutral<Arith_XOrIOp, Zero>;
def MaxSignedOfLeast : Neutral<Arith_MaxSIOp, SignedMin>;
def MaxSignedOfGreatest : Absorbing<Arith_MaxSIOp, SignedMax>;
def MinSignedOfGreatest : Neutral<Arith_MinSIOp, SignedMax>;
def MinSignedOfLeast : Absorbing<Arith_MinSIOp, SignedMin>;
def MaxUnsignedOfLeast : Neutral<Arith_MaxUIOp, Zero>;
def MaxUnsignedOfGreatest : Absorbing<Arith_MaxUIOp, AllOnes>;
def MinUnsignedOfGreatest : Neutral<Arith_MinUIOp, AllOnes>;
def MinUnsignedOfLeast : Absorbing<Arith_MinUIOp, Zero>;

let commute = 1 in {
  def AndComplement : Identity<(Arith_AndIOp $x, (Arith_XOrIOp $x, AllOnes)), (Constant (ZeroLike $x))>;
  def AndAgain : Identity<(Arith_AndIOp (Arith_AndIOp:$inner $x, $_), $x), (replaceWithValue $inner)>;
  def OrComplement : Identity<(Arith_OrIOp $x, (Arith_XOrIOp $x, AllOnes:$ones)), (replaceWithValue $ones)>;
  def XorTwice : Identity<(Arith_XOrIOp (Arith_XOrIOp $x, $y), $y), (replaceWithValue $x)>;
}
def XorSelf : Identity<(Arith_XOrIOp $x, $x), (Constant (ZeroLike $x))>;
def NotComparison : Pat<(Arith_XOrIOp (Arith_CmpIOp $predicate, $x, $y), AllOnes), (Arith_CmpIOp (MapPredicate<"negated"> $predicate), $x, $y)>;

foreach extend = [Arith_ExtUIOp, Arith_ExtSIOp] in {
  foreach op = [Arith_AndIOp, Arith_OrIOp, Arith_XOrIOp] in
    def op # Of # extend : Pat<(op (extend $x), (extend $y)), (extend (op $x, $y)), [(HaveSameType $x, $y)]>;

  // Casts.

  def extend # Twice : Pat<(extend (extend $x)), (extend $x)>;
  def TruncateBack # extend : Identity<(Arith_TruncIOp:$root (extend $x), $_), (replaceWithValue $x), [(HaveSameType $root, $x)]>;
  def TruncateLess # extend : Pat<(Arith_TruncIOp:$root (extend $x), $_), (extend $x), [(IsNarrower $x, $root)]>;
  def TruncateMore # extend : Pat<(Arith_TruncIOp:$root (extend $x), $_), (Arith_TruncIOp $x), [(IsNarrower $root, $x)]>;

  def BoolIsNonZero # extend : Identity<(Arith_CmpIOp Predicate<"ne">, (extend BoolLike:$x), Zero), (replaceWithValue $x)>;
  foreach name = ["eq", "ne"] in
    def Compare # extend # _ # name : Pat<(Arith_CmpIOp Predicate<name>:$predicate, (extend $x), (extend $y)), (Arith_CmpIOp $predicate, $x, $y), [(HaveSameType $x, $y)]>;
}
def ExtendSignOfZeros : Pat<(Arith_ExtSIOp (Arith_ExtUIOp $x)), (Arith_ExtUIOp $x)>;
def TruncateTwice : Pat<(Arith_TruncIOp (Arith_TruncIOp $x, $_), $_), (Arith_TruncIOp $x)>;
def ShiftsInDroppedBits : Constraint<CPred<[{
  rewrite::vocabulary::is_int($0, |amount| amount.shift_amount() == $_ir.type_of($1).element().width().map(|kept| amount.width() - kept))
}]>>;
def TruncateSignedShift : Pat<(Arith_TruncIOp:$root (Arith_ShRSIOp $x, (Constant:$amount $a), $exact), $_),
                              (Arith_TruncIOp (Arith_ShRUIOp $x, $amount, $exact)), [(ShiftsInDroppedBits $a, $root)]>;

// A way through a narrower type drops bits, so it is no round trip.
foreach op = [Arith_IndexCastOp, Arith_IndexCastUIOp] in
  def op # AndBack : Identity<(op:$root (op:$middle $x)), (replaceWithValue $x), [(HaveSameType $root, $x), (IsNotNarrower $middle, $x)]>;
def IndexOfExtended : Pat<(Arith_IndexCastOp (Arith_ExtSIOp $x)), (Arith_IndexCastOp $x)>;
def UnsignedIndexOfExtended : Pat<(Arith_IndexCastUIOp (Arith_ExtUIOp $x)), (Arith_IndexCastUIOp $x)>;
def BitcastToSame : Identity<(Arith_BitcastOp:$root $x), (replaceWithValue $x), [(HaveSameType $root, $x)]>;
def BitcastTwice : Pat<(Arith_BitcastOp (Arith_BitcastOp $x)), (Arith_BitcastOp $x)>;

// Comparison and choice.

def WhenEqual : Compute<"rewrite::vocabulary::int_of_type($_ir.type_of($1), $0.as_u64().and_then(CmpIPredicate::from_value).is_some_and(CmpIPredicate::is_reflexive).into())">;
def CompareSelf : Identity<(Arith_CmpIOp:$root $predicate, $x, $x), (Constant (WhenEqual $predicate, $root))>;
def CompareConstantFirst : Pat<(Arith_CmpIOp $predicate, (Constant:$c $_), $x), (Arith_CmpIOp (MapPredicate<"swapped"> $predicate), $x, $c), [(IsNotConstant $x)]>;

def SelectSame : Identity<(SelectOp $_, $x, $x), (replaceWithValue $x)>;
def SelectTrue : Identity<(SelectOp One, $x, $_), (replaceWithValue $x)>;
def SelectFalse : Identity<(SelectOp Zero, $_, $x), (replaceWithValue $x)>;
def SelectPoisonIfTrue : Identity<(SelectOp $_, Poison, $x), (replaceWithValue $x)>;
def SelectPoisonIfFalse : Identity<(SelectOp $_, $x, Poison), (replaceWithValue $x)>;
def SelectCondition : Identity<(SelectOp:$root $c, One, Zero), (replaceWithValue $c), [(HaveSameType $root, $c)]>;
let commute = 1 in {
  def SelectIfEqual : Identity<(SelectOp (Arith_CmpIOp Predicate<"eq">, (either $x, $y)), $x, $y), (replaceWithValue $y)>;
  def SelectIfDifferent : Identity<(SelectOp (Arith_CmpIOp Predicate<"ne">, (either $x, $y)), $x, $y), (replaceWithValue $x)>;
}
def SelectAgainIfTrue : Pat<(SelectOp $c, (SelectOp $c, $x, $_), $y), (SelectOp $c, $x, $y)>;
def SelectAgainIfFalse : Pat<(SelectOp $c, $x, (SelectOp $c, $_, $y)), (SelectOp $c, $x, $y)>;
def SelectByNegation : Pat<(SelectOp (Arith_XOrIOp $c, AllOnes), $x, $y), (SelectOp $c, $y, $x)>;
def SelectNegation : Pat<(SelectOp:$root $c, Zero, One:$true), (Arith_XOrIOp $c, $true), [(HaveSameType $root, $c)]>;
def SelectOneOrZero : Pat<(SelectOp $c, One:$one, Zero), (Arith_ExtUIOp $c), [(AnyInteger $one), (IsNarrower $c, $one)]>;
def SelectZeroOrOne : Pat<(SelectOp $c, Zero, One:$one), (Arith_ExtUIOp (Arith_XOrIOp $c, (Constant (OneLike $c)))), [(AnyInteger $one), (IsNarrower $c, $one)]>;
