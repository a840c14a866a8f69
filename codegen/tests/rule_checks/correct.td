// Cycles of the graph that end.
def SubOfAdd : Pat<(X_SubOp (X_AddOp $x, $y), $y), (replaceWithValue $x)>;
def Reassociate : Pat<(X_AddOp $x, (X_AddOp $y, $z)), (X_AddOp (X_AddOp $x, $y), $z)>;
def Distribute : Pat<(X_NegOp (X_AddOp $x, $y)), (X_AddOp (X_NegOp $x), (X_NegOp $y))>;
def Conditional : Pat<(X_AddOp $x, $y), (X_AddOp $y, $x), [(IsConstant $x), (IsNotConstant $y)]>;
def TurnLeft : Pat<(X_TurnOp $x, ConstantAttr<X_Side, "Side::right">), (X_TurnOp (X_NegOp $x), ConstantAttr<X_Side, "Side::left">)>;
def TagOnce : Pat<(X_TagOp $x), (X_TagOp $x, Absent, Number<"1">)>;
def CountDown : Pat<(X_ConstOp Number<"2">), (X_ConstOp Number<"1">)>;

// Rules that undo each other never meet in different sets.
let ruleSet = "up" in def Up : Pat<(X_AbsOp $x), (X_NegOp $x)>;
let ruleSet = "down" in def Down : Pat<(X_NegOp $x), (X_AbsOp $x)>;

// A better rule breaks the cycle.
let ruleSet = "broken" in {
  def Expand : Pat<(X_AbsOp $x), (X_AbsOp (X_NegOp $x))>;
  def Finish : Pat<(X_AbsOp (X_NegOp (X_NegOp $x))), (replaceWithValue $x)>;
}

// The earlier rule leaves something to the later.
let ruleSet = "overlap" in {
  def OneOrder : Pat<(X_AddOp (X_NegOp $x), $y), (X_SubOp $y, $x)>;
  def BothOrders : Pat<(X_AddOp (either (X_NegOp $x), $y)), (X_SubOp $y, $x)>;
  def Equal : Pat<(X_SubOp $x, $x), (X_ConstOp Number<"0">)>;
  def Typed : Pat<(X_SubOp I8:$x, $_), (X_ByteOp $x)>;
  def Rest : Pat<(X_SubOp $x, $_), (X_AbsOp $x)>;
  def OneOp : Pat<(X_SumOp (variadic (X_NegOp:$n $x), $n)), (X_AbsOp $x), [], [], (addBenefit 5)>;
  def TwoOps : Pat<(X_SumOp (variadic (X_NegOp $x), (X_NegOp $x))), (X_AbsOp $x)>;
}

// Types that overlap.
let ruleSet = "types" in {
  def ByteIsInteger : Pat<(X_ByteOp $x), (X_NotOp $x)>;
  def TensorOfFloats : Pat<(X_AbsOp AnyTensor:$x), (X_SqrtOp $x)>;
  def CastsBetween : Pat<(X_CastOp (X_WordOp $x)), (X_SqrtOp (X_CastOp $x, (returnType F32)))>;
  def TypeOfRoot : Pat<(X_NegOp:$root $x), (X_SubOp (X_CastOp $x, (returnType $root), (location $root)), $x)>;
}

// Between them, two better rules always end this cycle.
let ruleSet = "cases" in {
  def Spin : Pat<(X_TurnOp $x, $side), (X_TurnOp (X_NegOp $x), $side)>;
  foreach side = ["left", "right"] in
    def Stop # side : Pat<(X_TurnOp (X_NegOp $x), ConstantEnumCase<X_Side, side>), (replaceWithValue $x)>;
}
