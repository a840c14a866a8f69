let ruleSet = "swap" in def Swap : Pat<(X_AddOp $x, $y), (X_AddOp $y, $x)>;
let ruleSet = "grow" in def Grow : Pat<(X_NegOp I8:$x), (X_NegOp (X_ByteOp $x))>;
let ruleSet = "effect" in def Again : Pat<(X_LogOp $x), (X_LogOp (X_NegOp $x))>;
let ruleSet = "number" in def SameNumber : Pat<(X_ConstOp Number<"0">), (X_NegOp (X_ConstOp:$zero Number<"0">, (returnType I8)))>;
let ruleSet = "three" in {
  def SubToAdd : Pat<(X_SubOp $x, $y), (X_AddOp $x, (X_AbsOp $y))>;
  def AbsToNeg : Pat<(X_AbsOp $x), (X_NegOp $x)>;
  def AddToSub : Pat<(X_AddOp $x, (X_NegOp $y)), (X_SubOp $x, $y)>;
}
