// Shifts, bitwise logic, and the least and the greatest of two integers.

def ShiftLeftByZero : Identity<(Arith_ShLIOp $x, Zero, $_), (replaceWithValue $x)>;
def ShiftRightUnsignedByZero : Identity<(Arith_ShRUIOp $x, Zero, $_), (replaceWithValue $x)>;
def ShiftRightSignedByZero : Identity<(Arith_ShRSIOp $x, Zero, $_), (replaceWithValue $x)>;

def AndAllOnes : Neutral<Arith_AndIOp, AllOnes>;
def AndZero : Absorbing<Arith_AndIOp, Zero>;
def OrZero : Neutral<Arith_OrIOp, Zero>;
def OrAllOnes : Absorbing<Arith_OrIOp, AllOnes>;
def XorZero : Neutral<Arith_XOrIOp, Zero>;
def XorSelf : Identity<(Arith_XOrIOp $x, $x), (Constant (ZeroLike $x))>;

let commute = 1 in {
  def AndComplement : Identity<(Arith_AndIOp $x, (Arith_XOrIOp $x, AllOnes)), (Constant (ZeroLike $x))>;
  def AndAgain : Identity<(Arith_AndIOp (Arith_AndIOp:$inner $x, $_), $x), (replaceWithValue $inner)>;
  def OrComplement : Identity<(Arith_OrIOp $x, (Arith_XOrIOp $x, AllOnes:$ones)), (replaceWithValue $ones)>;
  def XorTwice : Identity<(Arith_XOrIOp (Arith_XOrIOp $x, $y), $y), (replaceWithValue $x)>;
}

class BeforeExtending<Op op, Op extend>
    : Pat<(op (extend $x), (extend $y)), (extend (op $x, $y)), [(HaveSameType $x, $y)]>;
def AndOfZeroExtended : BeforeExtending<Arith_AndIOp, Arith_ExtUIOp>;
def AndOfSignExtended : BeforeExtending<Arith_AndIOp, Arith_ExtSIOp>;
def OrOfZeroExtended : BeforeExtending<Arith_OrIOp, Arith_ExtUIOp>;
def OrOfSignExtended : BeforeExtending<Arith_OrIOp, Arith_ExtSIOp>;
def XorOfZeroExtended : BeforeExtending<Arith_XOrIOp, Arith_ExtUIOp>;
def XorOfSignExtended : BeforeExtending<Arith_XOrIOp, Arith_ExtSIOp>;

def MaxSignedOfLeast : Neutral<Arith_MaxSIOp, SignedMin>;
def MaxSignedOfGreatest : Absorbing<Arith_MaxSIOp, SignedMax>;
def MinSignedOfGreatest : Neutral<Arith_MinSIOp, SignedMax>;
def MinSignedOfLeast : Absorbing<Arith_MinSIOp, SignedMin>;
def MaxUnsignedOfLeast : Neutral<Arith_MaxUIOp, Zero>;
def MaxUnsignedOfGreatest : Absorbing<Arith_MaxUIOp, AllOnes>;
def MinUnsignedOfGreatest : Neutral<Arith_MinUIOp, AllOnes>;
def MinUnsignedOfLeast : Absorbing<Arith_MinUIOp, Zero>;
