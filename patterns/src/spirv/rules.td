include "ops.td"
include "foldry/Numbers.td"

class ZeroForSelf<Op op> : Identity<(op:$root $x, $x), (Constant (ZeroLike $root))>;
class TrueForSelf<Op op> : Identity<(op:$root $x, $x), (Constant (OneLike $root))>;

// Arithmetic and bits.

def IAddZero : Neutral<SPIRV_IAddOp, Zero>;
def ISubSelf : ZeroForSelf<SPIRV_ISubOp>;
def IMulZero : Absorbing<SPIRV_IMulOp, Zero>;
def IMulOne : Neutral<SPIRV_IMulOp, One>;

def BitwiseAndZero : Absorbing<SPIRV_BitwiseAndOp, Zero>;
def BitwiseAndAllOnes : Neutral<SPIRV_BitwiseAndOp, AllOnes>;
def BitwiseOrZero : Neutral<SPIRV_BitwiseOrOp, Zero>;
def BitwiseOrAllOnes : Absorbing<SPIRV_BitwiseOrOp, AllOnes>;
def BitwiseXorZero : Neutral<SPIRV_BitwiseXorOp, Zero>;
def BitwiseXorSelf : ZeroForSelf<SPIRV_BitwiseXorOp>;

def ShiftLeftLogicalByZero : Neutral<SPIRV_ShiftLeftLogicalOp, Zero>;
def ShiftRightLogicalByZero : Neutral<SPIRV_ShiftRightLogicalOp, Zero>;
def ShiftRightArithmeticByZero : Neutral<SPIRV_ShiftRightArithmeticOp, Zero>;

// Logic and comparison.

def LogicalAndTrue : Neutral<SPIRV_LogicalAndOp, One>;
def LogicalAndFalse : Absorbing<SPIRV_LogicalAndOp, Zero>;
def LogicalOrTrue : Absorbing<SPIRV_LogicalOrOp, One>;
def LogicalOrFalse : Neutral<SPIRV_LogicalOrOp, Zero>;
def LogicalNotEqualFalse : Neutral<SPIRV_LogicalNotEqualOp, Zero>;

def LogicalEqualSelf : TrueForSelf<SPIRV_LogicalEqualOp>;
def LogicalNotEqualSelf : ZeroForSelf<SPIRV_LogicalNotEqualOp>;
def IEqualSelf : TrueForSelf<SPIRV_IEqualOp>;
def INotEqualSelf : ZeroForSelf<SPIRV_INotEqualOp>;
def SLessThanSelf : ZeroForSelf<SPIRV_SLessThanOp>;
def SLessThanEqualSelf : TrueForSelf<SPIRV_SLessThanEqualOp>;
def SGreaterThanSelf : ZeroForSelf<SPIRV_SGreaterThanOp>;
def SGreaterThanEqualSelf : TrueForSelf<SPIRV_SGreaterThanEqualOp>;
def ULessThanSelf : ZeroForSelf<SPIRV_ULessThanOp>;
def ULessThanEqualSelf : TrueForSelf<SPIRV_ULessThanEqualOp>;
def UGreaterThanSelf : ZeroForSelf<SPIRV_UGreaterThanOp>;
def UGreaterThanEqualSelf : TrueForSelf<SPIRV_UGreaterThanEqualOp>;

class Opposite<Op op, Op opposite> : Pat<(SPIRV_LogicalNotOp (op $x, $y)), (opposite $x, $y)>;
def NotIEqual : Opposite<SPIRV_IEqualOp, SPIRV_INotEqualOp>;
def NotINotEqual : Opposite<SPIRV_INotEqualOp, SPIRV_IEqualOp>;
def NotLogicalEqual : Opposite<SPIRV_LogicalEqualOp, SPIRV_LogicalNotEqualOp>;
def NotLogicalNotEqual : Opposite<SPIRV_LogicalNotEqualOp, SPIRV_LogicalEqualOp>;

def ChooseSame : Identity<(SPIRV_SelectOp $_, $x, $x), (replaceWithValue $x)>;
def ChooseTrue : Identity<(SPIRV_SelectOp One, $x, $_), (replaceWithValue $x)>;
def ChooseFalse : Identity<(SPIRV_SelectOp Zero, $_, $x), (replaceWithValue $x)>;
