// One conversion after another.

class Twice<Op extend> : Pat<(extend (extend $x)), (extend $x)>;
def ZeroExtendTwice : Twice<Arith_ExtUIOp>;
def SignExtendTwice : Twice<Arith_ExtSIOp>;

class AndBack<Op extend>
    : Identity<(Arith_TruncIOp:$root (extend $x), $_), (replaceWithValue $x), [(HaveSameType $root, $x)]>;
def ZeroExtendAndBack : AndBack<Arith_ExtUIOp>;
def SignExtendAndBack : AndBack<Arith_ExtSIOp>;

class TruncateLess<Op extend> : Pat<(Arith_TruncIOp:$root (extend $x), $_), (extend $x), [(IsNarrower $x, $root)]>;
def ZeroExtendAndTruncateLess : TruncateLess<Arith_ExtUIOp>;
def SignExtendAndTruncateLess : TruncateLess<Arith_ExtSIOp>;

class TruncateMore<Op extend>
    : Pat<(Arith_TruncIOp:$root (extend $x), $_), (Arith_TruncIOp $x), [(IsNarrower $root, $x)]>;
def ZeroExtendAndTruncateMore : TruncateMore<Arith_ExtUIOp>;
def SignExtendAndTruncateMore : TruncateMore<Arith_ExtSIOp>;

class ToIndex<Op extend, Op toIndex> : Pat<(toIndex (extend $x)), (toIndex $x)>;
def ZeroExtendToIndex : ToIndex<Arith_ExtUIOp, Arith_IndexCastUIOp>;
def SignExtendToIndex : ToIndex<Arith_ExtSIOp, Arith_IndexCastOp>;

def ExtendSignOfZeros : Pat<(Arith_ExtSIOp (Arith_ExtUIOp $x)), (Arith_ExtUIOp $x)>;
def TruncateTwice : Pat<(Arith_TruncIOp (Arith_TruncIOp $x, $_), $_), (Arith_TruncIOp $x)>;

def ShiftsInDroppedBits : Constraint<CPred<"shifts_in_dropped_bits($0, $_ir.type_of($1))">>;
def TruncateSignedShift : Pat<(Arith_TruncIOp:$root (Arith_ShRSIOp $x, (Constant:$amount $a), $exact), $_),
                              (Arith_TruncIOp (Arith_ShRUIOp $x, $amount, $exact)), [(ShiftsInDroppedBits $a, $root)]>;

// A way through a narrower type drops bits, so it is no round trip.
class IndexRoundTrip<Op op> : Identity<(op:$root (op:$middle $x)), (replaceWithValue $x),
                                       [(HaveSameType $root, $x), (IsNotNarrower $middle, $x)]>;
def SignedIndexAndBack : IndexRoundTrip<Arith_IndexCastOp>;
def UnsignedIndexAndBack : IndexRoundTrip<Arith_IndexCastUIOp>;

def BitcastToSame : Identity<(Arith_BitcastOp:$root $x), (replaceWithValue $x), [(HaveSameType $root, $x)]>;
def BitcastTwice : Pat<(Arith_BitcastOp (Arith_BitcastOp $x)), (Arith_BitcastOp $x)>;

// Two roundings are not one, so these need a first step that is exact. A wider format may still have less range.

def ExtendFloatAndBack : Identity<(Arith_TruncFOp:$root (Arith_ExtFOp:$wide $x, $_), $_, $_), (replaceWithValue $x),
                                  [(HaveSameType $root, $x), (FloatFitsIn $x, $wide)]>;
def ExtendFloatAndTruncateMore : Pat<(Arith_TruncFOp:$root (Arith_ExtFOp:$wide $x, $_), $mode, $flags),
                                     (Arith_TruncFOp $x, $mode, $flags),
                                     [(IsNarrower $root, $x), (FloatFitsIn $x, $wide)]>;

class ToFloatAndTruncate<Op toFloat, FitsInFloat fits>
    : Pat<(Arith_TruncFOp (toFloat:$wide $x), Absent, $_), (toFloat $x), [(fits $x, $wide)]>;
def SignedToFloatAndTruncate : ToFloatAndTruncate<Arith_SIToFPOp, SignedFitsIn>;
def UnsignedToFloatAndTruncate : ToFloatAndTruncate<Arith_UIToFPOp, UnsignedFitsIn>;

// `contract` allows leaving a rounding out.
def Contracting : WithFlags<Arith_FastMathAttr, ["contract"]>;
def TruncateFloatAndBack : Identity<(Arith_ExtFOp:$root (Arith_TruncFOp $x, $_, Contracting), Contracting),
                                    (replaceWithValue $x), [(HaveSameType $root, $x)]>;
