include "foldry/Rules.td"
include "mlir/Dialect/Arith/IR/ArithOps.td"
include "mlir/Dialect/Func/IR/FuncOps.td"

def Planted_Flags : Compute<"($0 == $1).then_some($0)">;
def Planted_PlusZero : ConstantWhere<CPred<"$_self.as_float().is_some_and(|value| value.to_bits() == 0)">, "+0.0">;

let ruleSet = "planted" in {
  // MLIR 22 applies these four.
  def WrongKeepsNsw : Pat<(Arith_AddIOp (Arith_AddIOp $x, (Constant $a), $inner), (Constant $b), $outer),
                          (Arith_AddIOp $x, (Constant (Sum $a, $b)), (Planted_Flags $inner, $outer))>;
  def WrongKeepsNuw : Pat<(Arith_TruncIOp (Arith_TruncIOp $x, $_), $flags), (Arith_TruncIOp $x, $flags)>;
  def WrongRoundTrip : Pat<(Arith_IndexCastOp (Arith_IndexCastOp:$middle $x)), (replaceWithValue $x), [(I16 $middle)]>;
  def WrongRoundsOnce : Pat<(Arith_TruncFOp (Arith_SIToFPOp $x)), (Arith_SIToFPOp $x)>;

  def WrongAddsZero : Pat<(Arith_AddFOp $x, Planted_PlusZero), (replaceWithValue $x)>;
  def WrongSelectToAnd : Pat<(SelectOp $c, $x, Zero), (Arith_AndIOp $c, $x), [(HaveSameType $c, $x)]>;
  def WrongSwapsOperands : Pat<(Arith_SubIOp (Constant:$c $_), $x), (Arith_SubIOp $x, $c), [(IsNotConstant $x)]>;
  def WrongUndoesDivision : Pat<(Arith_MulIOp (Arith_DivUIOp $x, $y), $y), (replaceWithValue $x)>;
  def WrongUndoesShift : Pat<(Arith_ShRUIOp (Arith_ShLIOp $x, $y), $y), (replaceWithValue $x)>;
  def WrongExtension : Pat<(Arith_ExtUIOp (Arith_ExtSIOp $x)), (Arith_ExtSIOp $x)>;
  def WrongDividesEarly : Pat<(SelectOp $c, $x, $x), (Arith_MulIOp $x, (Arith_DivUIOp $x, $x)), [(AnySignlessInteger $x)]>;
  def WrongDividesBySelf : Pat<(Arith_DivFOp $x, $x), (Arith_SubFOp $x, $x)>;
  def WrongCarry : Pattern<(Arith_AddUIExtendedOp:$root $x, $y), [(Arith_AddIOp $x, $y), (Constant (ZeroLike $root__1))]>;
  def WrongOnlyWhenWide : Pat<(Arith_MulUIExtendedOp I64:$x, $y), (Arith_MulSIExtendedOp $x, $y)>;
  def WrongNarrowing : Pat<(Arith_TruncIOp (Arith_ExtUIOp $x)), (Arith_ExtUIOp $x)>;

  def RightDoubles : Pat<(Arith_AddIOp $x, $x), (Arith_MulIOp $x, (Constant (IntLike<2> $x)))>;

  def UncheckedNeverFires : Pat<(Arith_AndIOp I<7>:$x, $_), (replaceWithValue $x)>;
  def UncheckedCall : Pat<(CallOp $callee, $operands), (CallOp $callee, $operands), [(Constraint<CPred<"false">>)]>;
}
